"""Words for each aspect by which Ocho's network can prefer one move to another."""

from dataclasses import dataclass

from engine.coach.base import Contrast
from engine.ocho.bots.expert import NETWORK
from engine.ocho.bots.features import features
from engine.ocho.bots.house import is_bluff
from engine.ocho.bots.sight import After, Sight
from engine.ocho.cards import (
    ACTIONS,
    BACKFIRING,
    COLOUR,
    COLOURS,
    NUMBER_CARDS,
    SYMBOL,
    WILDS,
    name_card,
    name_symbol,
    value,
)
from engine.teller import Teller, cards_in_words


@dataclass
class OchoContrast(Contrast):
    sight: Sight
    chosen: After
    rival: After
    teller: Teller

    def deciding(self) -> list[str]:
        sight, view = self.sight, self.sight.view
        if is_bluff(view, self.rival.move) and not is_bluff(view, self.chosen.move):
            return ["bluff"]
        # Once hands change places, all else about the hand follows from that.
        if any(each.origin[sight.seat] != sight.seat for each in self._both):
            return ["exchange"]
        return NETWORK.deciding(features(sight, self.chosen), features(sight, self.rival))

    @property
    def _both(self) -> tuple[After, After]:
        return self.chosen, self.rival

    @property
    def _colour(self) -> str:
        return COLOURS[self.chosen.colour]

    @property
    def _kept(self) -> str:
        """The card that the rival lays, if the chosen move keeps it."""
        card = self.rival.move.cards[0] if self.rival.move.cards else ""
        return card if self.chosen.hand.count(card) > self.rival.hand.count(card) else ""

    def _with_count(self, seat: int) -> str:
        return f"{self.teller.whom(seat)}, who has {cards_in_words(self.sight.view.counts[seat])}"

    def _bluff(self) -> str:
        return "keeps your Wild Draw 4, which a challenge would catch as a bluff"

    def _exchange(self) -> str | None:
        seat = self.sight.seat
        if (giver := self.chosen.origin[seat]) != seat:
            return f"takes the hand of {self._with_count(giver)}"
        return f"keeps your hand, and the {SYMBOL[self.rival.top]} for a better moment"

    def _size(self) -> str | None:
        view, cards = self.sight.view, self.chosen.move.cards
        if self.chosen.sizes[self.sight.seat] >= self.rival.sizes[self.sight.seat]:
            return None
        if not self.rival.move.cards:
            return f"saves you taking {view.penalty}" if view.penalty else "sheds a card"
        if self.rival.top in BACKFIRING and len(cards) < 2:
            return f"the {name_card(self.rival.top)} would hit you"
        return f"sheds {len(cards)} cards at once"

    def _wilds(self) -> str | None:
        if self._kept not in WILDS:
            return None
        if all(card in WILDS for card in self.chosen.hand):
            return "leaves you only wilds, which go on any colour"
        return f"keeps your {name_card(self._kept)}"

    def _actions(self) -> str | None:
        if self._kept in ACTIONS | BACKFIRING:
            use = "to answer a penalty" if self._answers(self._kept) else "for later"
            return f"keeps your {name_card(self._kept)} {use}"
        return None

    def _answers(self, card: str) -> bool:
        stacks = self.sight.view.options["stacking"] and SYMBOL[card] in ("+2", "wild+4")
        return stacks or card == "shield"

    def _following(self) -> str | None:
        ours, theirs = ([*map(COLOUR.get, each.hand)].count(each.colour) for each in self._both)
        if ours > theirs:
            return f"leaves you {_count(ours, self._colour)} to follow with"
        symbol = SYMBOL[self.chosen.top]
        if self.chosen.top not in WILDS and symbol in map(SYMBOL.get, self.chosen.hand):
            return f"you keep another {_symbol(self.chosen.top)} to follow with"
        return None

    def _variety(self) -> str | None:
        ours, theirs = ({*map(COLOUR.get, each.hand)} - {None} for each in self._both)
        if kept := ours - theirs:
            return f"keeps a {COLOURS[kept.pop() or '']} card, in case that colour comes up"
        if shed := theirs - ours:
            return f"gets rid of your last {COLOURS[shed.pop() or '']} card"
        if not self._kept or self._kept in WILDS:
            return None
        symbols, theirs_too = ({*map(SYMBOL.get, each.hand)} for each in self._both)
        if len(symbols) > len(theirs_too):
            return f"keeps your only {_symbol(self._kept)}, so that more cards can be followed"
        if len({card for card in self.chosen.hand if SYMBOL[card] == SYMBOL[self._kept]}) > 1:
            return f"keeps a {_symbol(self._kept)} in two colours, to change colour with"
        return None

    def _points(self) -> str | None:
        saved = sum(map(value, self.rival.hand)) - sum(map(value, self.chosen.hand))
        return f"leaves {saved} fewer points in your hand" if saved > 1 else None

    def _finish(self) -> str | None:
        return "keeps a number to go out on" if self._kept in NUMBER_CARDS else None

    def _multiples(self) -> str | None:
        if self._kept in NUMBER_CARDS and len(self.rival.move.cards) == 1:
            together = [*map(SYMBOL.get, self.chosen.hand)].count(SYMBOL[self._kept])
            return f"keeps your {SYMBOL[self._kept]}s together" if together > 1 else None
        return None

    def _scarcity(self) -> str | None:
        share = self.sight.share
        if share[self.chosen.colour] < share[self.rival.colour]:
            other = COLOURS[self.rival.colour]
            return f"fewer {self._colour} cards than {other} are still unseen"
        ours, theirs = (
            sum(self.sight.unseen[c + SYMBOL[each.top]] for c in COLOURS if c != each.colour)
            for each in self._both
        )
        if ours < theirs and self.chosen.top not in (*WILDS, *BACKFIRING):
            return f"fewer unseen cards can change the colour on a {_symbol(self.chosen.top)}"
        return None

    def _penalty(self) -> str | None:
        if self.chosen.penalty > self.rival.penalty:
            return f"sends +{self.chosen.penalty} to {self._with_count(self.chosen.order[0])}"
        if self.rival.penalty and not self.chosen.penalty and self._kept:
            return f"keeps your {name_card(self._kept)} for later"
        return None

    def _xray(self) -> str | None:
        return "shows you a card of each opponent" if self.chosen.move.cards == ("xray",) else None

    def _order(self) -> str | None:
        chosen, rival, view = self.chosen, self.rival, self.sight.view
        if chosen.move.cards and chosen.top in BACKFIRING:
            extra = {seat: chosen.sizes[seat] - view.counts[seat] for seat in self.sight.opponents}
            victim = max(extra, key=lambda seat: extra[seat] / view.counts[seat])
            if extra[victim]:
                verb = "hits" if chosen.top == "booblue" else "may hit"
                return f"{verb} {self._with_count(victim)}"
        mover, other = chosen.order[0], rival.order[0]
        if mover == other:
            return None
        if chosen.penalty:
            return f"sends +{chosen.penalty} to {self._with_count(mover)}"
        if mover == self.sight.seat:
            return "you move again"
        if other not in (view.partner, self.sight.seat) and view.counts[other] < view.counts[mover]:
            return f"keeps the turn from {self._with_count(other)}"
        if mover == view.partner:
            return "gives the turn to your partner"
        ours, theirs = (each.order.index(self.sight.seat) for each in self._both)
        return "your turn comes round sooner" if ours < theirs else None

    def _lacking(self) -> str | None:
        ours, theirs, sight = self.chosen.colour, self.rival.colour, self.sight
        if ours == theirs:
            return None

        def gain(seat: int) -> float:
            more = sight.lacks(seat, ours, True) - sight.lacks(seat, theirs, True)
            named = sight.reading.tells[seat].named == theirs
            return (more + named / 2) / sight.view.counts[seat]

        seat = max(sight.opponents, key=gain)
        tells, name, held = sight.reading.tells[seat], self.teller.whom(seat), sight.seen.get(seat)
        if gain(seat) <= 0:
            return None
        if theirs in map(COLOUR.get, held or ()):
            return f"you have seen that {name} holds {COLOURS[theirs]}"
        if tells.named == theirs:
            return f"{name} named {COLOURS[theirs]}, and so probably holds it"
        if sight.lacks(seat, ours, True) > 1 / 2 and (turn := tells.lacked.get(ours)):
            sure = "has had" if tells.could[ours] == 0 else "has probably had"
            return f"{name} {sure} no {self._colour} since turn {turn}"
        return f"{name} is less likely to hold {self._colour} than {COLOURS[theirs]}"

    def _partner(self) -> str | None:
        partner = self.sight.view.partner
        colours = [COLOUR[card] for card in self.sight.seen.get(partner or 0, ())]
        if (held := colours.count(self.chosen.colour)) > colours.count(self.rival.colour):
            return f"your partner has {_count(held, self._colour)}"
        return None


def _count(number: int, colour: str) -> str:
    return f"a {colour} card" if number == 1 else f"{number} {colour} cards"


def _symbol(card: str) -> str:
    return str(name_symbol(card))
