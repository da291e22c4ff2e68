"""What a log says happened: each round's result, the void deals, and each player's part."""

from typing import Literal

from msgspec import Struct

from engine.awards import Highlight
from engine.messages import Phrase
from engine.moves import Card
from engine.round import RoundScore
from net.log.entries import Player

Verdict = Literal["ok", "failed", "unverified"]


class Result(Struct, frozen=True):
    """How a round ended."""

    winners: tuple[int, ...]
    points: int
    scores: tuple[int, ...]
    """The totals after this round."""
    hands: tuple[tuple[Card, ...], ...]
    """The cards left over, as far as they are known."""
    audit: Verdict
    remark: Phrase | None = None
    """Unless the audit is ok: the step and the seat at fault, or whose secret never came."""
    named: tuple[int, ...] = ()
    """The seats, or `HOST`, that the log names for a false claim or a missing secret."""
    left_out: tuple[int, ...] = ()
    """The people's seats that had no part in the shuffle."""
    standings: tuple[RoundScore, ...] = ()
    """By seat: the points gained, the place, and the cards that were counted."""
    held: tuple[int, ...] = ()
    """By seat, how many cards were left."""
    highlights: tuple[Highlight, ...] = ()


class Voided(Struct, frozen=True):
    """A deal that was given up, and the seats named for it."""

    round: int
    late: tuple[int, ...]
    host_lost: bool = False
    """Its secret went with a host that was voted out. `late` is that host's seat, if it had one."""


class Stint(Struct):
    """One player's time in one seat."""

    seat: int
    player: Player
    first_round: int
    answered: int = 0
    """The latest step that the player has answered, or else the one at which they sat down."""
    signed: int = 0
    """Moves that the player's own key signed."""
    played_for: int = 0
    """Moves that the host made for the seat."""
    hints: int = 0
    """Moves that the player's program marked as made after a hint."""
    left_out: tuple[int, ...] = ()
    """The rounds that were dealt without the player's part in the shuffle."""
