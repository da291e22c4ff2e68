"""A reason in words for each aspect by which Otava's network can prefer one move to another."""

from collections.abc import Sequence
from dataclasses import dataclass

from engine.coach import Contrast, fewer_points
from engine.messages import Text, msg, npmsg, pmsg
from engine.moves import Move
from engine.otava.bots.expert import NETWORK
from engine.otava.bots.features import features
from engine.otava.bots.knowledge import OtavaKnowledge, cards_of, worth
from engine.otava.bots.normal import gaps, links, top_after
from engine.otava.cards import RANKS
from engine.otava.cardset import CardSet, any_suit, as_set, down, ranks, touching, up
from engine.otava.search import followers
from engine.teller import Teller, cards_in_words

_NAMED = 3
"""More cards than this are counted, not named."""


@dataclass
class OtavaContrast(Contrast):
    known: OtavaKnowledge
    chosen: Move
    rival: Move
    teller: Teller

    def __post_init__(self) -> None:
        self._ours = self.known.hand ^ as_set(self.chosen.cards)
        self._theirs = self.known.hand ^ as_set(self.rival.cards)
        self._kept, self._shed = self._ours & ~self._theirs, self._theirs & ~self._ours
        self._features = features(self.known, self.chosen), features(self.known, self.rival)

    def deciding(self) -> list[str]:
        return NETWORK.deciding(*self._features)

    def _name(self, cards: CardSet) -> Text:
        if cards.bit_count() > _NAMED:
            return cards_in_words(cards.bit_count())
        return msg("the {cards}", cards=self.teller.cards(cards_of(cards)))

    def _both(self, aspect: str) -> tuple[Sequence[float], Sequence[float]]:
        return self._features[0][aspect], self._features[1][aspect]

    def _ranks(self) -> Text | None:
        held = ranks(self._ours).bit_count()
        if held > ranks(self._theirs).bit_count():
            sole = self._kept & ~any_suit(self._theirs)
            return pmsg(
                "hint",
                "keeps {cards}, so that you hold {held} of the {ranks} ranks",
                cards=self._name(sole),
                held=held,
                ranks=len(RANKS),
            )
        if gaps(self._ours) < gaps(self._theirs):
            return pmsg("hint", "leaves fewer gaps between your ranks")
        return None

    def _links(self) -> Text | None:
        if links(self._ours) > links(self._theirs):
            run = self._kept & (up(self._ours) | down(self._ours))
            return pmsg("hint", "keeps {cards} in a run in suit", cards=self._name(run))
        if self._shed and links(self._ours) == links(self._theirs):
            return pmsg(
                "hint", "sheds {cards} and breaks no run in suit", cards=self._name(self._shed)
            )
        return None

    def _strays(self) -> Text | None:
        if strays := self._shed & ~touching(self.known.hand)[0]:
            return pmsg(
                "hint",
                "gets rid of {cards}, which none of your other cards joins",
                cards=self._name(strays),
            )
        ours, theirs = (hand & ~touching(hand)[0] for hand in (self._ours, self._theirs))
        if stranded := theirs & ~ours:
            return pmsg("hint", "does not strand {cards}", cards=self._name(stranded))
        return None

    def _groups(self) -> Text | None:
        if spare := self._shed & any_suit(self._ours):
            return pmsg(
                "hint", "sheds {cards}, of a rank that you still hold", cards=self._name(spare)
            )
        if paired := self._kept & any_suit(self._theirs):
            return pmsg("hint", "keeps {cards} in a group", cards=self._name(paired))
        return None

    def _outs(self) -> Text | None:
        (tops, now, here, anywhere), theirs = self._both("outs")
        if now > theirs[1]:
            return pmsg("hint", "you go out next turn if the pile stays as you leave it")
        if here > theirs[2]:
            return pmsg(
                "hint", "a good draw lets you out next turn, if the pile stays as you leave it"
            )
        if tops > theirs[0] or anywhere > theirs[3]:
            return pmsg("hint", "leaves a hand that can go out from more piles")
        return None

    def _top(self) -> Text | None:
        ours, theirs = self._both("top")
        return (
            pmsg("hint", "leaves a top card that you can follow") if ours[0] > theirs[0] else None
        )

    def _draws(self) -> Text | None:
        ours, theirs = self._both("draws")
        return (
            pmsg("hint", "more of the cards still to come will join your hand")
            if ours[0] > theirs[0]
            else None
        )

    def _denial(self) -> Text | None:
        if denied := self._kept & self.known.wanted:
            name = self.teller.names[self.known.largest]
            return pmsg(
                "hint",
                "keeps {cards} from {name}, who has most cards",
                cards=self._name(denied),
                name=name,
            )
        return None

    def _danger(self) -> Text | None:
        ours, theirs = self._both("danger")
        name = self.teller.names[self.known.others[0]]
        return (
            pmsg("hint", "makes it less likely that {name} goes out", name=name)
            if ours[0] < theirs[0]
            else None
        )

    def _starving(self) -> Text | None:
        known = self.known
        ours, theirs = (followers(top_after(known.view, m)) for m in (self.chosen, self.rival))
        for seat in (known.others[0], known.largest):
            if known.lacks(seat, ours) > known.lacks(seat, theirs):
                return pmsg(
                    "hint",
                    "leaves a top card that {name} is less likely to follow",
                    name=self.teller.names[seat],
                )
        return None

    def _size(self) -> Text | None:
        ours, theirs = self._ours.bit_count(), self._theirs.bit_count()
        if ours < theirs:
            return npmsg(
                "hint",
                "gets your hand down to a card",
                "gets your hand down to {count} cards",
                ours,
            )
        return (
            pmsg("hint", "a large hand can start from almost any card") if ours > theirs else None
        )

    def _points(self) -> Text | None:
        saved = worth(self._theirs) - worth(self._ours)
        return fewer_points(saved)
