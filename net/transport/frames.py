"""Frames: a length in four bytes, then that much msgpack."""

from asyncio import StreamReader
from typing import Any

from engine.messages import msg
from net import limits
from net.errors import ProtocolError
from net.log.codec import pack, unpack


def frame(message: object) -> bytes:
    packed = pack(message)
    return len(packed).to_bytes(4) + packed


async def read_frame(reader: StreamReader, kind: Any, limit: int) -> Any:
    """Read one message. A frame over the limit is refused unread."""
    size = int.from_bytes(await reader.readexactly(4))
    if size > limit:
        raise ProtocolError(msg("A message is larger than {size} KiB.", size=limit // limits.KIB))
    return unpack(await reader.readexactly(size), kind)
