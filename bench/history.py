"""How long the leaderboard and the history take to open with 10,000 matches stored.

Run it as `python -m bench.history`. Each figure is the median of several tries, and
includes opening the database. The reference is a bare SQLite scan of the same matches. All of
them fall in one week, which is the worst case for the weekly count.
"""

import random
import sqlite3
import statistics
import tempfile
import time
import timeit
from collections.abc import Callable
from contextlib import closing
from datetime import datetime
from pathlib import Path

from bench.figure import Figure, report
from bench.terminal import OCHO, on_screen
from engine.match import Rules
from net.store.career import career
from net.store.database import Database
from net.store.history import delete_match, recent, remember
from net.store.leaderboard import leaderboard
from net.store.summary import Finisher, Summary

MATCHES = 10_000
PEOPLE = 200
RECORD_BYTES = 8192
TRIES = 7
NOW = datetime(2025, 6, 4, 12).timestamp()


def measure(matches: int = MATCHES) -> list[Figure]:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "ocho.db"
        fill(path, matches)

        scan = _median(lambda: _scan(path)) * 1000

        with closing(Database.open(path)) as db:
            someone = leaderboard(db, "ocho", NOW)[0].identity
            latest, hundredth, oldest = (_deleting(db, n) for n in (1, 100, matches - 2))

        def opening(name: str, read: Callable[[Database], object]) -> Figure:
            took = _median(lambda: _read(path, read)) * 1000
            name = f"{name}, {matches:,} matches"
            return Figure(name, took, "ms", "a bare SQLite scan", scan, "under 200 ms", took < 200)

        def screen(name: str, key: bytes) -> Figure:
            took = statistics.median(_open_screen(folder, key) for _ in range(TRIES))
            return Figure.under(200, f"{name}, from its key to its rows", took, "ms")

        return [
            opening("The leaderboard", lambda db: leaderboard(db, None, NOW)),
            opening("The whole history", recent),
            opening("A player's page", lambda db: career(db, someone, "ocho", "people")),
            screen("The leaderboard's screen", b"l"),
            screen("The history's screen", b"y"),
            Figure.under(200, "Deleting the latest match", latest, "ms"),
            Figure.under(200, "Deleting the hundredth, which rates 99 again", hundredth, "ms"),
            Figure("Deleting the oldest, which rates all the rest again", oldest, "ms"),
        ]


def fill(path: Path, matches: int = MATCHES) -> None:
    """Play the matches into memory and copy them out, to save 10,000 waits for the disk."""
    chance = random.Random(8)
    people = [(f"player {number % 150}", chance.randbytes(32)) for number in range(PEOPLE)]
    with closing(Database.in_memory()) as db:
        for number in range(matches):
            players = tuple(
                Finisher(name, identity, 0 if seat else 120, seat == 0, seat)
                for seat, (name, identity) in enumerate(chance.sample(people, 4))
            )
            game, finished = chance.choice(["ocho", "otava"]), NOW - matches + number
            id, rules = chance.randbytes(6).hex(), Rules(game).in_full()
            summary = Summary(id, game, finished, players, 3, "ok", False, rules)
            remember(db, summary, bytes(RECORD_BYTES))
        db.rows("VACUUM INTO ?", str(path))
    Database.open(path).close()


def _deleting(db: Database, number: int) -> float:
    [match], began = recent(db, 1, number - 1), time.perf_counter()
    delete_match(db, match)
    return (time.perf_counter() - began) * 1000


def _open_screen(home: str, key: bytes) -> float:
    with on_screen(OCHO, home) as screen:
        time.sleep(1.5)  # As long as it takes to read the home screen.
        return float(screen.press(key, until=b"player "))


def _read(path: Path, read: Callable[[Database], object]) -> None:
    with closing(Database.open(path)) as db:
        read(db)


def _scan(path: Path) -> None:
    with closing(sqlite3.connect(path)) as connection:
        connection.execute("SELECT * FROM matches").fetchall()


def _median(work: Callable[[], None]) -> float:
    # timeit turns the garbage collector off, which a real run does not.
    return statistics.median(timeit.repeat(work, "gc.enable()", repeat=TRIES, number=1))


if __name__ == "__main__":
    report(measure())
