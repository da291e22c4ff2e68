"""Reaching a host: TCP, TLS, and its greeting. Each way to fail gets its own advice."""

import asyncio
import errno
import socket
import ssl
from contextlib import suppress

from msgspec import Struct

from engine.messages import Text, msg
from net import limits
from net.errors import OchoError, ProtocolError
from net.lan.address import Address
from net.protocol.handshake import receive_greeting
from net.protocol.messages import Greeting
from net.transport.link import LinkLost, StreamLink
from net.transport.tls import fingerprint_of, guest_context

_NUMERIC = socket.NI_NUMERICHOST | socket.NI_NUMERICSERV


class Contact(Struct, frozen=True):
    """A connection on which the host has spoken, and the guest not yet."""

    address: Address
    link: StreamLink
    fingerprint: bytes
    greeting: Greeting


async def dial(address: Address, timeout: float = limits.HANDSHAKE_TIME) -> Contact:
    deadline = asyncio.get_running_loop().time() + timeout
    try:
        async with asyncio.timeout_at(deadline):
            reader, writer = await _connect(address)
    except (OSError, UnicodeError) as error:
        raise LinkLost(_unreachable(address, error)) from None
    link = StreamLink(reader, writer)
    try:
        async with asyncio.timeout_at(deadline):
            await writer.start_tls(guest_context())
            fingerprint = fingerprint_of(writer.get_extra_info("ssl_object"))
            return Contact(address, link, fingerprint, await receive_greeting(link))
    except BaseException as error:
        link.close()
        if isinstance(error, TimeoutError):  # The system accepts connections for a stopped process.
            raise LinkLost(
                msg(
                    "{address} takes the call, but says nothing: its host may be suspended or"
                    " busy. Try again, or check the port with the host.",
                    address=str(address),
                )
            ) from None
        if isinstance(error, ssl.SSLError | OSError | ProtocolError | LinkLost):
            raise LinkLost(
                msg(
                    "What answers at {address} is not an Ocho table: check the port with the host.",
                    address=str(address),
                )
            ) from None
        raise


async def _connect(address: Address) -> tuple[asyncio.StreamReader, asyncio.StreamWriter]:
    """Try each address of a name here, since asyncio would join their errors into one text."""
    loop, errors = asyncio.get_running_loop(), []
    for *_, found in await loop.getaddrinfo(address.host, address.port, type=socket.SOCK_STREAM):
        try:
            return await asyncio.open_connection(*socket.getnameinfo(found, _NUMERIC))
        except OSError as error:
            errors.append(error)
    # A refusal shows that the machine is there.
    raise max(errors, key=lambda error: isinstance(error, ConnectionRefusedError))


def _unreachable(address: Address, error: Exception) -> Text:
    if isinstance(error, socket.gaierror | UnicodeError):
        return msg(
            "No machine called {name} was found: check the spelling, or use its IP.",
            name=address.host,
        )
    if isinstance(error, ConnectionRefusedError):
        return msg(
            "Nothing is listening at {address}: check the address, and that ocho host is on.",
            address=str(address),
        )
    if isinstance(error, OSError) and error.errno in (errno.EHOSTUNREACH, errno.ENETUNREACH):
        return msg(
            "There is no route to {address}: check that you share a network, and its firewall.",
            address=str(address),
        )
    return msg(
        "Cannot reach {address}: check that you share a network, and the host's firewall.",
        address=str(address),
    )


async def dial_again(address: Address, fingerprint: bytes) -> Contact | None:
    """One brief try for the host with this fingerprint."""
    with suppress(OchoError):
        contact = await dial(address, limits.RETRY_EVERY)
        if contact.fingerprint == fingerprint:
            return contact
        contact.link.close()
    return None
