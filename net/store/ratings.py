"""Counting matches: a running tally for each person on each board.

Ratings are openskill's Bradley–Terry model on a scale that reads like Elo's: everyone starts at
1000, and a lead of 200 means finishing ahead about three times in four. A newcomer's rating
moves fast and then settles. A bot always counts as 1000.

Matches are counted in the order of the times in their logs, and then of their ids. The same records
therefore make the same boards on every machine, in whatever order they came.
"""

import math
import sqlite3
from collections.abc import Iterable, Iterator, Mapping, MutableMapping, Sequence
from itertools import chain

import msgspec
from msgspec import field
from msgspec.structs import replace

from engine.messages import msg
from net.meter import metered
from net.store.database import Database
from net.store.summary import Finisher, Summary

FIRST_RATING = 1000.0
TREND_LENGTH = 12
ALL_MATCHES = b""
"""In place of a club's id. A club's match counts on its boards, and on these."""

_FIRST_DOUBT = 100.0  # openskill's sigma
_LUCK = 120.0  # beta: how far the cards alone swing one match
_DRIFT = 3.0  # tau: keeps an old rating able to move

_encode = msgspec.msgpack.encode

TallyKey = tuple[bytes, str, str, bytes | None]
"""A club or `ALL_MATCHES`, a game, whom against, and an identity."""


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


_NEWCOMER = Tally()


def count(
    match: Summary, club: bytes, tallies: MutableMapping[TallyKey, Tally]
) -> list[tuple[Finisher, Tally]]:
    """Add a match to `tallies`. Returns each person for whom it counts, with their new tally."""
    board = club, match.game, match.against
    before = {
        person.identity: tallies.get((*board, person.identity), _NEWCOMER)
        for _, person in match.people()
    }
    counted = list(_rate(match, before))
    tallies.update({(*board, person.identity): tally for person, tally in counted})
    return counted


def count_from(db: Database, connection: sqlite3.Connection, since: float) -> None:
    """Bring the tallies up to date with the stored matches, of which none before `since` changed.

    This runs inside the transaction that changed them. Only the matches from then on are read.
    """
    if not db.rows("SELECT 1 FROM earlier_tallies LIMIT 1"):  # An earlier release kept none.
        since = -math.inf
    _take_back(db, connection, since)
    sql = "SELECT summary FROM matches WHERE rated_at >= ? ORDER BY rated_at, id"
    tallies: dict[TallyKey, Tally] = {}
    names: dict[bytes | None, tuple[str, float]] = {}
    earlier, wins = [], []
    matches = db.decode(Summary, db.rows(sql, since))
    for club, match in _with_clubs(metered(matches, len(matches), msg("Updating the ratings..."))):
        board = club, match.game, match.against
        keys = [(*board, person.identity) for _, person in match.people() if match.rates(person)]
        everyone = ((*board, person.identity) for _, person in match.people())
        tallies.update({key: _stored(db, key) for key in everyone if key not in tallies})
        earlier.append((match.rated_at, _encode([(key, tallies[key]) for key in keys])))
        for person, tally in count(match, club, tallies):
            if match.finished >= names.get(person.identity, ("", -math.inf))[1]:
                names[person.identity] = person.name, match.finished
            if tally.streak:
                wins.append((match.rated_at, *board, person.identity))
    for identity, (name, when) in names.items():
        name_person(connection, identity, name, when)
    connection.executemany("INSERT INTO earlier_tallies VALUES (?, ?)", earlier)
    connection.executemany(
        "INSERT INTO wins (finished, club, game, against, identity) VALUES (?, ?, ?, ?, ?)", wins
    )
    _store(connection, tallies)


def _with_clubs(matches: Iterable[Summary]) -> Iterator[tuple[bytes, Summary]]:
    for match in matches:
        yield ALL_MATCHES, match
        if match.club:
            yield match.club, match


def forget_unrated(connection: sqlite3.Connection) -> None:
    connection.execute("DELETE FROM people WHERE identity NOT IN (SELECT identity FROM standings)")


def _take_back(db: Database, connection: sqlite3.Connection, since: float) -> None:
    """Make the tallies what they were before the matches from `since` on were counted."""
    if since == -math.inf:
        connection.execute("DELETE FROM standings")
    sql = (
        "SELECT tallies FROM earlier_tallies WHERE rated_at >= ? ORDER BY rated_at DESC, rowid DESC"
    )
    replaced = db.decode(list[tuple[TallyKey, Tally]], db.rows(sql, since))
    _store(connection, dict(chain.from_iterable(replaced)))
    connection.execute("DELETE FROM earlier_tallies WHERE rated_at >= ?", (since,))
    connection.execute("DELETE FROM wins WHERE finished >= ?", (since,))


def _store(connection: sqlite3.Connection, tallies: Mapping[TallyKey, Tally]) -> None:
    connection.executemany(
        "DELETE FROM standings WHERE (club, game, against, identity) = (?, ?, ?, ?)", tallies
    )
    connection.executemany(
        "INSERT INTO standings VALUES (?, ?, ?, ?, ?)",
        [(*key, _encode(tally)) for key, tally in tallies.items() if tally.played],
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


def rating_changes(db: Database, match: Summary) -> dict[bytes | None, tuple[float, float]]:
    """The ratings before and after a recent match that is stored, of those for whom it counts.

    For a club's match they are the club's, which are the same on the machine of every member.
    """
    sql = "SELECT summary FROM matches WHERE (rated_at, id) > (?, ?) AND club IS coalesce(?, club)"
    board, changes = (match.game, match.against), {}
    since = [
        person.identity
        for later in db.decode(Summary, db.rows(sql, match.rated_at, match.id, match.club))
        for _, person in later.people()
        if (later.game, later.against) == board and later.rates(person)
    ]
    for _, person in match.people():
        tally = _stored(db, (match.club or ALL_MATCHES, *board, person.identity))
        trend = (FIRST_RATING, *tally.trend) if tally.played <= TREND_LENGTH else tally.trend
        after = len(trend) - 1 - since.count(person.identity)
        if match.rates(person) and after > 0:
            changes[person.identity] = trend[after - 1], trend[after]
    return changes


def _stored(db: Database, key: TallyKey) -> Tally:
    sql = "SELECT tally FROM standings WHERE (club, game, against, identity) = (?, ?, ?, ?)"
    rows = db.rows(sql, *key)
    return db.decode(Tally, rows)[0] if rows else _NEWCOMER


def _rate(match: Summary, before: Mapping[bytes | None, Tally]) -> Iterator[tuple[Finisher, Tally]]:
    """The new tally of each person for whom the match counts."""
    seats = [before.get(player.identity, _NEWCOMER) for player in match.players]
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
