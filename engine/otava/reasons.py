"""What can be said for one move of Otava against another, in a good player's order."""

from collections.abc import Iterator
from dataclasses import dataclass

from engine.coach import Reason, fewer_points
from engine.messages import Text, npmsg, pmsg
from engine.moves import Move
from engine.otava.bots.knowledge import cards_of, worth
from engine.otava.bots.normal import links, top_after
from engine.otava.cards import RANKS, name_card
from engine.otava.cardset import (
    CARD,
    DECK,
    CardSet,
    any_suit,
    as_set,
    down,
    each,
    ranks,
    touching,
    up,
)
from engine.otava.search import followers, way_out
from engine.otava.view import OtavaView
from engine.teller import Teller

_SURELY_SEARCHED = 10
"""In a hand of up to this many cards, the search for a way out misses none."""
_MANY_POINTS = 10


@dataclass
class OtavaContrast:
    """Each method gives a claim that holds after `chosen` and not after `rival`, or None."""

    view: OtavaView
    chosen: Move
    rival: Move
    teller: Teller

    def __post_init__(self) -> None:
        self._hand = as_set(self.view.hand)
        self._ours = self._hand ^ as_set(self.chosen.cards)
        self._theirs = self._hand ^ as_set(self.rival.cards)
        self._kept, self._shed = self._ours & ~self._theirs, self._theirs & ~self._ours

    def reason(self) -> Reason | None:
        return next((Reason("shape", text, self.rival) for text in self._claims() if text), None)

    def _claims(self) -> Iterator[Text | None]:
        yield self._way_out()
        yield self._run()
        yield self._stray()
        yield self._ranks()
        yield self._group()
        if self.chosen.cards:
            yield self._spare()
            yield self._starving()
            saved = worth(self._theirs) - worth(self._ours)
            yield fewer_points(saved) if saved >= _MANY_POINTS else None
            yield self._size()

    def _way_out(self) -> Text | None:
        view, moves = self.view, (self.chosen, self.rival)
        if not all(view.drew or (move.cards and view.options["quick"]) for move in moves):
            return None  # A card is still to be drawn.
        if self._theirs.bit_count() > _SURELY_SEARCHED:
            return None
        ours, theirs = (
            way_out(cards_of(self._hand ^ as_set(move.cards)), top_after(view, move))
            for move in moves
        )
        if ours and self._theirs and not theirs:
            return pmsg("hint", "you go out next turn if the pile stays as you leave it")
        return None

    def _run(self) -> Text | None:
        if links(self._ours) <= links(self._theirs):
            return None
        run = max((_run_through(card, self._ours) for card in each(self._kept)), key=len)
        cards = self.teller.cards(CARD[card] for card in run)
        return pmsg("hint", "keeps your run {cards} whole", cards=cards)

    def _stray(self) -> Text | None:
        ours, theirs = _strays(self._ours), _strays(self._theirs)
        if ours.bit_count() >= theirs.bit_count():
            return None
        if shed := self._shed & _strays(self._hand):
            card = _one_of(shed)
            return pmsg("hint", "sheds the {card}, which is in no group or run in suit", card=card)
        if stranded := theirs & self._ours & ~ours:
            card = _one_of(stranded)
            return pmsg("hint", "does not leave the {card} on its own", card=card)
        return None

    def _ranks(self) -> Text | None:
        held = ranks(self._ours).bit_count()
        if held <= ranks(self._theirs).bit_count():
            return None
        card = _one_of(self._kept & ~any_suit(self._theirs))
        return pmsg(
            "hint",
            "keeps the {card}, so that you hold {held} of the {ranks} ranks",
            card=card,
            held=held,
            ranks=len(RANKS),
        )

    def _group(self) -> Text | None:
        groups = [cards_of(any_suit(card) & self._ours) for card in each(self._kept)]
        if len(group := max(groups, key=len, default=[])) < 2 or self._shed:
            return None
        return pmsg("hint", "keeps your group {cards} whole", cards=self.teller.cards(group))

    def _spare(self) -> Text | None:
        if (spare := self._shed & any_suit(self._ours)) and not self._kept & any_suit(self._theirs):
            return pmsg(
                "hint", "sheds the {card}, of a rank that you still hold", card=_one_of(spare)
            )
        return None

    def _starving(self) -> Text | None:
        unseen = DECK & ~self._hand & ~as_set(self.view.pile)
        ours, theirs = (
            (followers(top_after(self.view, move)) & unseen).bit_count()
            for move in (self.chosen, self.rival)
        )
        if ours >= theirs:
            return None
        return pmsg("hint", "fewer unseen cards fit on the pile that it leaves")

    def _size(self) -> Text | None:
        view, left = self.view, self._ours.bit_count()
        if left >= self._theirs.bit_count() or not (view.drew or view.options["quick"]):
            return None
        return npmsg(
            "hint", "gets your hand down to a card", "gets your hand down to {count} cards", left
        )


def _strays(hand: CardSet) -> CardSet:
    return hand & ~touching(hand)[0]


def _one_of(cards: CardSet) -> Text:
    return name_card(cards_of(cards)[0])


def _run_through(card: CardSet, hand: CardSet) -> list[CardSet]:
    """The run in suit that a card is part of, from its lowest card."""
    run = [card]
    while (below := down(run[0]) & hand) and below not in run:
        run.insert(0, below)
    while (above := up(run[-1]) & hand) and above not in run:
        run.append(above)
    return run
