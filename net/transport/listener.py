"""Where a table takes connections: a socket, TLS, the handshake, and the limit on connections."""

import asyncio
import errno
import os
import socket
import ssl
import sys
from collections import Counter
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any

from engine.messages import msg
from net import limits
from net.crypto.keys import Identity
from net.errors import Code, OchoError, Refused
from net.protocol.handshake import HostHandshake, VersionMismatch
from net.protocol.messages import Hello, Refusal, VersionRefusal
from net.reasons import because
from net.transport.link import Link, StreamLink
from net.transport.tls import host_context, scratch_file

PORTS_TRIED = 50
_PREPARE_AFTER = 2.0

# Windows denies access to a port that is held exclusively, or is in a range that it reserves.
_TAKEN = (errno.EADDRINUSE, errno.EACCES)


def listen(
    bind: str | None, port: int | None, usual: int = limits.DEFAULT_PORT, flag: str = "--port"
) -> socket.socket:
    """A listening socket. With no port, the usual one or the next that is free."""
    ports = range(usual, usual + PORTS_TRIED) if port is None else [port]
    for number in ports:
        try:
            return _socket(bind, number)
        except (socket.gaierror, UnicodeError):
            raise _not_ours(bind) from None
        except OSError as error:
            if error.errno == errno.EADDRNOTAVAIL:
                raise _not_ours(bind) from None
            if error.errno not in _TAKEN:
                raise _cannot_listen(bind, os.strerror(error.errno or 0)) from None
            if error.errno == errno.EACCES and 0 < number < 1024:
                reserved = msg("Port {port} is not yours to use: try one above 1023.", port=number)
                raise OchoError(reserved) from None
    raise OchoError(
        msg(
            "Port {port} is in use: choose another with {flag}, or 0 for any.",
            port=ports[0],
            flag=flag,
        )
    )


def _cannot_listen(bind: str | None, cause: str) -> OchoError:
    if bind is None:
        return OchoError(
            msg("Cannot listen on any address: {cause}. Try another --bind.", cause=cause)
        )
    return OchoError(
        msg("Cannot listen on {bind}: {cause}. Try another --bind.", bind=bind, cause=cause)
    )


def _not_ours(bind: str | None) -> OchoError:
    """A resumed table has its address from disk, so the advice cannot be to leave --bind out."""
    return OchoError(
        msg(
            "Cannot listen on {bind}, which is not an address of this machine now:"
            " give --bind one that is, or --bind 0.0.0.0 for all of them.",
            bind=str(bind),
        )
    )


def _socket(bind: str | None, port: int) -> socket.socket:
    both = bind is None and socket.has_dualstack_ipv6()
    address: tuple[Any, ...]
    family, address = socket.AF_INET6 if both else socket.AF_INET, ("", port)
    if bind is not None:
        found = socket.getaddrinfo(bind, port, type=socket.SOCK_STREAM)
        family, *_, address = min(found, key=lambda each: each[0] != socket.AF_INET)
    if sys.platform == "win32":
        # Unless asked not to, Windows lets a second table bind one address of a port that the first
        # has on all. But asking fails while old connections linger, as when a table is resumed.
        with suppress(OSError), socket.socket(family) as sock:
            sock.setsockopt(socket.SOL_SOCKET, socket.SO_EXCLUSIVEADDRUSE, 1)
            if family == socket.AF_INET6:
                sock.setsockopt(socket.IPPROTO_IPV6, socket.IPV6_V6ONLY, not both)
            sock.bind(address)
            sock.listen()
            return socket.socket(fileno=sock.detach())
    return socket.create_server(address, family=family, dualstack_ipv6=both)


class Listener:
    def __init__(
        self,
        identity: Identity,
        admission: HostHandshake,
        serve: Callable[[Link, Hello], Awaitable[None]],
        on_mismatch: Callable[[VersionMismatch], None] = lambda mismatch: None,
    ) -> None:
        self._identity = identity
        self._admission = admission
        self._serve = serve
        self._on_mismatch = on_mismatch
        self._server: asyncio.Server
        self._connections: set[asyncio.Task[None]] = set()
        self._handshakes: dict[asyncio.Timeout, str] = {}
        """The deadlines of the handshakes under way, oldest first, with their addresses."""

    async def start(self, sock: socket.socket) -> None:
        with scratch_file():  # TLS will need one, and now is when the host can be told.
            pass
        self._server = await asyncio.start_server(self._accept, sock=sock)
        asyncio.get_running_loop().call_later(_PREPARE_AFTER, self._prepare)

    def _prepare(self) -> None:
        """Make the certificate, which is slow and needs the disk, before a guest needs it."""
        if self._server.is_serving():
            with suppress(OchoError):
                host_context(self._identity)

    def stop(self) -> None:
        self._server.close()
        for deadline in list(self._handshakes):
            self._turn_away(deadline)

    async def wait_closed(self) -> None:
        if self._connections:
            await asyncio.wait(self._connections)

    def _accept(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        # What arrives before TLS is in place must stay in the socket, not in the reader.
        writer.transport.pause_reading()  # type: ignore[attr-defined]
        # asyncio does this only for sockets that it made. Without it, a move can wait 40 ms.
        with suppress(OSError):
            writer.get_extra_info("socket").setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        task = asyncio.create_task(self._connection(reader, writer))
        self._connections.add(task)
        task.add_done_callback(self._connections.discard)

    async def _connection(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        link = StreamLink(reader, writer)
        try:
            if hello := await self._handshake(link, writer):
                link.admit()
                await self._serve(link, hello)
        finally:
            link.close()
            await link.wait_closed()

    async def _handshake(self, link: StreamLink, writer: asyncio.StreamWriter) -> Hello | None:
        address = link.ends[1][0] if link.ends else "?"
        crowded_out = False
        try:
            async with asyncio.timeout(limits.HANDSHAKE_TIME) as deadline:
                self._make_room()
                self._handshakes[deadline] = address
                try:
                    await writer.start_tls(host_context(self._identity))
                    return await self._admission.admit(link, address)
                finally:
                    crowded_out = self._handshakes.pop(deadline, None) is None
        except VersionMismatch as mismatch:
            link.send(VersionRefusal(mismatch.code, str(mismatch)))
            self._on_mismatch(mismatch)
        except Refused as refused:
            link.send(Refusal.of(refused))
        except (OchoError, ssl.SSLError, OSError):
            if crowded_out and writer.get_extra_info("ssl_object"):
                link.send(Refusal(Code.BUSY, because("connections-full")))
        return None

    def _make_room(self) -> None:
        """At the limit an old handshake is dropped, so idle ones cannot keep a player out."""
        if len(self._handshakes) >= limits.CONNECTIONS - limits.SEATS - limits.WATCHERS:
            [(busiest, _)] = Counter(self._handshakes.values()).most_common(1)
            self._turn_away(
                next(d for d, address in self._handshakes.items() if address == busiest)
            )

    def _turn_away(self, deadline: asyncio.Timeout) -> None:
        del self._handshakes[deadline]
        with suppress(RuntimeError):  # It has just run out by itself.
            deadline.reschedule(0)
