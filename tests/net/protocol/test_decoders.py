"""Whatever bytes come, only the protocol's own error comes out."""

import asyncio

import msgpack
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from net import limits
from net.errors import ProtocolError
from net.log.codec import pack, unpack
from net.protocol import messages as m
from net.transport.frames import frame, read_frame
from tests.decoders import decode_every_way, samples

VALUES = st.recursive(
    st.none()
    | st.booleans()
    | st.integers(-(2**63), 2**64 - 1)
    | st.integers(-2, 7)
    | st.floats()
    | st.text(max_size=8)
    | st.binary(max_size=33),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(st.text(max_size=4), inner),
    max_leaves=6,
)


@given(st.binary(max_size=200))
def test_any_bytes(data):
    decode_every_way(data)


@settings(max_examples=200)
@given(st.data())
def test_honest_input_with_a_few_bytes_changed(data):
    sample = bytearray(data.draw(st.sampled_from(samples())))
    start = data.draw(st.integers(0, len(sample) - 1))
    sample[start : start + data.draw(st.integers(0, 3))] = data.draw(st.binary(max_size=3))
    decode_every_way(bytes(sample))


@settings(max_examples=300)
@given(st.data())
def test_honest_input_with_one_value_replaced(data):
    packed = [sample for sample in samples() if 0x80 <= sample[0] < 0xA0]
    parent = root = msgpack.unpackb(data.draw(st.sampled_from(packed)))
    while True:
        key = data.draw(
            st.sampled_from(list(parent) if isinstance(parent, dict) else range(len(parent)))
        )
        if not (
            isinstance(parent[key], list | dict) and parent[key] and data.draw(st.integers(0, 3))
        ):
            break
        parent = parent[key]
    parent[key] = data.draw(VALUES)
    decode_every_way(msgpack.packb(root))


@pytest.mark.parametrize(
    "data",
    [
        b"",
        b"\xdd\xff\xff\xff\xff",
        b"\x91" * 5000,
        b"\xd4\x01\x00",
        pack({"type": "say", "text": 5}),
        pack({"type": "remove", "seat": -1}),
        pack({"type": "status"}),
        pack(m.Ping()) + b"more",
    ],
    ids=["empty", "huge", "deep", "extension", "type", "range", "wrong way", "trailing"],
)
def test_malformed_messages_are_refused(data):
    with pytest.raises(ProtocolError):
        unpack(data, m.FromGuest)


def test_a_hosts_text_is_cleaned_as_it_is_decoded():
    chat = unpack(
        pack({"type": "chat", "number": 0, "name": "\x1b]0;x", "text": "a\x9bb\n"}), m.Chat
    )
    reason = ["not-a-bot", [["name", "\x1b[2J\u202ebye"]]]
    bye = unpack(pack({"type": "bye", "code": "kept", "reason": reason}), m.FromHost)
    assert (chat.name, chat.text, str(bye.message)) == ("]0;x", "ab", "[2Jbye is not a bot.")


async def test_frames_are_read_whole_or_byte_by_byte():
    data = frame(m.Say("hi")) + frame(m.Leaving())
    for size in (len(data), 1):
        reader = asyncio.StreamReader()

        async def read(reader=reader):
            return [await read_frame(reader, m.FromGuest, limits.FRAME) for _ in range(2)]

        reading = asyncio.create_task(read())
        for start in range(0, len(data), size):
            reader.feed_data(data[start : start + size])
            await asyncio.sleep(0)
        assert await reading == [m.Say("hi"), m.Leaving()]
