"""The port that a guest reserves in case it has to host. Nothing listens there until needed."""

import os
import socket
from collections.abc import Awaitable, Callable
from contextlib import suppress

from net.crypto.keys import Identity
from net.errors import OchoError
from net.protocol.handshake import HostHandshake
from net.protocol.messages import Hello
from net.transport.link import End, Link
from net.transport.listener import Listener


class StandbyPort:
    def __init__(self) -> None:
        self._end: End | None = None
        self._socket: socket.socket | None = None
        self._listener: Listener | None = None

    @property
    def listening(self) -> bool:
        return self._listener is not None

    def prefer(self, host: str, port: int) -> None:
        """Reserve this port next, if it is free: the others knew a table there."""
        self._end = host, port

    def reserve(self, host: str, port: int = 0) -> int | None:
        """Bind a port on this address: if possible the last one, or `port`, as others know it."""
        if self._socket and self._end and (self._end[0] == host or self.listening):
            return self._end[1] if self._end[0] == host else None
        self.release()
        for wanted in (self._end[1] if self._end else port, 0):
            with suppress(OSError):
                self._socket = _bound(host, wanted)
                self._end = host, self._socket.getsockname()[1]
                return self._end[1]
        return None

    async def listen(
        self, identity: Identity, table: bytes, serve: Callable[[Link, Hello], Awaitable[None]]
    ) -> None:
        """A failure is ignored: a guest that cannot listen can still vote for another."""
        if self._socket and not self.listening:
            with suppress(OSError, OchoError):
                # Only seated players are served, and they need no code.
                handshake = HostHandshake(identity.public, table, None, is_seated=lambda _: True)
                listener = Listener(identity, handshake, serve)
                _reuse_address(self._socket, True)
                self._socket.listen()
                await listener.start(self._socket.dup())
                self._listener = listener

    def shut(self) -> None:
        """Stop listening, and keep the port."""
        if self.listening and self._end:
            self.release()
            self.reserve(self._end[0])

    def give(self) -> socket.socket | None:
        """Hand the socket to a table. It keeps listening, so that no caller is refused."""
        if os.name == "nt":
            self.shut()  # There, asyncio cannot serve a socket a second time, nor a copy of it.
        return self._take()

    def _take(self) -> socket.socket | None:
        if self._listener:
            self._listener.stop()
        given, self._socket, self._listener = self._socket, None, None
        return given

    def release(self) -> None:
        if given := self._take():
            given.close()


def _bound(host: str, port: int) -> socket.socket:
    sock = socket.socket(socket.AF_INET6 if ":" in host else socket.AF_INET)
    try:
        _reuse_address(sock, True)
        sock.bind((host, port))
        _reuse_address(sock, False)
    except OSError:
        sock.close()
        raise
    return sock


def _reuse_address(sock: socket.socket, on: bool) -> None:
    """Set SO_REUSEADDR, which POSIX needs to bind a port whose old connections are closing.

    It is off while the port is only reserved, or another program could listen there. Windows does
    not need it.
    """
    if os.name == "posix":
        sock.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, on)
