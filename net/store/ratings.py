"""Counting matches: a running tally for each person on each board.

Ratings are openskill's Bradley–Terry model on a scale that reads like Elo's: everyone starts at
1000, and a lead of 200 means finishing ahead about three times in four. A newcomer's rating
moves fast and then settles. A bot always counts as 1000.

Matches are counted in the order of the times in their logs, and then of their ids. The same records
therefore make the same boards on every machine, in whatever order they came.
"""

import sqlite3
from collections.abc import Iterable, Iterator, Mapping, Sequence

import msgspec
from msgspec import field
from msgspec.structs import replace

from net.store.database import Database
from net.store.summary import Finisher, Summary

FIRST_RATING = 1000.0
TREND_LENGTH = 12

_FIRST_DOUBT = 100.0  # openskill's sigma
_LUCK = 120.0  # beta: how far the cards alone swing one match
_DRIFT = 3.0  # tau: keeps an old rating able to move

_Key = tuple[str, str, bytes | None]
"""A game, whom against, and an identity."""


class Tally(msgspec.Struct, frozen=True):
    played: int = field(name="played", default=0)
    wins: int = field(name="wins", default=0)
    streak: int = field(name="streak", default=0)
    rating: float = field(name="rating", default=FIRST_RATING)
    doubt: float = field(name="doubt", default=_FIRST_DOUBT)
    trend: tuple[float, ...] = field(name="trend", default=())

    def after(self, won: bool, rating: float, doubt: float) -> "Tally":
        return Tally(
            played=self.played + 1,
            wins=self.wins + won,
            streak=self.streak + 1 if won else 0,
            rating=rating,
            doubt=doubt,
            trend=(*self.trend, rating)[-TREND_LENGTH:],
        )


def count_matches(db: Database, connection: sqlite3.Connection, matches: Iterable[Summary]) -> None:
    """Add matches to their players' tallies, inside the transaction that stores them."""
    tallies: dict[_Key, Tally] = {}
    for match in matches:
        board = match.game, match.against
        before = {
            person.identity: tallies.get(key := (*board, person.identity)) or _stored(db, key)
            for _, person in match.people()
        }
        for person, tally in _rate(match, before):
            tallies[*board, person.identity] = tally
            name_person(connection, person.identity, person.name, match.finished)
            if tally.streak:
                won = match.rated_at, *board, person.identity
                connection.execute("INSERT INTO wins VALUES (?, ?, ?, ?)", won)
    connection.executemany(
        "REPLACE INTO standings VALUES (?, ?, ?, ?)",
        [(*key, msgspec.msgpack.encode(tally)) for key, tally in tallies.items()],
    )


def name_person(
    connection: sqlite3.Connection, identity: bytes | None, name: str, when: float
) -> None:
    """The boards show the name that a person had last."""
    connection.execute(
        """INSERT INTO people (identity, name, named) VALUES (?, ?, ?)
        ON CONFLICT (identity) DO UPDATE SET name = excluded.name, named = excluded.named
        WHERE excluded.named >= named""",
        (identity, name, when),
    )


def count_afresh(db: Database, connection: sqlite3.Connection) -> None:
    """Make the tallies what the matches that are stored now would have made them, in order."""
    connection.execute("DELETE FROM standings")
    connection.execute("DELETE FROM wins")
    rows = db.rows("SELECT summary FROM matches ORDER BY rated_at, id")
    count_matches(db, connection, db.decode(Summary, rows))
    connection.execute("DELETE FROM people WHERE identity NOT IN (SELECT identity FROM standings)")


def _stored(db: Database, key: _Key) -> Tally:
    rows = db.rows("SELECT tally FROM standings WHERE (game, against, identity) = (?, ?, ?)", *key)
    return db.decode(Tally, rows)[0] if rows else Tally()


def _rate(match: Summary, before: Mapping[bytes | None, Tally]) -> Iterator[tuple[Finisher, Tally]]:
    """The new tally of each person for whom the match counts."""
    seats = [before.get(player.identity, Tally()) for player in match.players]
    results = [match.result_of(replace(player, forfeit=False)) for player in match.players]
    as_played = None
    for seat, person in match.people():
        if not match.rates(person):
            continue
        old = before[person.identity]
        if person.forfeit:  # The others are rated on what the seat did without this person.
            side = (each.side == person.side for each in match.players)
            last = [
                match.result_of(person) if mine else r
                for mine, r in zip(side, results, strict=True)
            ]
            rating, doubt = _model(match, [*seats[:seat], old, *seats[seat + 1 :]], last)[seat]
        else:
            as_played = as_played or _model(match, seats, results)
            rating, doubt = as_played[seat]
        if match.flaw or match.result_of(person) <= min(results):
            rating = min(rating, old.rating)
        yield person, old.after(person.won and not person.forfeit, rating, doubt)


def _model(
    match: Summary, seats: Sequence[Tally], results: Sequence[tuple[int, int]]
) -> dict[int, tuple[float, float]]:
    """Each seat's rating and doubt after these results. Partners have the same result."""
    from openskill.models import BradleyTerryFull

    model = BradleyTerryFull(mu=FIRST_RATING, sigma=_FIRST_DOUBT, beta=_LUCK, tau=_DRIFT)
    sides: dict[int, list[int]] = {}
    for seat, player in enumerate(match.players):
        sides.setdefault(player.side, []).append(seat)
    teams = list(sides.values())
    placed = [results[team[0]] for team in teams]
    rated = model.rate(
        [[model.rating(seats[seat].rating, seats[seat].doubt) for seat in team] for team in teams],
        ranks=[sum(other > result for other in placed) for result in placed],
    )
    return {
        seat: (new.mu, new.sigma)
        for team, ratings in zip(teams, rated, strict=True)
        for seat, new in zip(team, ratings, strict=True)
    }
