"""Who wins most: one board for each game against people, and another against bots alone.

Each finished match updates a running tally per person, so reading a board costs the same after
ten matches or ten thousand. People are known by identity and shown by their latest name.

A club's board counts its matches alone, so members who hold the same records see the same board,
whatever else they have played. The board of a period is counted when it is asked for.
"""

import math
from collections import Counter
from collections.abc import Iterable
from datetime import datetime, time, timedelta
from itertools import groupby, islice
from typing import Literal, Self

import msgspec

from net.store.database import Database
from net.store.ratings import ALL_MATCHES, Tally, TallyKey, count
from net.store.summary import Summary
from net.text import tell_all_apart

Period = Literal["month", "season"]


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


class Scope(msgspec.Struct, frozen=True):
    """The matches that a board counts."""

    club: bytes | None = None
    since: float = -math.inf

    @classmethod
    def of(cls, club: bytes | None, period: Period | None, now: float) -> Self:
        """A season is a quarter of the year. Both periods go by the local calendar."""
        if period is None:
            return cls(club)
        today = datetime.fromtimestamp(now)
        month = today.month if period == "month" else today.month - (today.month - 1) % 3
        return cls(club, datetime(today.year, month, 1).timestamp())

    def covers(self, match: Summary) -> bool:
        return self.club in (None, match.club) and match.rated_at >= self.since


EVERYTHING = Scope()

_Counted = tuple[dict[TallyKey, Tally], Counter[TallyKey]]
"""The tallies, and the wins since Monday."""


def leaderboard(
    db: Database, game: str | None, now: float, limit: int | None = None, scope: Scope = EVERYTHING
) -> list[BoardRow]:
    """The boards of one game or of all, people's before bots', each with its best `limit` first."""
    monday = _monday(now)
    tallies, week = (_running if scope.since == -math.inf else _count)(db, scope, monday)
    name_of = names(db)  # Read second, so that it knows everyone in `tallies`.
    standings = [
        BoardRow(
            name=name_of.get(identity, "?"),
            identity=identity,
            game=its_game,
            against="people" if against == "people" else "bots",
            played=tally.played,
            wins=tally.wins,
            week_wins=week[club, its_game, against, identity],
            streak=tally.streak,
            rating=tally.rating,
            trend=tally.trend,
        )
        for (club, its_game, against, identity), tally in tallies.items()
        if identity and game in (None, its_game)
    ]
    standings.sort(key=lambda row: (row.game, row.against == "bots", _best_first(row)))
    boards = groupby(standings, lambda row: (row.game, row.against))
    return [standing for _, board in boards for standing in islice(board, limit)]


def _running(db: Database, scope: Scope, monday: float) -> _Counted:
    club = scope.club or ALL_MATCHES
    rows = db.rows(
        "SELECT tally, club, game, against, identity FROM standings WHERE club = ?", club
    )
    wins = db.rows(
        """SELECT count(*), club, game, against, identity FROM wins WHERE finished >= ? AND club = ?
        GROUP BY game, against, identity""",
        monday,
        club,
    )
    tallies = dict(zip((row[1:] for row in rows), db.decode(Tally, rows), strict=True))
    return tallies, Counter({row[1:]: row[0] for row in wins})


def _count(db: Database, scope: Scope, monday: float) -> _Counted:
    rows = db.rows(
        """SELECT summary FROM matches WHERE rated_at >= ? AND club IS coalesce(?, club)
        ORDER BY rated_at, id""",
        scope.since,
        scope.club,
    )
    tallies: dict[TallyKey, Tally] = {}
    club, week = scope.club or ALL_MATCHES, Counter[TallyKey]()
    for match in db.decode(Summary, rows):
        for person, tally in count(match, club, tallies):
            if tally.streak and match.rated_at >= monday:
                week[club, match.game, match.against, person.identity] += 1
    return tallies, week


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
