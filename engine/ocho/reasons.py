"""What can be said for one move of Ocho against another, in a good player's order."""

from collections.abc import Iterator
from dataclasses import dataclass

from engine.coach import Reason, fewer_points
from engine.events import HandsMoved
from engine.messages import Text, npmsg, pmsg
from engine.moves import CHALLENGE, DRAW, Card, Move
from engine.ocho.bots.counting import OchoCardCounter
from engine.ocho.bots.hard import counted_bluff_chance
from engine.ocho.bots.house_rules import WORTH_A_CHALLENGE, is_bluff
from engine.ocho.bots.knowledge import OchoKnowledge, TableAfter
from engine.ocho.bots.normal import fewest, hand_after
from engine.ocho.cards import (
    ACTIONS,
    BACKFIRING,
    COLOUR,
    COLOUR_NAMES,
    COLOURS,
    NUMBER_CARDS,
    OF_COLOUR,
    REDS,
    SYMBOL,
    WILDS,
    answers,
    name_card,
    value,
)
from engine.ocho.rules import HIT_SIZE, MISSED_CALL, WRONG_CHALLENGE
from engine.ocho.view import OchoView
from engine.teller import Teller

_NEARLY_OUT = 3
_SMALL_PENALTY = 2
_LARGE_HAND = 8
_MANY_POINTS = 10
_PROBABLY, _CLEARLY_MORE = 0.6, 0.15


def forgets_call(view: OchoView, move: Move) -> bool:
    return view.calls and len(view.hand) - 1 == len(move.cards) > 0 and not move.call


def hit_by(view: OchoView, move: Move) -> set[int]:
    """The seats that this play is sure to make draw, as a Boo Blue or a Dead Red."""
    if BACKFIRING.isdisjoint(move.cards) or not (left := hand_after(view, move)):
        return set()
    if forgets_call(view, move):
        return set()  # Two unknown cards are drawn first.
    if move.cards == ("deadred",):
        hands = {seat: seen for seat, seen in view.seen.items() if len(seen) == view.counts[seat]}
        return {seat for seat, hand in {**hands, view.turn: left}.items() if REDS.isdisjoint(hand)}
    sizes = dict(enumerate(view.counts)) | {view.turn: len(left)}
    return {seat for seat, size in sizes.items() if size == fewest(view, left)}


def cost(view: OchoView, move: Move) -> Reason | None:
    """What a hint must admit about its move."""
    hit = hit_by(view, move)
    if view.turn in hit:
        text = pmsg("hint", "but it hits you, for {cards} cards", cards=HIT_SIZE)
    elif view.partner in hit:
        text = pmsg("hint", "but it hits your partner")
    elif is_bluff(view, move):
        text = pmsg("hint", "but it is a bluff, which a challenge would catch")
    else:
        return None
    return Reason("cost", text)


