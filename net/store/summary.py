"""What the history and the leaderboard know of a match, without its record."""

from collections.abc import Iterator
from typing import Literal

from msgspec import Struct, field

from engine.match import Rules
from net.replica.conduct import Unrated


class Finisher(Struct, frozen=True):
    name: str = field(name="name")
    identity: bytes | None = field(name="identity")
    """None for a bot."""
    score: int = field(name="score")
    won: bool = field(name="won")
    side: int = field(name="side")
    """Partners share a side."""
    unrated: Unrated | None = field(name="unrated", default=None)
    forfeit: bool = field(name="forfeit", default=False)
    """They were gone at the end, so they are rated as last, however their seat did."""
    hinted: bool = field(name="hinted", default=False)


class Succession(Struct, frozen=True):
    """A change of host, by name."""

    round: int = field(name="round")
    old: str = field(name="old")
    new: str = field(name="new")
    lost: bool = field(name="lost")
    """Or else the table was handed over."""


class Summary(Struct, frozen=True):
    id: str = field(name="id")
    """Twelve hex digits, in lower case."""
    game: str = field(name="game")
    finished: float = field(name="finished")
    """Unix time, by this machine's clock. The history is in this order."""
    players: tuple[Finisher, ...] = field(name="players")
    rounds: int = field(name="rounds")
    audit: Literal["ok", "failed", "unverified"] = field(name="audit")
    sealed: bool = field(name="sealed")
    rules: Rules | None = field(name="rules", default=None)
    """In full. None if a match of format 1 has a record that cannot be read."""
    hosts: tuple[Succession, ...] = field(name="hosts", default=())
    logged: float | None = field(name="logged", default=None)
    """The time in the log, if it has one."""
    flaw: Unrated | None = field(name="flaw", default=None)
    """Why the match is not clean."""
    term: int = field(name="term", default=0)
    final: bool = field(name="final", default=True)
    """Or else the host finished without a voter, whose side's ending may replace this one."""
    earlier: tuple[tuple[int, Finisher], ...] = field(name="earlier", default=())
    """The people whose seats were taken over, each after that seat."""
    club: bytes | None = field(name="club", default=None)
    """The id of the club at whose table it was played."""

    @property
    def rated_at(self) -> float:
        """Ratings are in this order, which is the same on every machine that has the record."""
        return self.finished if self.logged is None else self.logged

    @property
    def abandoned(self) -> bool:
        return self.flaw is Unrated.ABANDONED

    @property
    def against(self) -> Literal["people", "bots"]:
        """Which of its game's two boards it belongs on."""
        return "people" if len({seat for seat, _ in self.people()}) > 1 else "bots"

    def people(self) -> Iterator[tuple[int, Finisher]]:
        """Everyone who sat in it, each once, with their seat."""
        everyone = (*enumerate(self.players), *self.earlier)
        return ((seat, player) for seat, player in everyone if player.identity)

    def rates(self, player: Finisher) -> bool:
        return player.identity is not None and not player.unrated

    def result_of(self, player: Finisher) -> tuple[int, int]:
        """The greater result finished ahead."""
        if player.forfeit:
            return -1, 0
        return max((each.won, each.score) for each in self.players if each.side == player.side)
