"""What a game provides so that its hints have reasons and its matches can be reviewed."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from random import Random
from typing import Generic, TypeVar

from engine.messages import Series, Text, npmsg, pmsg
from engine.moves import Move
from engine.round import Round
from engine.teller import Teller
from engine.view import View

V = TypeVar("V", bound=View)

RIVALS = 3
"""A hint's reason comes from comparing it with this many of the next best moves."""
_CLAUSES = 2


class GameCoach(ABC, Generic[V]):
    @abstractmethod
    def ranked(self, view: V, chance: Random) -> list[Move]:
        """The expert's move, and after it the others that its network weighed."""

    @abstractmethod
    def reason(
        self, view: V, move: Move, rivals: Sequence[Move], teller: Teller, chance: Random
    ) -> Text:
        """Why the expert prefers its move to these, in lower case with no full stop."""

    def gathers(self, move: Move) -> bool:
        """Whether the expert makes this move, in place of a play, to enlarge its hand."""
        return False

    @abstractmethod
    def imagine(self, view: V, chance: Random) -> Round:
        """A round with the hidden cards dealt at random, in a way that fits this view."""

    @abstractmethod
    def prospect(self, view: V, chance: Random) -> float | None:
        """The chance that the seat on turn wins the round; None if it cannot yet be rated."""


class Contrast(ABC):
    """A comparison of the chosen move with a rival.

    A subclass has a method for each aspect that can be put into words, named `_aspect`. It returns
    a reason that is true of these two moves, or None.
    """

    @abstractmethod
    def deciding(self) -> list[str]:
        """The aspects for which the network prefers the chosen move, strongest first."""

    def clause(self, aspect: str) -> Text | None:
        say = getattr(self, f"_{aspect}", None)
        return say() if say else None


def reasons(contrasts: Iterable[Contrast]) -> Text:
    """The strongest reason against each rival in turn, until there are two."""
    said: dict[str, Text] = {}
    for contrast in contrasts:
        for aspect in contrast.deciding():
            if clause := contrast.clause(aspect):
                if clause not in said.values():
                    said.setdefault(aspect, clause)
                break
        if len(said) == _CLAUSES:
            break
    return side_by_side(*said.values()) or pmsg(
        "hint", "it comes out ahead on several small counts"
    )


def side_by_side(*clauses: Text) -> Text:
    """Reasons that each stand alone."""
    return Series(clauses, pmsg("between the reasons for a move", "; "))


def fewer_points(saved: int) -> Text | None:
    if saved <= 1:
        return None
    return npmsg(
        "hint",
        "leaves {count} fewer point in your hand",
        "leaves {count} fewer points in your hand",
        saved,
    )
