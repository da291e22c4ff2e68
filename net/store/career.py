"""One person's record in one game: their matches, their form, and how they fare against others."""

from collections import Counter, defaultdict

from msgspec import Struct

from net.store.database import Database
from net.store.history import matches_of
from net.store.leaderboard import EVERYTHING, Scope, names
from net.store.summary import Summary

FORM_LENGTH = 10


class HeadToHead(Struct, frozen=True):
    """How often a person finished ahead of one other, in matches that were rated for both."""

    name: str
    ahead: int
    level: int
    behind: int


class Career(Struct, frozen=True):
    matches: dict[int, Summary]
    """By their numbers in the history, newest first."""
    form: tuple[bool, ...]
    """Whether each of the last few rated matches was won, oldest first."""
    rivals: tuple[HeadToHead, ...]
    """The most often met first."""


def career(
    db: Database, identity: bytes, game: str, against: str, scope: Scope = EVERYTHING
) -> Career:
    """The record behind one row of one board."""
    matches = {
        number: match
        for number, match in matches_of(db, identity).items()
        if (match.game, match.against) == (game, against) and scope.covers(match)
    }
    wins: list[bool] = []
    meetings: dict[bytes, Counter[int]] = defaultdict(Counter)
    for match in matches.values():
        me = next(person for _, person in match.people() if person.identity == identity)
        if not match.rates(me):
            continue
        wins.append(me.won and not me.forfeit)
        for _, other in match.people():
            if other.identity and other.side != me.side and match.rates(other):
                mine, theirs = match.result_of(me), match.result_of(other)
                meetings[other.identity][(mine > theirs) - (mine < theirs)] += 1
    name_of = names(db)
    rivals = (
        HeadToHead(name_of.get(other, "?"), met[1], met[0], met[-1])
        for other, met in sorted(meetings.items(), key=lambda each: -each[1].total())
    )
    return Career(matches, tuple(reversed(wins[:FORM_LENGTH])), tuple(rivals))
