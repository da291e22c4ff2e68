"""A link carries messages both ways. Sending never waits, so a slow peer slows nobody else."""

import asyncio
import time
from collections import deque
from contextlib import suppress
from typing import Any, Protocol

from engine.messages import Text, msg
from net import limits
from net.errors import OchoError
from net.protocol.messages import Entries, Ping
from net.transport.frames import frame, read_frame

_FLUSH_TIME = 1.0
_BURST = 8
_PIECE_COST = 256
"""What a queued piece of the log counts towards `UNSENT`. Its entries are in memory anyway."""


class LinkLost(OchoError):
    def __init__(self, message: Text = "") -> None:
        super().__init__(message or msg("The connection was lost."))


End = tuple[str, int]
"""An IP address and a port."""


class Link(Protocol):
    @property
    def ends(self) -> tuple[End, End] | None:
        """This end and the other; None if there is no socket, or it never connected."""

    def send(self, message: object) -> None: ...

    async def receive(self, kind: Any) -> Any:
        """The next message, which must be of this kind. Raises `LinkLost` or `ProtocolError`."""

    def close(self) -> None:
        """Hang up, after a short try at sending what is waiting."""

    async def wait_closed(self) -> None: ...


class StreamLink:
    """A link over a socket. It pings, and gives up on silence or a peer that does not read."""

    def __init__(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        self._reader = reader
        self._writer = writer
        self._admitted = self._closing = False
        self._waiting: deque[bytes | Entries] = deque()
        self._unsent = self._received = 0
        self._listening_since: float | None = None
        self._more = asyncio.Event()
        self._writing = asyncio.create_task(self._write())
        near, far = (writer.get_extra_info(end) for end in ("sockname", "peername"))
        self.ends = (_end(near), _end(far)) if near and far else None

    def admit(self) -> None:
        """The handshake is over: frames may be larger, and pings begin."""
        self._admitted = True
        self._watch()

    def _watch(self) -> None:
        """Give up on a silent peer. A timeout on every read would make a move a tenth slower."""
        if self._writing.done() and self._listening_since is None:
            return
        since = self._listening_since or time.monotonic()
        if (left := since + limits.SILENCE - time.monotonic()) > 0:
            asyncio.get_running_loop().call_later(left, self._watch)
        else:
            self._reader.set_exception(TimeoutError())

    def send(self, message: object) -> None:
        if self._closing or self._writer.is_closing():
            return
        if not self._waiting and not self._writer.transport.get_write_buffer_size():
            self._writer.write(frame(message))
            return
        item = message if isinstance(message, Entries) else frame(message)
        self._waiting.append(item)
        self._unsent += _cost(item)
        self._more.set()
        if self._unsent > limits.UNSENT:
            self._closing = True
            self._cut()

    async def receive(self, kind: Any) -> Any:
        limit = limits.FRAME if self._admitted else limits.FRAME_BEFORE_ADMISSION
        while True:
            self._received += 1
            if self._received % _BURST == 0:
                await asyncio.sleep(0)  # Or a peer that never pauses would hold the event loop.
            self._listening_since = time.monotonic()
            try:
                message = await read_frame(self._reader, kind, limit)
            except (OSError, EOFError):
                raise LinkLost from None
            finally:
                self._listening_since = None
            if not isinstance(message, Ping):
                return message

    def close(self) -> None:
        if not self._closing:
            self._closing = True
            self._more.set()
            asyncio.get_running_loop().call_later(_FLUSH_TIME, self._cut)

    async def wait_closed(self) -> None:
        await asyncio.wait([self._writing])

    def _cut(self) -> None:
        self._waiting.clear()
        self._writing.cancel()
        with suppress(AttributeError):  # Python 3.11.2 cannot abort TLS that has been closed.
            self._writer.transport.abort()

    async def _write(self) -> None:
        with suppress(OSError):
            while self._waiting or not self._closing:
                if not self._waiting:
                    await self._idle()
                    continue
                item = self._waiting.popleft()
                self._unsent -= _cost(item)
                self._writer.write(item if isinstance(item, bytes) else frame(item))
                await self._writer.drain()
            self._writer.close()
            await self._writer.wait_closed()
        self._closing = True

    async def _idle(self) -> None:
        self._more.clear()
        try:
            async with asyncio.timeout(limits.PING_EVERY):
                await self._more.wait()
        except TimeoutError:
            if self._admitted:
                self.send(Ping())


def _end(address: tuple[str, int]) -> End:
    """A socket that takes both families shows an IPv4 address as an IPv6 one."""
    host, port = address[:2]
    return host.removeprefix("::ffff:") if "." in host else host, port


def _cost(item: bytes | Entries) -> int:
    return len(item) if isinstance(item, bytes) else _PIECE_COST


class LocalLink:
    """A link within one process, between a host and its own screen."""

    ends = None

    def __init__(self, inbox: asyncio.Queue[object], outbox: asyncio.Queue[object]) -> None:
        self._inbox = inbox
        self._outbox = outbox

    @classmethod
    def pair(cls) -> tuple["LocalLink", "LocalLink"]:
        one: asyncio.Queue[object] = asyncio.Queue()
        other: asyncio.Queue[object] = asyncio.Queue()
        return cls(one, other), cls(other, one)

    def send(self, message: object) -> None:
        self._outbox.put_nowait(message)

    async def receive(self, kind: Any) -> Any:
        message = await self._inbox.get()
        if message is None:
            raise LinkLost
        return message

    def close(self) -> None:
        self._inbox.put_nowait(None)
        self._outbox.put_nowait(None)

    async def wait_closed(self) -> None:
        return
