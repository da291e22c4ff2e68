"""Who wins most: one board for each game against people, and another against bots alone.

Each finished match updates a running tally per person, so reading a board costs the same after
ten matches or ten thousand. People are known by identity and shown by their latest name.
"""

from collections.abc import Iterable
from datetime import datetime, time, timedelta
from itertools import groupby, islice
from typing import Literal

import msgspec

from net.store.database import Database
from net.store.ratings import Tally
from net.text import tell_all_apart


class BoardRow(msgspec.Struct, frozen=True):
    name: str
    identity: bytes
    game: str
    against: Literal["people", "bots"]
    played: int
    wins: int
    week_wins: int
    streak: int
    """Wins in a row, up to the latest match."""
    rating: float
    trend: tuple[float, ...]
    """The rating after each of the last few matches, oldest first."""

    @property
    def win_rate(self) -> float:
        """From 0 to 1."""
        return self.wins / self.played

    @property
    def result(self) -> tuple[int, int]:
        """What a board is sorted by, as it is shown."""
        return self.wins, round(self.rating)


def leaderboard(
    db: Database, game: str | None, now: float, limit: int | None = None
) -> list[BoardRow]:
    """The boards of one game or of all, people's before bots', each with its best `limit` first."""
    rows = db.rows(
        """SELECT tally, game, against, identity, coalesce(week.wins, 0) FROM standings
        LEFT JOIN (
            SELECT game, against, identity, count(*) AS wins FROM wins WHERE finished >= ?
            GROUP BY game, against, identity
        ) AS week USING (game, against, identity)
        WHERE game = coalesce(?, game) ORDER BY game, against DESC""",
        _monday(now),
        game,
    )
    name_of = names(db)  # Read second, so that it knows everyone in `rows`.
    standings = []
    for row, tally in zip(rows, db.decode(Tally, rows), strict=True):
        _, its_game, against, identity, week_wins = row
        standings.append(
            BoardRow(
                name=name_of[identity],
                identity=identity,
                game=its_game,
                against=against,
                played=tally.played,
                wins=tally.wins,
                week_wins=week_wins,
                streak=tally.streak,
                rating=tally.rating,
                trend=tally.trend,
            )
        )
    return [
        standing
        for _, board in groupby(standings, lambda row: (row.game, row.against))
        for standing in islice(sorted(board, key=_best_first), limit)
    ]


def _best_first(row: BoardRow) -> tuple[int, float, bytes]:
    return -row.wins, -row.rating, row.identity


def places(results: Iterable[object]) -> list[int]:
    """The place of each row of a sorted board, from what it is sorted by. Equal rows share one."""
    found: list[int] = []
    for _, equals in groupby(results):
        found += [len(found) + 1] * len(list(equals))
    return found


def names(db: Database) -> dict[bytes, str]:
    """Whoever came first keeps a shared name, so each person reads the same on every board."""
    people = dict(db.rows("SELECT identity, name FROM people ORDER BY arrival"))
    return dict(zip(people, tell_all_apart(people.values()), strict=True))


def _monday(now: float) -> float:
    """When this week began, by the calendar: a week with a clock change is not 168 hours."""
    today = datetime.fromtimestamp(max(now, 14 * 86_400)).date()  # Windows has no 1969.
    return datetime.combine(today - timedelta(days=today.weekday()), time.min).timestamp()
