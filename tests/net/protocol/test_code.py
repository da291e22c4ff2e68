"""What the check of a code may cost a host."""

import asyncio

import msgspec
import pytest

from net import limits
from net.crypto.keys import Identity
from net.errors import Code, Refused
from net.protocol.handshake import Caller, HostHandshake, receive_greeting
from net.protocol.messages import CodeAsk, Welcome
from net.transport.link import LinkLost, LocalLink

GUEST = Identity(b"guest")


@pytest.fixture
def handshake():
    return HostHandshake(bytes(32), bytes(16), "123456", lambda identity: False)


async def knock(handshake, code, abandon=False):
    """One guest at the handshake, from the same address as every other."""
    ours, theirs = LocalLink.pair()
    for link in (ours, theirs):
        link.send = lambda message, send=link.send: send(as_read(message))

    async def call():
        greeting, caller = await receive_greeting(theirs), Caller(GUEST, "ana", code)
        if abandon:
            theirs.send(caller.hello(handshake.fingerprint, greeting, None))
            await theirs.receive(CodeAsk)
            theirs.close()
        else:
            await caller.introduce(theirs, handshake.fingerprint, greeting, None, False)

    calling = asyncio.create_task(call())
    try:
        await handshake.admit(ours, "den")
        ours.send(Welcome(None))
        await calling
    finally:
        calling.cancel()


def as_read(message):
    """The first message each way is read as plain fields."""
    first = hasattr(message, "protocol")
    return msgspec.to_builtins(message, builtin_types=(bytes,)) if first else message


async def test_an_attempt_that_is_abandoned_counts(handshake):
    for _ in range(limits.WRONG_CODES_PER_ADDRESS):
        with pytest.raises(LinkLost):
            await knock(handshake, "000000", abandon=True)
    with pytest.raises(Refused) as refused:
        await knock(handshake, "123456")
    assert refused.value.code == Code.WAIT


async def test_arriving_with_no_code_does_not_count_and_friends_can_come_all_at_once(handshake):
    for _ in range(limits.WRONG_CODES_PER_ADDRESS):
        with pytest.raises(Refused, match="is private"):
            await knock(handshake, None)
    await asyncio.gather(*(knock(handshake, "123456") for _ in range(limits.SEATS)))
