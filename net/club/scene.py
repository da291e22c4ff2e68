"""What a front end shows of the table's club."""

from enum import StrEnum, auto

from msgspec import Struct

from net.protocol.chairs import Person


class Membership(StrEnum):
    UNKNOWN = auto()
    """The host has yet to answer."""
    INVITED = auto()
    """The player has never been asked whether to join."""
    APPLIED = auto()
    MEMBER = auto()
    OUTSIDE = auto()
    """They declined, left or were turned down, and may still ask to join."""
    EXCLUDED = auto()
    """The seat runs on the host's machine, or the host could not prove that it is a member."""


class ClubScene(Struct, frozen=True):
    name: str
    membership: Membership
    applicants: tuple[Person, ...] = ()
    """Those whom this player may admit."""
    fetched: int = 0
    wanted: int = 0
    """How many matches this machine has gained at this table, and will have when it is done."""
    busy: bool = False
    """Records are still to move, either way."""
    activity: int = 0
    """Grows while records move, so that a new scene shows the exchange to be alive."""
