"""Whether a match is clean, and whom its log names if it is not. Ratings rest on this alone.

A match is *clean* when every audit is ok, every person took part in every shuffle from when they
sat down unless they had signed that they left, no deal was given up after anyone could know one of
its cards, and no key has held two seats. Nobody gains from any other match, so there is no need to
decide who cheated, nor to know which seat is the host's.

The log cannot tell a part that was never sent from one that the host dropped, so it names both.
"""

from collections.abc import Iterable
from enum import StrEnum

from msgspec import Struct


class Unrated(StrEnum):
    """Why a match does not count for someone. The values are stored, and are in `--json`.

    The first six are the flaws that keep a match from being clean.
    """

    AUDIT = "audit"
    WITHHELD = "withheld"
    """A round's secret never came, so its audit could not be made."""
    LEFT_OUT = "left-out"
    VOID = "void"
    HOST_LOST = "host-lost"
    """Voters can elect a host on an earlier log, so any election may have given up a deal."""
    TWO_SEATS = "two-seats"
    LATE = "late"
    """They sat down when half of the rounds, or more, had been played."""
    ABANDONED = "abandoned"
    """The host ended the match before it was over."""
    # Earlier releases stored these two. They remain only where the record cannot be run again.
    ABSENT = "absent"
    HOST_WITHHELD = "host-withheld"


class Conduct(Struct):
    flaw: Unrated | None = None
    """The first, or None while the match is clean."""
    named: set[bytes] = set()
    """The keys whose loss counts even if the match is not clean."""
    left: set[bytes] = set()
    """The people who have left, and have signed nothing since."""
    signers: set[bytes] = set()
    """The people who signed an entry. A host can put any key into a roster."""
    absent: set[bytes] = set()
    """The people whom the host has played for or dealt without, since they last signed."""

    def note(self, flaw: Unrated | None, named: Iterable[bytes | None]) -> None:
        self.flaw = self.flaw or flaw
        self.named.update(filter(None, named))

    def note_signature(self, identity: bytes, leaving: bool) -> None:
        self.signers.add(identity)
        self.absent.discard(identity)
        if leaving:
            self.left.add(identity)
        else:
            self.left.discard(identity)
