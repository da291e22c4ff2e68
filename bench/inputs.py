"""Homes and records for `bench.waits`, in two sizes. They are made once, and kept in a folder."""

import random
import shutil
import sqlite3
import time
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from net.replica.record import write_record
from net.store.clubs import join_club
from net.store.database import Database
from net.store.evenings import remember_evening
from net.store.history import merge
from net.store.records import checked_match
from tests.net.club.members import THURSDAY
from tests.simulation.world import World, repeatable

SEED = 30_000
SEATS = 4
RELEASED = Path(__file__).parents[1] / "tests/formats/format-2"
"""What release 1.1 stored."""


class Size(NamedTuple):
    name: str
    matches: int
    people: int
    rounds: int
    evening: int


SIZES = Size("small", 100, 8, 3, 3), Size("large", 10_000, 200, 30, 30)


def inputs(cache: Path, size: Size) -> Path:
    """A folder with the records `sealed` and `dealt`, a `home`, and a home of 1.1 called `old`."""
    folder = cache / size.name
    if not folder.exists():
        shutil.rmtree(partial := cache / "unfinished", ignore_errors=True)
        partial.mkdir(parents=True)
        for name in ("dealt", "sealed"):
            (partial / name).write_bytes(_record(size.rounds, name == "sealed"))
        _fill_home(partial / "home", size, (partial / "sealed").read_bytes())
        _fill_old_home(partial / "old", size)
        partial.rename(folder)
    return folder


def _record(rounds: int, sealed: bool) -> bytes:
    with repeatable(SEED, real_envelopes=True):
        world = World(SEED, SEATS, rounds=rounds, sealed=sealed, level="normal")
        return write_record(world.sit_down().play().replica.entries)


def _copies(size: Size, originals: list[tuple]) -> list[tuple]:
    """Matches under new ids and among many people, an hour apart, up to yesterday."""
    chance, copies = random.Random(SEED), []
    people = [(f"player {number}", chance.randbytes(32)) for number in range(size.people)]
    for number in range(size.matches):
        match, record = originals[number % len(originals)]
        seated = zip(match.players, chance.sample(people, len(match.players)), strict=True)
        players = tuple(replace(each, name=name, identity=key) for each, (name, key) in seated)
        at, id = time.time() - (size.matches - number + 24) * 3600, chance.randbytes(6).hex()
        copies.append((replace(match, id=id, players=players, finished=at, logged=at), record))
    return copies


def _fill_home(home: Path, size: Size, latest: bytes) -> None:
    """All but the latest match are a club's."""
    match, record = checked_match(_record(1, sealed=False))
    with closing(Database.open(home / "ocho.db")) as db:
        join_club(db, THURSDAY.name, THURSDAY.secret)
        merge(db, _copies(size, [(replace(match, club=THURSDAY.id), record)]))
        merge(db, [(replace(checked_match(latest)[0], finished=time.time()), latest)])
        remember_evening(db, _evening(size.evening))


def _evening(matches: int):
    with repeatable(SEED):
        world = World(SEED, SEATS, rules={"hand_size": 3}).sit_down().play()
    return replace(world.people[0].scene.status.evening, length=matches, played=matches)


def _fill_old_home(home: Path, size: Size) -> None:
    """One match in fifty had a change of host, and such a match is run again in full."""
    names = ["standard"] * 29 + ["otava-quick"] * 20 + ["host-passed"]
    read = {name: checked_match((RELEASED / "records" / name).read_bytes()) for name in set(names)}
    shutil.copytree(RELEASED / "home", home)
    with closing(sqlite3.connect(home / "ocho.db")) as connection, connection:
        for match, record in _copies(size, [read[name] for name in names]):
            row = match.id, match.finished, msgspec.msgpack.encode(match)
            connection.execute("INSERT INTO matches VALUES (?, ?, ?)", row)
            connection.execute("INSERT INTO records VALUES (?, ?)", (match.id, record))
