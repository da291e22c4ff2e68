"""Every decoder that meets a stranger's bytes. Only the protocol's own errors may come out.

The property tests feed these, and so does `make fuzz`, which runs this module under atheris.
"""

import asyncio
import sys
import tempfile
from contextlib import suppress
from functools import cache
from pathlib import Path

import msgspec

from net import Code, because, limits
from net.errors import OchoError, ProtocolError
from net.log.codec import pack, unpack
from net.log.faults import Fault
from net.protocol import messages as m
from net.protocol.club import ClubFromGuest, ClubFromHost
from net.protocol.election import ElectionState, FromPeer
from net.replica.record import run_record, write_record
from net.replica.replica import Replica
from net.transport.frames import frame, read_frame
from tests.net.club.members import Machine, Meeting
from tests.simulation.world import World, repeatable
from tui.common.intents.base import Request
from tui.common.text.language import Viewer, load_language, viewer
from tui.lines.commands import in_english
from tui.web import intents

FUZZED = ("net.", "engine", "tui.lines.commands", "tui.common.text.spelling")
HANDSHAKE = m.Greeting | m.Hello | m.CodeAsk | m.CodeAnswer | m.CodeConfirm | m.Welcome
TYPED = ("баци Црвену 7 и замени руку са ana", "انداختن Ocho Wild با رنگ قرمز و اعلام")


@cache
def honest_match():
    with repeatable():
        world = World(bots=1).sit_down()
        world.people[0].send(m.Say("hello"))
        return world.play()


def club_meeting():
    """A host and a member who lack each other's match, and a stranger who has asked to join."""
    ana, ben, stranger = Machine("ana", 1), Machine("ben", 2), Machine("mina", club=None)
    return ana, ben, Meeting(ana).sit(stranger).answer(stranger).sit(ben)


@cache
def samples():
    """Honest input of every kind, for a fuzzer to begin from."""
    world = honest_match()
    requests = [m.Configure(world.options), m.Submit(world.replica.entries[2]), m.SwapSeats(0, 1)]
    ana, ben, _ = club_meeting()
    refusal = m.Refusal(Code.SEAT, because("not-a-bot", name="ana"))
    vote = ElectionState(m.Known(bytes(32), 9), "carry on", ((bytes(32), "full"),), 1, 1, bytes(32))
    asks = [intents.SendChat("1", "hello"), intents.StudyStep(), Request(requests[0])]
    return [
        *world.people[0].heard[:12],
        *map(pack, {type(each): each for each in (*ana.heard, *ben.heard, *ben.said)}.values()),
        *map(pack, [refusal, vote]),
        *map(msgspec.json.encode, asks),
        *(line.encode() for line in TYPED),
        *map(pack, requests),
        *map(frame, requests),
        *(entry[:-64] for entry in world.replica.entries[:14]),
        write_record(world.replica.entries[:3]),
    ]


def as_message(data):
    for kind in (m.AnyFromHost, m.AnyFromGuest, HANDSHAKE, FromPeer):
        with suppress(ProtocolError):
            if isinstance(message := unpack(data, kind), m.Refusal):
                str(message.message)


def as_club_message(data):
    """It replaces the first message of its kind in an exchange, and then comes unasked."""
    with suppress(ProtocolError):
        forged = unpack(data, ClubFromHost)
        ana, ben = Machine("ana", 1), Machine("ben", 2)
        meeting = Meeting(ana)
        unsent = {type(forged): forged}
        meeting.tamper = lambda message: unsent.pop(type(message), message)
        meeting.sit(ben).from_host([(ben, forged)])
        meeting.run()
    with suppress(ProtocolError):
        forged = unpack(data, ClubFromGuest)
        _, ben, meeting = club_meeting()
        meeting.say(ben, forged)


def as_page_intent(data):
    with suppress(msgspec.DecodeError, RecursionError):
        msgspec.json.decode(data.decode(errors="replace"), type=intents.Ask)


def as_typed_line(data):
    for tag in ("sr", "fa"):
        token = viewer.set(Viewer(load_language(tag)))
        try:
            in_english(data[:200].decode(errors="replace"))
        finally:
            viewer.reset(token)


def as_frames(data):
    async def read():
        reader = asyncio.StreamReader()
        reader.feed_data(data)
        reader.feed_eof()
        with suppress(ProtocolError, asyncio.IncompleteReadError):
            while True:
                await read_frame(reader, m.FromGuest, limits.FRAME_BEFORE_ADMISSION)

    _loop().run_until_complete(read())


@cache
def _loop():
    return asyncio.new_event_loop()


def as_signed_entry(data):
    """The host signs the bytes, so they get past the signature and reach the rules."""
    host = honest_match().replica
    entry = data + host.keyring.identity.sign("entry", host.start.table, data)
    with suppress(Fault):
        Replica(entry)
    for replica in _replicas():
        with suppress(Fault):
            replica.append(entry)
            _replicas.cache_clear()


@cache
def _replicas():
    """The honest match, stopped after each of its first entries."""
    entries, replicas = honest_match().replica.entries, []
    for length in range(1, 14):
        replicas.append(Replica(entries[0]))
        for entry in entries[1:length]:
            replicas[-1].append(entry)
    return replicas


def as_record(data):
    with suppress(OchoError):
        run_record(data)


def decode_every_way(data):
    for decode in (
        as_message,
        as_frames,
        as_signed_entry,
        as_record,
        as_club_message,
        as_page_intent,
        as_typed_line,
    ):
        decode(data)


if __name__ == "__main__":
    import atheris

    seeds = samples()
    for module in [module for name, module in sys.modules.items() if name.startswith(FUZZED)]:
        for owner in (module, *(each for each in vars(module).values() if isinstance(each, type))):
            for function in vars(owner).values():
                if hasattr(function, "__code__") and function.__module__ == module.__name__:
                    atheris.instrument_func(function)
    with tempfile.TemporaryDirectory() as corpus:
        for number, sample in enumerate(seeds):
            Path(corpus, str(number)).write_bytes(sample)
        atheris.Setup([*sys.argv, corpus], decode_every_way)
        atheris.Fuzz()
