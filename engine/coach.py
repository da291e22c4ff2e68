"""What a game provides so that its hints have reasons and its matches can be reviewed.

A reason is a claim about the position that holds for one move and not for the move that it is set
against. The expert chooses the move, but has no say in the reason, which is true on any weights.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from random import Random
from typing import Generic, NamedTuple, TypeVar

from engine.messages import Series, Text, npmsg, pmsg
from engine.moves import Move
from engine.round import Round
from engine.teller import Teller
from engine.view import View

V = TypeVar("V", bound=View)

LEAST_LOSS = 0.01
"""A move that costs less of the chance to win the round is no mistake."""
ABOUT_EQUAL = 0.03
"""Two moves are about equal if the expert's chances after them are no further apart."""
_RIVALS = 3
_NO_REASON = "judgement"


class Reason(NamedTuple):
    kind: str
    """What it is about. The review groups mistakes by this."""
    text: Text
    """In lower case with no full stop, to follow the move: `keeps your Shield`."""
    against: Move | None = None
    """The move of which it is not true. None if there is no other move."""


class Critique(NamedTuple):
    """What was wrong with a move."""

    kind: str
    better: Move
    loss: float
    """The estimated fall in the chance of winning the round."""
    reason: Text


class GameCoach(ABC, Generic[V]):
    @abstractmethod
    def ranked(self, view: V, chance: Random) -> list[Move]:
        """The move to advise, and after it the others that are worth weighing."""

    @abstractmethod
    def reasons(self, view: V, move: Move, rivals: Sequence[Move], teller: Teller) -> list[Reason]:
        """Why a move is better than these, which come best first. The list is never empty."""

    @abstractmethod
    def contrast(self, view: V, move: Move, rival: Move, teller: Teller) -> Reason | None:
        """The first thing that a good player would say for a move, and could not for its rival."""

    @abstractmethod
    def rating(self, view: V, move: Move) -> float:
        """The chance of the round after this move, at a glance."""

    @abstractmethod
    def loss(self, view: V, better: Move, played: Move, chance: Random) -> float:
        """How much less chance of the round the played move has; 0 unless it is clearly less."""

    @abstractmethod
    def restore(self, round_: Round, view: V) -> None:
        """Give a round that was set up from a position all else that this view of it holds."""

    @abstractmethod
    def judge(self, view: V, played: Move, teller: Teller, chance: Random) -> Critique | None:
        """What was wrong with this move, if anything clearly was."""

    def advice(self, view: V, kind: str, teller: Teller) -> Text:
        """Whole sentences on how to avoid this kind of mistake, where its reason is not enough."""
        return ""

    def _compare(
        self, view: V, better: Move, played: Move, teller: Teller, chance: Random
    ) -> Critique | None:
        """A loss for which there is no reason to give would teach nothing, and is passed over."""
        if better == played:
            return None
        reasons = self.reasons(view, better, [played], teller)
        if reasons[0].kind == _NO_REASON:
            return None
        if (loss := self.loss(view, better, played, chance)) < LEAST_LOSS:
            return None
        return Critique(reasons[0].kind, better, loss, in_words(reasons))

    def _against(self, view: V, move: Move, rivals: Sequence[Move], teller: Teller) -> list[Reason]:
        """A reason against the nearest rival that gives one. If that is not the first, say so."""
        found = (self.contrast(view, move, rival, teller) for rival in rivals[:_RIVALS])
        reason = next(filter(None, found), None)
        if reason and reason.against == rivals[0]:
            return [reason]
        if abs(self.rating(view, move) - self.rating(view, rivals[0])) <= ABOUT_EQUAL:
            close = Reason(_NO_REASON, _about_equal(move, rivals[0], teller), rivals[0])
        else:
            text = pmsg("hint", "the expert prefers it, though no one reason stands out")
            close = Reason(_NO_REASON, text, rivals[0])
        return [reason, close] if reason else [close]


def _about_equal(move: Move, rival: Move, teller: Teller) -> Text:
    if rival.colour and rival.cards == move.cards:
        return pmsg("hint", "{colour} is about as good", colour=teller.colours[rival.colour])
    if rival.cards and rival.cards != move.cards:
        return pmsg("hint", "playing {cards} is about as good", cards=teller.cards(rival.cards))
    return pmsg("hint", "the best moves are about equal")


def in_words(reasons: Iterable[Reason]) -> Text:
    texts = dict.fromkeys(reason.text for reason in reasons)
    return Series(texts, pmsg("between the reasons for a move", "; "))


def fewer_points(saved: int) -> Text | None:
    if saved <= 1:
        return None
    return npmsg(
        "hint",
        "leaves {count} fewer point in your hand",
        "leaves {count} fewer points in your hand",
        saved,
    )
