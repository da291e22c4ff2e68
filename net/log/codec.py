"""Typed values to msgpack and back. Whatever the bytes, only `ProtocolError` comes out."""

from typing import Annotated, Any

import msgpack
import msgspec
from msgspec import Meta

from net.errors import OchoError, ProtocolError
from net.text import clean

Bytes16 = Annotated[bytes, Meta(min_length=16, max_length=16)]
Bytes32 = Annotated[bytes, Meta(min_length=32, max_length=32)]
Count = Annotated[int, Meta(ge=0, le=2**31)]

_MOST_ITEMS = 4096
_MALFORMED = (
    ValueError,
    TypeError,
    OverflowError,
    msgpack.UnpackException,
    msgspec.DecodeError,
    OchoError,
)


def pack(value: object) -> bytes:
    packed: bytes = msgpack.packb(msgspec.to_builtins(value, builtin_types=(bytes,)))
    return packed


def unpack(data: bytes, kind: Any) -> Any:
    """Decode `data` as the type `kind`. Any because a union of structs is not a `type[T]`."""
    try:
        plain = msgpack.unpackb(
            data, max_array_len=min(_MOST_ITEMS, len(data)), max_map_len=64, max_ext_len=0
        )
        return msgspec.convert(plain, kind, builtin_types=(bytes,))
    except _MALFORMED as error:
        reason = clean(str(error))[:80] or "it is not msgpack"
        raise ProtocolError(f"A malformed message came: {reason}.") from None
