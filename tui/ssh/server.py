"""The SSH server of one table: its key, its limit on handshakes, and a visitor for each session."""

import asyncio
import logging
import socket
from collections import Counter
from contextvars import Context
from functools import partial

import asyncssh
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from engine.messages import ENGLISH, msg
from net import Address, Host, Identity, SshServing
from tui.common.config.settings import saved_language
from tui.common.text.language import Viewer, load_language, render, viewer
from tui.common.text.locales import locale_language
from tui.ssh.client import ENVIRONMENT, WINDOW, SshClient
from tui.ssh.login import Login, LoginDetails
from tui.ssh.visitor import SshVisitor, dismissal
from tui.visitors.admission import Visitors
from tui.visitors.homes import recall
from tui.visitors.visitor import act_for

MOST_HANDSHAKES = 32
HANDSHAKE_TIME = 120.0
"""From connecting to a session. It includes a person's checking the fingerprint."""

_KEEPALIVE, _KEEPALIVES_MISSED = 5, 3
_CLOSING_TIME = 2.0
_SLOW_EXCHANGES = "-diffie-hellman-*,rsa*"

# With no handler, a client's bad packets would be printed across the host's screen.
logging.getLogger("asyncssh").addHandler(logging.NullHandler())


def server_key(identity: Identity) -> asyncssh.SSHKey:
    """It comes from the profile's seed, so a client knows every table of that profile."""
    key = Ed25519PrivateKey.from_private_bytes(identity.derive("ssh server"))
    pem, pkcs8 = serialization.Encoding.PEM, serialization.PrivateFormat.PKCS8
    return asyncssh.import_private_key(key.private_bytes(pem, pkcs8, serialization.NoEncryption()))


def _language_of(client: SshClient) -> str:
    """What the visitor chose on an earlier visit, or else their locale's."""
    if client.encoding != "utf-8":
        return ENGLISH.tag
    return saved_language() or locale_language(client.environ)


class SshServer:
    def __init__(self, host: Host) -> None:
        self._host, self._visitors = host, Visitors.of(host)
        self._handshakes: dict[Login, asyncio.TimerHandle] = {}
        """The connections that have no session yet, oldest first, with their deadlines."""
        self._sessions: set[asyncio.Task[None]] = set()

    async def start(self, sock: socket.socket) -> None:
        host, key = self._host, server_key(self._host.identity)
        address = Address(host.addresses[0].host, sock.getsockname()[1])
        acceptor = await asyncssh.listen(
            sock=sock,
            server_factory=partial(Login, self._connected, self._session_started),
            server_host_keys=[key],
            server_version="Ocho",
            kex_algs=_SLOW_EXCHANGES,
            compression_algs=None,
            gss_host=None,
            login_timeout=0,
            max_startups=None,
            keepalive_interval=_KEEPALIVE,
            keepalive_count_max=_KEEPALIVES_MISSED,
            agent_forwarding=False,
            x11_forwarding=False,
            accept_env=ENVIRONMENT,
            line_editor=False,
            encoding=None,
            window=WINDOW,
        )
        host.cleanup.push_async_callback(self._close)
        host.cleanup.callback(acceptor.close)
        host.ssh = SshServing(address, key.get_fingerprint())

    async def _close(self) -> None:
        for login in list(self._handshakes):
            self._turn_away(login)
        await self._visitors.dismiss_all()
        if self._sessions:
            await asyncio.wait(self._sessions)

    # Handshakes

    def _connected(self, login: Login) -> None:
        """At the limit an old handshake is dropped, so idle ones cannot keep a player out."""
        if len(self._handshakes) >= MOST_HANDSHAKES:
            [(busiest, _)] = Counter(each.address for each in self._handshakes).most_common(1)
            self._turn_away(next(each for each in self._handshakes if each.address == busiest))
        loop = asyncio.get_running_loop()
        self._handshakes[login] = loop.call_later(HANDSHAKE_TIME, self._turn_away, login)
        login.closed.add_done_callback(lambda _: self._end_handshake(login))

    def _end_handshake(self, login: Login) -> None:
        if deadline := self._handshakes.pop(login, None):
            deadline.cancel()

    def _turn_away(self, login: Login) -> None:
        self._end_handshake(login)
        login.connection.abort()

    # Sessions

    def _session_started(self, login: Login, client: SshClient) -> None:
        # The server may have been started by the host's app, whose context no visitor should have.
        task = asyncio.create_task(self._serve(login, client), context=Context())
        self._sessions.add(task)
        task.add_done_callback(self._sessions.discard)

    async def _serve(self, login: Login, client: SshClient) -> None:
        try:
            visitor = await self._admit(login.details(), client)
            if visitor:
                self._end_handshake(login)
                await asyncio.wait([visitor.task, client.gone], return_when=asyncio.FIRST_COMPLETED)
                visitor.end()
                await asyncio.wait([visitor.task])
                visitor.say_goodbye()
            client.exit(0 if visitor and not visitor.failure else 1)
            await asyncio.wait([login.closed], timeout=_CLOSING_TIME)
        finally:
            self._turn_away(login)

    async def _admit(self, details: LoginDetails, client: SshClient) -> SshVisitor | None:
        act_for(home := self._visitors.homes.of(details.credential))
        viewer.set(Viewer(await asyncio.to_thread(load_language, _language_of(client))))
        if details.ticket and not (details.name or recall(home).name):
            unknown = msg("No seat has that ticket. Check it, or put your name in its place.")
            client.say(render(unknown))
            return None
        # After a drop, the old connection may not have been missed yet.
        while earlier := await self._visitors.staying(home):
            earlier.end("replaced")
        visitor = self._visitors.admit(home, partial(SshVisitor, home, self._host, details, client))
        if visitor is None:
            client.say(render(dismissal("shut" if self._host.stopped.is_set() else "full")))
        return visitor
