"""Words for each aspect by which Otava's network can prefer one move to another."""

from collections.abc import Sequence
from dataclasses import dataclass

from engine.coach.base import Contrast
from engine.moves import Move
from engine.otava.bots.expert import NETWORK
from engine.otava.bots.features import features
from engine.otava.bots.normal import gaps, links, top_after
from engine.otava.bots.sight import Sight, cards_of, worth
from engine.otava.cards import RANKS
from engine.otava.cardset import CardSet, any_suit, as_set, down, ranks, touching, up
from engine.otava.search import followers
from engine.teller import Teller, cards_in_words

_NAMED = 3
"""More cards than this are counted, not named."""


@dataclass
class OtavaContrast(Contrast):
    sight: Sight
    chosen: Move
    rival: Move
    teller: Teller

    def __post_init__(self) -> None:
        self._ours = self.sight.hand ^ as_set(self.chosen.cards)
        self._theirs = self.sight.hand ^ as_set(self.rival.cards)
        self._kept, self._shed = self._ours & ~self._theirs, self._theirs & ~self._ours
        self._features = features(self.sight, self.chosen), features(self.sight, self.rival)

    def deciding(self) -> list[str]:
        return NETWORK.deciding(*self._features)

    def _name(self, cards: CardSet) -> str:
        if cards.bit_count() > _NAMED:
            return str(cards_in_words(cards.bit_count()))
        return f"the {self.teller.cards(cards_of(cards))}"

    def _both(self, aspect: str) -> tuple[Sequence[float], Sequence[float]]:
        return self._features[0][aspect], self._features[1][aspect]

    def _ranks(self) -> str | None:
        held = ranks(self._ours).bit_count()
        if held > ranks(self._theirs).bit_count():
            sole = self._kept & ~any_suit(self._theirs)
            return f"keeps {self._name(sole)}, so that you hold {held} of the {len(RANKS)} ranks"
        if gaps(self._ours) < gaps(self._theirs):
            return "leaves fewer gaps between your ranks"
        return None

    def _links(self) -> str | None:
        if links(self._ours) > links(self._theirs):
            run = self._kept & (up(self._ours) | down(self._ours))
            return f"keeps {self._name(run)} in a run in suit"
        if self._shed and links(self._ours) == links(self._theirs):
            return f"sheds {self._name(self._shed)} and breaks no run in suit"
        return None

    def _strays(self) -> str | None:
        if strays := self._shed & ~touching(self.sight.hand)[0]:
            return f"gets rid of {self._name(strays)}, which none of your other cards joins"
        ours, theirs = (hand & ~touching(hand)[0] for hand in (self._ours, self._theirs))
        if stranded := theirs & ~ours:
            return f"does not strand {self._name(stranded)}"
        return None

    def _groups(self) -> str | None:
        if spare := self._shed & any_suit(self._ours):
            return f"sheds {self._name(spare)}, of a rank that you still hold"
        if paired := self._kept & any_suit(self._theirs):
            return f"keeps {self._name(paired)} in a group"
        return None

    def _outs(self) -> str | None:
        (tops, now, here, anywhere), theirs = self._both("outs")
        if now > theirs[1]:
            return "you go out next turn if the pile stays as you leave it"
        if here > theirs[2]:
            return "a good draw lets you out next turn, if the pile stays as you leave it"
        if tops > theirs[0] or anywhere > theirs[3]:
            return "leaves a hand that can go out from more piles"
        return None

    def _top(self) -> str | None:
        ours, theirs = self._both("top")
        return "leaves a top card that you can follow" if ours[0] > theirs[0] else None

    def _draws(self) -> str | None:
        ours, theirs = self._both("draws")
        return (
            "more of the cards still to come will join your hand" if ours[0] > theirs[0] else None
        )

    def _denial(self) -> str | None:
        if denied := self._kept & self.sight.wanted:
            name = self.teller.whom(self.sight.largest)
            return f"keeps {self._name(denied)} from {name}, who has most cards"
        return None

    def _danger(self) -> str | None:
        ours, theirs = self._both("danger")
        name = self.teller.whom(self.sight.others[0])
        return f"makes it less likely that {name} goes out" if ours[0] < theirs[0] else None

    def _starving(self) -> str | None:
        sight = self.sight
        ours, theirs = (followers(top_after(sight.view, m)) for m in (self.chosen, self.rival))
        for seat in (sight.others[0], sight.largest):
            if sight.lacks(seat, ours) > sight.lacks(seat, theirs):
                return f"leaves a top card that {self.teller.whom(seat)} is less likely to follow"
        return None

    def _size(self) -> str | None:
        ours, theirs = self._ours.bit_count(), self._theirs.bit_count()
        if ours < theirs:
            return f"gets your hand down to {cards_in_words(ours)}"
        return "a large hand can start from almost any card" if ours > theirs else None

    def _points(self) -> str | None:
        saved = worth(self._theirs) - worth(self._ours)
        return f"leaves {saved} fewer points in your hand" if saved > 1 else None
