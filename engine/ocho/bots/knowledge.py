"""What the seat on turn knows, and the table as each of its moves would leave it."""

from collections import Counter
from functools import cached_property
from typing import NamedTuple

from engine.moves import DRAW, Card, Move
from engine.ocho.bots.normal import hand_after
from engine.ocho.bots.tells import KINDS, KINDS_OF, TellReader
from engine.ocho.cards import COLOUR, PENALTY, REDS, SYMBOL, deck
from engine.ocho.rules import HIT_SIZE
from engine.ocho.view import OchoView, seat_after
from engine.options import Values
from engine.prospects import match_chances
from engine.view import Stakes

POINTS_A_HAND = 70


class TableAfter(NamedTuple):
    """The table once a move is made, and before anyone answers it."""

    move: Move
    hand: list[Card]
    """As much of this seat's hand as it knows."""
    sizes: dict[int, float]
    """The size of each hand in play. A Dead Red adds its expected number of cards."""
    origin: dict[int, int]
    """For each seat in play, the seat whose hand it holds."""
    top: Card
    colour: str
    penalty: int
    order: list[int]
    """The seats in play, in playing order from the one to move."""


class OchoKnowledge:
    def __init__(self, view: OchoView) -> None:
        self.view = view
        self.seat = view.turn
        self.seen = {**view.seen, self.seat: view.hand}
        self.unseen = Counter(deck(view.options["specials"]))
        self.unseen -= Counter(view.pile + [card for seen in self.seen.values() for card in seen])
        self.total = self.unseen.total() or 1
        self.share = dict.fromkeys(KINDS, 0.0)
        """By kind, the chance that a hidden card is of it."""
        for card, copies in self.unseen.items():
            for kind in KINDS_OF[card]:
                self.share[kind] += copies / self.total
        self.reading = TellReader(view)
        self.in_play = [seat for seat, count in enumerate(view.counts) if count]
        self.opponents = [seat for seat in self.in_play if seat not in (self.seat, view.partner)]

    def lacks(self, seat: int, kind: str, likely: bool = False) -> float:
        """The chance that the hand now at this seat has no card of a kind."""
        seen, tells = self.seen.get(seat, ()), self.reading.tells[seat]
        if not KINDS[kind].isdisjoint(seen):
            return 0
        could = (tells.likely if likely else tells.could)[kind]
        return (1 - self.share[kind]) ** min(could, self.view.counts[seat] - len(seen))

    @cached_property
    def rivalry(self) -> dict[int, float]:
        return rivalry(self.view.stakes, self.view.options, self.opponents)

    def after(self, move: Move) -> TableAfter:
        view, seat = self.view, self.seat
        top = move.cards[-1] if move.cards else view.top
        symbol = SYMBOL[top] if move.cards else ""
        way = -view.direction if symbol == "rev" else view.direction
        order = [seat_after(seat, way, len(view.counts), view.out)]
        while order[-1] != seat:
            order.append(seat_after(order[-1], way, len(view.counts), view.out))

        origin = {each: each for each in order}
        if move.swap is not None:
            origin |= {seat: move.swap, move.swap: seat}
        elif symbol == "0" and view.options["seven_zero"]:
            origin = dict(zip(order, [seat, *order], strict=False))
        hand = hand_after(view, move)
        held = self._held(move, symbol, hand)

        first = int(symbol == "skip" or (symbol == "rev" and len(order) == 2))
        if symbol == "shield" and view.sender is not None:
            first = order.index(view.sender)
        return TableAfter(
            move,
            hand if origin[seat] == seat else self.seen.get(origin[seat], []),
            {each: held[origin[each]] for each in order},
            origin,
            top,
            (move.colour or COLOUR[top] or "") if move.cards else view.colour,
            view.penalty + PENALTY.get(symbol, 0) if move.cards else 0,
            order[first:] + order[:first],
        )

    def _held(self, move: Move, symbol: str, hand: list[Card]) -> dict[int, float]:
        """How many cards each hand in play will have, before any of them moves."""
        held: dict[int, float] = {seat: self.view.counts[seat] for seat in self.in_play}
        held[self.seat] = len(hand) + (max(self.view.penalty, 1) if move == DRAW else 0)
        if symbol == "booblue":
            fewest = min(held.values())
            return {seat: size + HIT_SIZE * (size == fewest) for seat, size in held.items()}
        if symbol == "deadred":
            for seat in held:
                bare = REDS.isdisjoint(hand) if seat == self.seat else self.lacks(seat, "r")
                held[seat] += HIT_SIZE * bare
        return held


def rivalry(stakes: Stakes, options: Values, opponents: list[int]) -> dict[int, float]:
    """By opponent, how much more likely it is to win the match than the average opponent."""
    if options["teams"] or not any(stakes.scores):
        return {}
    points = POINTS_A_HAND * len(opponents) if options["card_points"] else 1
    points *= len(opponents) if options["play_on"] else 1
    chances = match_chances(stakes.scores, stakes.rounds_left, stakes.target, points)
    danger = sum(chances[seat] for seat in opponents)
    return {seat: chances[seat] / danger - 1 / len(opponents) for seat in opponents}
