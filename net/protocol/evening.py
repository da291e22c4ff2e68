"""An evening: the matches of one table, and how everyone has done in them.

The host counts it, sends it with each status and stores it with the table. An heir takes it from
the last status.
"""

from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import force_setattr, replace

from net import limits
from net.log.codec import Bytes32, Count
from net.protocol.chairs import ShortText
from net.text import fit_name

_Label = Annotated[str, Meta(max_length=40)]
_Rating = Annotated[float, Meta(ge=-1e6, le=1e6)]


class Tallied(Struct, frozen=True):
    """How one player has done over the evening."""

    name: ShortText
    identity: Bytes32 | None
    """None for a bot."""
    wins: Count
    played: Count
    points: Count = 0

    def __post_init__(self) -> None:
        force_setattr(self, "name", fit_name(self.name))


class Placing(Struct, frozen=True):
    """What one seat had from the latest match."""

    place: Annotated[int, Meta(ge=1, le=limits.SEATS)]
    points: Count
    rating: tuple[_Rating, _Rating] | None = None
    """On the host's leaderboard, before and after, if the match counted for this player."""


class Honour(Struct, frozen=True):
    """Who holds one of the games' awards so far."""

    award: _Label
    name: ShortText
    identity: Bytes32 | None
    size: Count
    match: Count
    """From 1."""

    def __post_init__(self) -> None:
        force_setattr(self, "name", fit_name(self.name))


class Evening(Struct, frozen=True):
    length: Annotated[int, Meta(ge=1, le=limits.MATCHES)] | None = None
    """In matches. With None the table just plays on, and has no winner."""
    played: Count = 0
    first: _Label = ""
    latest: _Label = ""
    """The ids of those two matches, as in the history."""
    games: Annotated[tuple[_Label, ...], Meta(max_length=limits.MATCHES)] = ()
    """Each game that has been played, once."""
    tally: Annotated[tuple[Tallied, ...], Meta(max_length=limits.TALLIED)] = ()
    """The best is first."""
    placings: Annotated[tuple[Placing, ...], Meta(max_length=limits.SEATS)] = ()
    """By seat."""
    honours: Annotated[tuple[Honour, ...], Meta(max_length=limits.AWARDS)] = ()

    @property
    def over(self) -> bool:
        return self.length is not None and self.played >= self.length

    @property
    def unfinished(self) -> bool:
        """Whether it has both results and matches to come."""
        return self.length is not None and 0 < self.played < self.length

    def for_next_match(self, matches: int | None) -> "Evening":
        """The evening that the next match belongs to, at a table that is set to so many."""
        if self.over or (matches and not self.length):
            return Evening(matches)
        return replace(self, length=matches and max(matches, self.played + 1))
