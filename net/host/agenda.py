"""What a referee plans, and what it asks of the table."""

from collections.abc import Callable

from msgspec import Struct

from net.host.peers import Note
from net.log.entries import Player
from net.protocol.messages import ClockKind


class RequestMove(Struct, frozen=True):
    """Ask a seat's own program to move for it."""

    seat: int


class Dismiss(Struct, frozen=True):
    """Hang up on a seat that is connected, yet did not do its part."""

    seat: int


class SeatTaken(Struct, frozen=True):
    """A watcher has sat down in mid-match."""

    seat: int


Instruction = Note | RequestMove | Dismiss | SeatTaken

SeatRequest = tuple[Player, int | None]
"""A watcher who is to sit down at the next deal: in this seat, or in any that is free."""


class Deadline(Struct, frozen=True):
    """A moment on the agenda. With a `kind`, everyone is shown a countdown to it."""

    ends: float
    kind: ClockKind | None = None
    seats: tuple[int, ...] = ()


AgendaItem = tuple[Deadline, Callable[[], list[Instruction]] | None]
"""A moment, and what to do then. With nothing to do, the table only updates its status."""
