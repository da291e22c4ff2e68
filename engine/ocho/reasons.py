"""A reason in words for each aspect by which Ocho's network can prefer one move to another."""

from dataclasses import dataclass

from engine.coach import Contrast, fewer_points
from engine.messages import Text, npmsg, pmsg
from engine.ocho.bots.expert import NETWORK
from engine.ocho.bots.features import features
from engine.ocho.bots.house_rules import is_bluff
from engine.ocho.bots.knowledge import OchoKnowledge, TableAfter
from engine.ocho.cards import (
    ACTIONS,
    BACKFIRING,
    COLOUR,
    COLOUR_NAMES,
    COLOURS,
    NUMBER_CARDS,
    SYMBOL,
    WILDS,
    name_card,
    name_symbol,
    value,
)
from engine.teller import Teller


@dataclass
class OchoContrast(Contrast):
    known: OchoKnowledge
    chosen: TableAfter
    rival: TableAfter
    teller: Teller

    def deciding(self) -> list[str]:
        known, view = self.known, self.known.view
        if is_bluff(view, self.rival.move) and not is_bluff(view, self.chosen.move):
            return ["bluff"]
        # Once hands change places, all else about the hand follows from that.
        if any(each.origin[known.seat] != known.seat for each in self._both):
            return ["exchange"]
        return NETWORK.deciding(features(known, self.chosen), features(known, self.rival))

    @property
    def _both(self) -> tuple[TableAfter, TableAfter]:
        return self.chosen, self.rival

    @property
    def _colour(self) -> Text:
        return COLOUR_NAMES[self.chosen.colour]

    @property
    def _kept(self) -> str:
        """The card that the rival lays, if the chosen move keeps it."""
        card = self.rival.move.cards[0] if self.rival.move.cards else ""
        return card if self.chosen.hand.count(card) > self.rival.hand.count(card) else ""

    def _player(self, seat: int) -> tuple[str, int]:
        """A seat's name, and how many cards it holds."""
        return self.teller.names[seat], self.known.view.counts[seat]

    def _penalty_sent(self) -> Text:
        name, held = self._player(self.chosen.order[0])
        return npmsg(
            "hint",
            "sends +{penalty} to {name}, who has a card",
            "sends +{penalty} to {name}, who has {count} cards",
            held,
            penalty=self.chosen.penalty,
            name=name,
        )

    def _bluff(self) -> Text:
        return pmsg("hint", "keeps your Wild Draw 4, which a challenge would catch as a bluff")

    def _exchange(self) -> Text | None:
        seat = self.known.seat
        if (giver := self.chosen.origin[seat]) != seat:
            name, held = self._player(giver)
            return npmsg(
                "hint",
                "takes the hand of {name}, who has a card",
                "takes the hand of {name}, who has {count} cards",
                held,
                name=name,
            )
        return pmsg(
            "hint",
            "keeps your hand, and the {number} for a better moment",
            number=SYMBOL[self.rival.top],
        )

    def _size(self) -> Text | None:
        view, cards = self.known.view, self.chosen.move.cards
        if self.chosen.sizes[self.known.seat] >= self.rival.sizes[self.known.seat]:
            return None
        if not self.rival.move.cards:
            return (
                pmsg("hint", "saves you taking {penalty}", penalty=view.penalty)
                if view.penalty
                else pmsg("hint", "sheds a card")
            )
        if self.rival.top in BACKFIRING and len(cards) < 2:
            return pmsg("hint", "the {card} would hit you", card=name_card(self.rival.top))
        return npmsg(
            "hint", "sheds {count} card at once", "sheds {count} cards at once", len(cards)
        )

    def _wilds(self) -> Text | None:
        if self._kept not in WILDS:
            return None
        if all(card in WILDS for card in self.chosen.hand):
            return pmsg("hint", "leaves you only wilds, which go on any colour")
        return pmsg("hint", "keeps your {card}", card=name_card(self._kept))

    def _actions(self) -> Text | None:
        if self._kept not in ACTIONS | BACKFIRING:
            return None
        if self._answers(self._kept):
            return pmsg("hint", "keeps your {card} to answer a penalty", card=name_card(self._kept))
        return pmsg("hint", "keeps your {card} for later", card=name_card(self._kept))

    def _answers(self, card: str) -> bool:
        stacks = self.known.view.options["stacking"] and SYMBOL[card] in ("+2", "wild+4")
        return stacks or card == "shield"

    def _following(self) -> Text | None:
        ours, theirs = ([*map(COLOUR.get, each.hand)].count(each.colour) for each in self._both)
        if ours > theirs:
            return npmsg(
                "hint",
                "leaves you a {colour} card to follow with",
                "leaves you {count} {colour} cards to follow with",
                ours,
                colour=self._colour,
            )
        symbol = SYMBOL[self.chosen.top]
        if self.chosen.top not in WILDS and symbol in map(SYMBOL.get, self.chosen.hand):
            return pmsg(
                "hint",
                "you keep another {symbol} to follow with",
                symbol=name_symbol(self.chosen.top),
            )
        return None

    def _variety(self) -> Text | None:
        ours, theirs = ({*map(COLOUR.get, each.hand)} - {None} for each in self._both)
        if kept := ours - theirs:
            return pmsg(
                "hint",
                "keeps a {colour} card, in case that colour comes up",
                colour=COLOUR_NAMES[kept.pop() or ""],
            )
        if shed := theirs - ours:
            return pmsg(
                "hint", "gets rid of your last {colour} card", colour=COLOUR_NAMES[shed.pop() or ""]
            )
        if not self._kept or self._kept in WILDS:
            return None
        symbols, theirs_too = ({*map(SYMBOL.get, each.hand)} for each in self._both)
        if len(symbols) > len(theirs_too):
            return pmsg(
                "hint",
                "keeps your only {symbol}, so that more cards can be followed",
                symbol=name_symbol(self._kept),
            )
        if len({card for card in self.chosen.hand if SYMBOL[card] == SYMBOL[self._kept]}) > 1:
            return pmsg(
                "hint",
                "keeps a {symbol} in two colours, to change colour with",
                symbol=name_symbol(self._kept),
            )
        return None

    def _points(self) -> Text | None:
        saved = sum(map(value, self.rival.hand)) - sum(map(value, self.chosen.hand))
        return fewer_points(saved)

    def _finish(self) -> Text | None:
        return pmsg("hint", "keeps a number to go out on") if self._kept in NUMBER_CARDS else None

    def _multiples(self) -> Text | None:
        if self._kept in NUMBER_CARDS and len(self.rival.move.cards) == 1:
            together = [*map(SYMBOL.get, self.chosen.hand)].count(SYMBOL[self._kept])
            return (
                pmsg("hint", "keeps your {number}s together", number=SYMBOL[self._kept])
                if together > 1
                else None
            )
        return None

    def _scarcity(self) -> Text | None:
        share = self.known.share
        if share[self.chosen.colour] < share[self.rival.colour]:
            other = COLOUR_NAMES[self.rival.colour]
            return pmsg(
                "hint",
                "fewer {colour} cards than {other} are still unseen",
                colour=self._colour,
                other=other,
            )
        ours, theirs = (
            sum(self.known.unseen[c + SYMBOL[each.top]] for c in COLOURS if c != each.colour)
            for each in self._both
        )
        if ours < theirs and self.chosen.top not in (*WILDS, *BACKFIRING):
            return pmsg(
                "hint",
                "fewer unseen cards can change the colour on a {symbol}",
                symbol=name_symbol(self.chosen.top),
            )
        return None

    def _penalty(self) -> Text | None:
        if self.chosen.penalty > self.rival.penalty:
            return self._penalty_sent()
        if self.rival.penalty and not self.chosen.penalty and self._kept:
            return pmsg("hint", "keeps your {card} for later", card=name_card(self._kept))
        return None

    def _xray(self) -> Text | None:
        return (
            pmsg("hint", "shows you a card of each opponent")
            if self.chosen.move.cards == ("xray",)
            else None
        )

    def _order(self) -> Text | None:
        chosen, rival, view = self.chosen, self.rival, self.known.view
        if chosen.move.cards and chosen.top in BACKFIRING:
            extra = {seat: chosen.sizes[seat] - view.counts[seat] for seat in self.known.opponents}
            victim = max(extra, key=lambda seat: extra[seat] / view.counts[seat])
            if extra[victim]:
                name, held = self._player(victim)
                if chosen.top == "booblue":
                    return npmsg(
                        "hint",
                        "hits {name}, who has a card",
                        "hits {name}, who has {count} cards",
                        held,
                        name=name,
                    )
                return npmsg(
                    "hint",
                    "may hit {name}, who has a card",
                    "may hit {name}, who has {count} cards",
                    held,
                    name=name,
                )
        mover, other = chosen.order[0], rival.order[0]
        if mover == other:
            return None
        if chosen.penalty:
            return self._penalty_sent()
        if mover == self.known.seat:
            return pmsg("hint", "you move again")
        if other not in (view.partner, self.known.seat) and view.counts[other] < view.counts[mover]:
            name, held = self._player(other)
            return npmsg(
                "hint",
                "keeps the turn from {name}, who has a card",
                "keeps the turn from {name}, who has {count} cards",
                held,
                name=name,
            )
        if mover == view.partner:
            return pmsg("hint", "gives the turn to your partner")
        ours, theirs = (each.order.index(self.known.seat) for each in self._both)
        return pmsg("hint", "your turn comes round sooner") if ours < theirs else None

    def _lacking(self) -> Text | None:
        ours, theirs, known = self.chosen.colour, self.rival.colour, self.known
        if ours == theirs:
            return None

        def gain(seat: int) -> float:
            more = known.lacks(seat, ours, True) - known.lacks(seat, theirs, True)
            named = known.reading.tells[seat].named == theirs
            return (more + named / 2) / known.view.counts[seat]

        seat = max(known.opponents, key=gain)
        tells, name, held = known.reading.tells[seat], self.teller.names[seat], known.seen.get(seat)
        colour, other = self._colour, COLOUR_NAMES[theirs]
        if gain(seat) <= 0:
            return None
        if theirs in map(COLOUR.get, held or ()):
            return pmsg("hint", "you have seen that {name} holds {colour}", name=name, colour=other)
        if tells.named == theirs:
            return pmsg(
                "hint", "{name} named {colour}, and so probably holds it", name=name, colour=other
            )
        if known.lacks(seat, ours, True) > 1 / 2 and (turn := tells.lacked.get(ours)):
            if tells.could[ours] == 0:
                return pmsg(
                    "hint",
                    "{name} has had no {colour} since turn {turn}",
                    name=name,
                    colour=colour,
                    turn=turn,
                )
            return pmsg(
                "hint",
                "{name} has probably had no {colour} since turn {turn}",
                name=name,
                colour=colour,
                turn=turn,
            )
        return pmsg(
            "hint",
            "{name} is less likely to hold {colour} than {other}",
            name=name,
            colour=colour,
            other=other,
        )

    def _partner(self) -> Text | None:
        partner = self.known.view.partner
        colours = [COLOUR[card] for card in self.known.seen.get(partner or 0, ())]
        if (held := colours.count(self.chosen.colour)) > colours.count(self.rival.colour):
            return npmsg(
                "hint",
                "your partner has a {colour} card",
                "your partner has {count} {colour} cards",
                held,
                colour=self._colour,
            )
        return None
