"""A match ten times the usual length: what a move costs, and rejoining, and memory.

The match is Otava, usually 3 rounds, between one guest and two easy bots, with no sockets. A move's
cost is the CPU of host and guest together. A second figure follows a headless host's memory.
"""

import time
import tracemalloc

from bench.figure import Figure, report
from bench.processes import Processes, megabytes, mover
from engine.otava import OTAVA
from tests.simulation.world import World

WARM_UP, MATCHES = 30, 120


def _match(rounds):
    """Milliseconds an entry to play, the same to rejoin at the end, and bytes kept an entry."""
    world = World(people=1, bots=2, game="otava", rounds=rounds).sit_down()
    ana = world.people[0]
    began = time.process_time()
    world.run(lambda: ana.match and len(ana.match.results) == rounds - 1)
    ana.plays = False
    entries = len(world.run(seconds=1).replica.entries)
    playing = time.process_time() - began

    def rejoin():
        ana.cut()
        ana.restart()
        ana.connect()
        world.run(lambda: ana.scene)
        ana.heard.clear()

    began = time.process_time()
    rejoin()
    rejoining = time.process_time() - began
    tracemalloc.start()
    rejoin()
    kept, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return playing / entries * 1000, rejoining / entries * 1000, kept / entries, kept / 1e6


def _headless_memory():
    """Megabytes after some matches, and after five times as many."""
    with Processes() as processes:
        host, address = processes.host("--players 2 --bots 1 --no-sealed")
        marks = []
        for played in range(1, WARM_UP + MATCHES + 1):
            seat = processes.seat(address)
            while line := seat.stdout.readline():
                if b'"view"' in line:
                    seat.stdin.write(mover({seat: line})[1])
            while b"left" not in host.stdout.readline():
                pass
            if played in (WARM_UP, WARM_UP + MATCHES):
                marks.append(megabytes(host.pid))
        return marks


def measure():
    usual, long = _match(OTAVA.rounds + 1), _match(10 * OTAVA.rounds + 1)
    names = [
        ("An entry's cost in a match of 30 rounds", "ms"),
        ("Rejoining it, for each entry", "ms"),
        ("A guest's memory, for each entry", "bytes"),
    ]
    early, late = _headless_memory()
    after = f"A headless host's memory after {WARM_UP + MATCHES} matches"
    return [
        *(
            Figure.at_most(1.25, name, ours, unit, "in 3 rounds", theirs)
            for (name, unit), ours, theirs in zip(names, long, usual, strict=False)
        ),
        Figure("A guest's memory for that match", long[3], "MB", "for 3 rounds", usual[3]),
        Figure.at_most(1.1, after, late, "MB", f"after {WARM_UP}", early),
    ]


if __name__ == "__main__":
    report(measure())
