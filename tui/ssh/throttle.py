"""Limits on a connection's bytes, which hold from the first byte and whatever the bytes mean."""

import asyncio
from typing import cast

from asyncssh import SSHServerConnection

from net.limits import KIB, MIB

BYTES_A_SECOND = 32 * KIB
MOST_UNREAD = 2 * MIB

_READ_SIZE = 2 * KIB


class Throttle(asyncio.BufferedProtocol):
    """Stands between a socket and asyncssh. The table shares this process, so a flood must wait in
    the socket, and a client that stops reading is dropped.
    """

    def __init__(self, connection: SSHServerConnection) -> None:
        self._connection = connection
        self._buffer = bytearray(_READ_SIZE)
        # asyncssh has no public way to its transport.
        self._transport = cast(asyncio.Transport, connection._transport)
        self._transport.set_protocol(self)
        self._transport.set_write_buffer_limits(MOST_UNREAD)

    def get_buffer(self, sizehint: int) -> bytearray:
        return self._buffer

    def buffer_updated(self, nbytes: int) -> None:
        self._transport.pause_reading()
        loop = asyncio.get_running_loop()
        loop.call_later(nbytes / BYTES_A_SECOND, self._transport.resume_reading)
        self._connection.data_received(bytes(self._buffer[:nbytes]))

    def pause_writing(self) -> None:
        self._connection.abort()

    def eof_received(self) -> None:
        self._connection.eof_received()

    def connection_lost(self, exc: Exception | None) -> None:
        self._connection.connection_lost(exc)
