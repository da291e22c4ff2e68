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
    """They declined or left, and may still ask to join."""
    EXCLUDED = auto()
    """They are a visitor or were not admitted, or the host could not prove its own membership."""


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
