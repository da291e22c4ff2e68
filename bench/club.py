"""What a club costs: a move while one seat catches up, and sitting down with nothing to fetch.

`python -m bench.club [MATCHES]` first plays that many short matches, 1,000 by default. Moves are
timed as in `bench.latency`, between two members who are up to date and between two of whom one
holds nothing. Only those made before it has caught up are counted.
"""

import asyncio
import os
import random
import shutil
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path
from statistics import mean, median

from msgspec.structs import replace

from bench.figure import Figure, report
from bench.latency import timed
from bench.processes import LineReader, Processes, mover
from net.joining import join_table
from net.lan.address import parse_address
from net.store.club_index import usage
from net.store.clubs import join_club
from net.store.database import Database
from net.store.history import merge
from tests.net.club.members import THURSDAY, played

MATCHES = 1000
MOVES = 400
TRIES = 21
FLAGS = f"--club {THURSDAY.name} --no-sealed"


def _home(folder, name, matches):
    with closing(Database.open(Path(folder, name, "ocho.db"))) as db:
        join_club(db, THURSDAY.name, THURSDAY.secret)
        merge(db, matches)
    return str(Path(folder, name))


def _held(home):
    with closing(Database.open(Path(home, "ocho.db"))) as db:
        return usage(db, THURSDAY.id).matches


def _moves(host, homes, go_on):
    with Processes() as processes:
        _, address = processes.host(f"{FLAGS} --players 2 --rounds 1000", host)
        listening = LineReader([processes.seat(address, home) for home in homes])
        times, views = [], {}
        while len(times) < MOVES and (len(times) % 20 or go_on()):
            process, move = mover(views)
            if process is None:
                views = listening.next_from_each(b'"view"')
            else:
                seconds, views = timed(process, move, listening)
                times.append(seconds * 1000)
        return times


async def _sit_down(address):
    """Until the club's records are exchanged."""
    began = time.perf_counter()
    session = await join_table("ana", parse_address(address))
    await session.wait_for_club()
    took = time.perf_counter() - began
    await session.leave()
    return took


def _sittings(tries, *pairs):
    """Each pair is a host's home and a guest's. They take turns, so that all meet the same load."""
    times = [[] for _ in pairs]
    with Processes() as processes:
        tables = [(processes.host(FLAGS, host)[1], home) for host, home in pairs]
        for _ in range(tries):
            for taken, (address, home) in zip(times, tables, strict=True):
                os.environ.update(OCHO_HOME=home, OCHO_DISCOVERY="off")
                taken.append(asyncio.run(_sit_down(address)))
    return map(median, times)


def _alike(folder, count):
    """Two homes with the same matches. No record is read, so one match under many ids will do."""
    (match, record), chance = played(0), random.Random(0)
    copies = [
        (replace(match, id=chance.randbytes(6).hex(), logged=n), chance.randbytes(len(record)))
        for n in range(count)
    ]
    host = _home(folder, f"host of {count}", copies)
    return host, shutil.copytree(host, f"{host}, a guest")


def measure(count=MATCHES):
    matches = [played(seed) for seed in range(count)]
    with tempfile.TemporaryDirectory() as folder:
        host, ana, ben = (_home(folder, name, matches) for name in ("host", "ana", "ben"))
        cy, dara = (_home(folder, name, ()) for name in ("cy", "dara"))
        usual = _moves(host, (ana, ben), lambda: True)
        busy = _moves(host, (ana, cy), lambda: _held(cy) < count)
        assert _held(cy), "nothing was fetched during the moves"
        [in_lobby] = _sittings(1, (host, dara))
        assert _held(dara) == count
        sittings = _sittings(TRIES, _alike(folder, 10_000), _alike(folder, 10))
        many, few = (seconds * 1000 for seconds in sittings)
        name = f"{len(busy)} moves while catching up on {count:,} matches"
        return [
            Figure.at_most(
                1.5, f"Median of {name}", median(busy), "ms", "otherwise", median(usual)
            ),
            Figure.at_most(1.5, f"Mean of {name}", mean(busy), "ms", "otherwise", mean(usual)),
            Figure("Fetched during those moves", _held(cy), "matches"),
            Figure(f"Catching up on {count:,} matches in the lobby", in_lobby, "s"),
            Figure.at_most(1.5, "Sitting down with 10,000 matches", many, "ms", "with 10", few),
        ]


if __name__ == "__main__":
    report(measure(*map(int, sys.argv[1:])))
