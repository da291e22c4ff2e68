"""Every decoder that meets a stranger's bytes. Only the protocol's own errors may come out.

The property tests feed these, and so does `make fuzz`, which runs this module under atheris.
"""

import asyncio
import sys
import tempfile
from contextlib import suppress
from functools import cache
from pathlib import Path

from net import limits
from net.errors import OchoError, ProtocolError
from net.log.codec import pack, unpack
from net.log.faults import Fault
from net.protocol import messages as m
from net.replica.record import run_record, write_record
from net.replica.replica import Replica
from net.transport.frames import frame, read_frame
from tests.simulation.world import World, repeatable

HANDSHAKE = m.Greeting | m.Hello | m.CodeAsk | m.CodeAnswer | m.CodeConfirm | m.Welcome


@cache
def honest_match():
    with repeatable():
        world = World(bots=1).sit_down()
        world.people[0].send(m.Say("hello"))
        return world.play()


def samples():
    """Honest input of every kind, for a fuzzer to begin from."""
    world = honest_match()
    requests = [m.Configure(world.options), m.Submit(world.replica.entries[2]), m.SwapSeats(0, 1)]
    return [
        *world.people[0].heard[:12],
        *map(pack, requests),
        *map(frame, requests),
        *(entry[:-64] for entry in world.replica.entries[:14]),
        write_record(world.replica.entries[:3]),
    ]


def as_message(data):
    for kind in (m.AnyFromHost, m.AnyFromGuest, HANDSHAKE):
        with suppress(ProtocolError):
            unpack(data, kind)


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
    for decode in (as_message, as_frames, as_signed_entry, as_record):
        decode(data)


if __name__ == "__main__":
    import atheris

    seeds = samples()
    for module in [module for name, module in sys.modules.items() if name[:4] in ("net.", "engi")]:
        for owner in (module, *(each for each in vars(module).values() if isinstance(each, type))):
            for function in vars(owner).values():
                if hasattr(function, "__code__") and function.__module__ == module.__name__:
                    atheris.instrument_func(function)
    with tempfile.TemporaryDirectory() as corpus:
        for number, sample in enumerate(seeds):
            Path(corpus, str(number)).write_bytes(sample)
        atheris.Setup([*sys.argv, corpus], decode_every_way)
        atheris.Fuzz()