@dataclass
class OchoContrast:
    """Each method gives a claim that holds after `chosen` and not after `rival`, or None."""

    known: OchoKnowledge
    chosen: TableAfter
    rival: TableAfter
    teller: Teller

    def __post_init__(self) -> None:
        self._view, self._seat = self.known.view, self.known.seat
        self._colour = COLOUR_NAMES[self.chosen.colour]
        kept = [card for card in self.rival.move.cards[:1] if card not in self.chosen.move.cards]
        self._kept: Card = kept[0] if kept else ""
        """The card that the rival lays, if the chosen move does not."""

    def reason(self) -> Reason | None:
        claims = self._for_playing() if self.chosen.move.cards else self._for_holding_back()
        return next((Reason(kind, text, self.rival.move) for kind, text in claims if text), None)

    def _for_holding_back(self) -> Iterator[tuple[str, Text | None]]:
        yield "challenge", self._challenge()
        if self.chosen.move != CHALLENGE and self.rival.move.cards:
            yield "backfire", self._backfire()
            yield "bluff", self._bluff()
            yield "swap", self._worse_hand()
            yield "finish", self._finish()
            yield "wilds", self._worth_saving()

    def _for_playing(self) -> Iterator[tuple[str, Text | None]]:
        yield "call", self._call()
        yield "penalty", self._answer()
        yield "backfire", self._backfire()
        yield "bluff", self._bluff()
        yield "swap", self._better_hand() or self._worse_hand()
        yield "shedding", self._shedding()
        yield "defence", self._attack(_NEARLY_OUT)
        if self._swaps(self.chosen):
            return
        if self._swaps(self.rival):
            yield "swap", self._kept and self._for_later()
            return
        yield "finish", self._finish() or self._only_wilds()
        yield "wilds", self._wild()
        yield "order", self._again()
        yield "colour", self._following(2) or self._partner()
        yield "watching", self._watching()
        yield "colour", self._following(1)
        yield "points", self._points(_MANY_POINTS)
        yield "actions", self._action()
        yield "order", self._attack(max(self._view.counts))
        yield "specials", self._special()
        yield "variety", self._variety() or self._pair()
        yield "points", self._points(0)
        yield "counting", self._scarcity()

    def _swaps(self, after: TableAfter) -> bool:
        return after.origin[self._seat] != self._seat

    def _player(self, seat: int) -> tuple[str, int]:
        """A seat's name, and how many cards it holds."""
        return self.teller.names[seat], self._view.counts[seat]

    # Penalties

    def _call(self) -> Text | None:
        if not (self.chosen.move.call and forgets_call(self._view, self.rival.move)):
            return None
        return npmsg(
            "hint",
            "calls, which saves drawing a card",
            "calls, which saves drawing {count} cards",
            MISSED_CALL,
        )

    def _challenge(self) -> Text | None:
        view = self._view
        if CHALLENGE not in (self.chosen.move, self.rival.move):
            return None
        assert view.before and view.sender is not None
        guilt = counted_bluff_chance(view, OchoCardCounter(view))
        name, colour = self.teller.names[view.sender], COLOUR_NAMES[view.before]
        if (self.chosen.move == CHALLENGE) != (guilt > WORTH_A_CHALLENGE):
            return None
        if self.chosen.move == CHALLENGE:
            return pmsg(
                "hint",
                "there is a {chance:.0%} chance that {name} holds {colour},"
                " which is worth a challenge",
                chance=guilt,
                name=name,
                colour=colour,
            )
        return pmsg(
            "hint",
            "there is a {chance:.0%} chance that {name} holds {colour},"
            " too little to risk {extra} more cards on",
            chance=guilt,
            name=name,
            colour=colour,
            extra=WRONG_CHALLENGE,
        )

    def _answer(self) -> Text | None:
        if self._view.penalty and self.rival.move == DRAW:
            return pmsg("hint", "saves you taking {penalty}", penalty=self._view.penalty)
        return None

    def _backfire(self) -> Text | None:
        spared = hit_by(self._view, self.rival.move) - hit_by(self._view, self.chosen.move)
        card = name_card(self.rival.top)
        if self._seat in spared:
            return pmsg("hint", "the {card} would hit you", card=card)
        if self._view.partner in spared:
            return pmsg("hint", "the {card} would hit your partner", card=card)
        return None

    def _bluff(self) -> Text | None:
        if is_bluff(self._view, self.rival.move) and not is_bluff(self._view, self.chosen.move):
            return pmsg("hint", "your Wild Draw 4 would be a bluff, which a challenge would catch")
        return None

    # The other seats

    def _attack(self, most: int) -> Text | None:
        """What the move does to an opponent who holds at most this many cards."""
        view, chosen, rival = self._view, self.chosen, self.rival
        targets = [seat for seat in self.known.opponents if view.counts[seat] <= most]
        mover, other = chosen.order[0], rival.order[0]
        if mover in targets and chosen.penalty > (rival.penalty if mover == other else 0):
            name, held = self._player(mover)
            return npmsg(
                "hint",
                "sends +{penalty} to {name}, who has a card",
                "sends +{penalty} to {name}, who has {count} cards",
                held,
                penalty=chosen.penalty,
                name=name,
            )
        if hit := hit_by(view, chosen.move).intersection(targets) - hit_by(view, rival.move):
            name, held = self._player(min(hit))
            return npmsg(
                "hint",
                "hits {name}, who has a card",
                "hits {name}, who has {count} cards",
                held,
                name=name,
            )
        if self._swaps(chosen) or self._swaps(rival) or rival.penalty or other not in targets:
            return None
        if mover == self._seat or view.counts[other] < view.counts[mover]:
            name, held = self._player(other)
            return npmsg(
                "hint",
                "keeps the turn from {name}, who has a card",
                "keeps the turn from {name}, who has {count} cards",
                held,
                name=name,
            )
        return None

    def _again(self) -> Text | None:
        mover = self.chosen.order[0]
        if mover == self.rival.order[0]:
            return None
        if mover == self._seat:
            return pmsg("hint", "you move again")
        if mover == self._view.partner:
            return pmsg("hint", "gives the turn to your partner")
        return None

    def _partner(self) -> Text | None:
        if (partner := self._view.partner) is None:
            return None
        colours = [COLOUR[card] for card in self._view.seen.get(partner, ())]
        if (held := colours.count(self.chosen.colour)) <= colours.count(self.rival.colour):
            return None
        return npmsg(
            "hint",
            "your partner has a {colour} card",
            "your partner has {count} {colour} cards",
            held,
            colour=self._colour,
        )

    def _watching(self) -> Text | None:
        """What the seat to move, or one that is nearly out, has given away about its colours."""
        known, ours, theirs = self.known, self.chosen.colour, self.rival.colour
        counts, other = self._view.counts, COLOUR_NAMES[theirs]
        for seat in sorted(known.opponents, key=counts.__getitem__) if ours != theirs else ():
            seen = {COLOUR[card] for card in self._view.seen.get(seat, ())}
            if ours in seen or (seat != self.chosen.order[0] and counts[seat] > _NEARLY_OUT):
                continue
            tells, name = known.reading.tells[seat], self.teller.names[seat]
            if theirs in seen:
                return pmsg(
                    "hint", "you have seen that {name} holds {colour}", name=name, colour=other
                )
            if any(isinstance(event, HandsMoved) for event in self._view.events):
                continue  # The tells of this seat's hand may be another player's.
            enough = max(_PROBABLY, known.lacks(seat, theirs, True) + _CLEARLY_MORE)
            if known.lacks(seat, ours, True) > enough and (turn := tells.lacked.get(ours)):
                return pmsg(
                    "hint",
                    "{name} has probably had no {colour} since turn {turn}",
                    name=name,
                    colour=self._colour,
                    turn=turn,
                )
            if tells.named == theirs:
                return pmsg(
                    "hint", "{name} named {colour}, and may hold more", name=name, colour=other
                )
        return None

    def _special(self) -> Text | None:
        cards = self.chosen.move.cards
        if cards == self.rival.move.cards:
            return None
        if cards == ("xray",):
            return pmsg("hint", "shows you a card of each opponent")
        if cards == ("deadred",) and not cost(self._view, self.chosen.move):
            return pmsg("hint", "hits whoever has no red card, and you keep one")
        return None

    def _scarcity(self) -> Text | None:
        ours, theirs = (
            sum(self.known.unseen[card] for card in OF_COLOUR[each.colour])
            for each in (self.chosen, self.rival)
        )
        if ours + 1 >= theirs:
            return None
        return pmsg(
            "hint",
            "fewer {colour} cards than {other} are still unseen",
            colour=self._colour,
            other=COLOUR_NAMES[self.rival.colour],
        )

    # Changing hands

    def _better_hand(self) -> Text | None:
        giver = self.chosen.origin[self._seat]
        if giver == self._seat or self.chosen.sizes[self._seat] >= self._rival_size:
            return None
        name, held = self._player(giver)
        return npmsg(
            "hint",
            "takes the hand of {name}, who has a card",
            "takes the hand of {name}, who has {count} cards",
            held,
            name=name,
        )

    def _worse_hand(self) -> Text | None:
        if self._swaps(self.chosen) or not self._swaps(self.rival):
            return None
        given = len(hand_after(self._view, self.rival.move))
        if self._rival_size <= max(given, len(self.chosen.hand) + (self.chosen.move == DRAW)):
            return None
        card = name_card(self.rival.top)
        return pmsg("hint", "the {card} would swap your hand for a larger one", card=card)

    @property
    def _rival_size(self) -> int:
        giver = self.rival.origin[self._seat]
        return len(self.rival.hand) if giver == self._seat else self._view.counts[giver]

    # The hand that is left

    def _shedding(self) -> Text | None:
        laid = len(self.chosen.move.cards)
        if laid <= len(self.rival.move.cards):
            return None
        return npmsg("hint", "sheds a card", "sheds {count} cards at once", laid)

    def _finish(self) -> Text | None:
        if not self._view.options["number_finish"] or self._swaps(self.rival):
            return None
        if NUMBER_CARDS.isdisjoint(self.rival.hand) > NUMBER_CARDS.isdisjoint(self.chosen.hand):
            return pmsg("hint", "you need your last number to go out on")
        return None

    def _only_wilds(self) -> Text | None:
        ours, theirs = ({*each.hand} <= {*WILDS} for each in (self.chosen, self.rival))
        if ours > theirs and not self._view.options["number_finish"]:
            return pmsg("hint", "leaves you only wilds, which go on any colour")
        return None

    def _worth_saving(self) -> Text | None:
        penalty = self._view.penalty
        if penalty > _SMALL_PENALTY or len(self._view.hand) >= _LARGE_HAND:
            return None
        if not (penalty or self._kept in WILDS):
            return None
        return pmsg("hint", "your {card} is worth saving for later", card=name_card(self._kept))

    def _wild(self) -> Text | None:
        """A wild that answers a penalty is worth more than one that does not."""
        laid, kept = self.chosen.top, self._kept
        if kept in WILDS and (laid not in WILDS or self._answers(kept) > self._answers(laid)):
            return self._for_later()
        return None

    def _action(self) -> Text | None:
        laid, kept = self.chosen.top, self._kept
        stronger = laid in NUMBER_CARDS or self._answers(kept) > self._answers(laid)
        return self._for_later() if kept in ACTIONS | BACKFIRING and stronger else None

    def _answers(self, card: Card) -> bool:
        return card in answers(self._view.options["stacking"])

    def _for_later(self) -> Text:
        card = name_card(self._kept)
        if self._answers(self._kept):
            return pmsg("hint", "keeps your {card} to answer a penalty", card=card)
        return pmsg("hint", "keeps your {card} for later", card=card)

    def _following(self, least: int) -> Text | None:
        ours, theirs = (
            [*map(COLOUR.get, each.hand)].count(each.colour) for each in (self.chosen, self.rival)
        )
        if ours <= theirs or ours < least or self.chosen.colour == self.rival.colour:
            return None
        if self.chosen.top in WILDS:
            return npmsg(
                "hint",
                "you hold a {colour} card",
                "you hold {count} {colour} cards",
                ours,
                colour=self._colour,
            )
        return npmsg(
            "hint",
            "leaves you a {colour} card to follow with",
            "leaves you {count} {colour} cards to follow with",
            ours,
            colour=self._colour,
        )

    def _points(self, least: int) -> Text | None:
        saved = sum(map(value, self.rival.hand)) - sum(map(value, self.chosen.hand))
        return fewer_points(saved) if self._view.options["card_points"] and saved >= least else None

    def _variety(self) -> Text | None:
        ours, theirs = ({*map(COLOUR.get, each.hand)} for each in (self.chosen, self.rival))
        if len(ours - {None}) <= len(theirs - {None}):
            return None
        colour = next(each for each in COLOURS if each in ours - theirs)
        return pmsg(
            "hint",
            "keeps a {colour} card, in case that colour comes up",
            colour=COLOUR_NAMES[colour],
        )

    def _pair(self) -> Text | None:
        """Cards of one number or symbol."""
        hand, kept, laid = self.chosen.hand, self._kept, self.chosen.top
        if not kept or kept in self.rival.hand or kept in WILDS or laid in WILDS:
            return None
        with_kept, with_laid = (
            [card for card in hand if SYMBOL[card] == SYMBOL[each] and card != kept]
            for each in (kept, laid)
        )
        if with_kept and not with_laid:
            return pmsg(
                "hint",
                "keeps your {card} with your {other}, to change colour with",
                card=name_card(kept),
                other=name_card(with_kept[0]),
            )
        if with_laid and not with_kept:
            card = name_card(with_laid[0])
            return pmsg("hint", "you can spare it, since you still hold your {card}", card=card)
        return None
