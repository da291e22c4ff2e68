"""Ocho's coach.

To weigh two moves, it makes both on the same imagined deals. Play goes on until the seat's next
turn, when the expert's network rates its chance of the round. The loss is the mean difference, and
it counts only if it is large beside its standard error.
"""

from collections.abc import Sequence
from math import sqrt
from random import Random
from statistics import fmean, stdev

from msgspec.structs import replace

from engine.coach import LEAST_LOSS, Critique, GameCoach, Reason
from engine.messages import Text, pmsg
from engine.moves import CHALLENGE, DRAW, Move
from engine.ocho.bots.counting import OchoCardCounter, set_up
from engine.ocho.bots.expert import NETWORK, expert, ranked
from engine.ocho.bots.features import features
from engine.ocho.bots.house_rules import choices
from engine.ocho.bots.knowledge import OchoKnowledge
from engine.ocho.bots.normal import as_if_on_turn, hand_after, normal
from engine.ocho.cards import COLOUR, name_card
from engine.ocho.reasons import OchoContrast, cost, forgets_call, hit_by
from engine.ocho.rules import OchoRound
from engine.ocho.view import OchoView
from engine.round import Round
from engine.teller import Teller

CLEAR = 3
"""A loss counts only if it is at least this many standard errors."""
FIRST_DEALS, DEALS = 16, 96
"""A small sample decides whether to take the large one. Only the large one gives the result."""


class OchoCoach(GameCoach[OchoView]):
    def ranked(self, view: OchoView, chance: Random) -> list[Move]:
        """The expert's order, but a move that cannot be defended goes last."""
        moves = list(dict.fromkeys([*ranked(view, chance), *choices(view)]))
        return sorted(moves, key=lambda move: not self._defensible(view, move, moves))

    def _defensible(self, view: OchoView, move: Move, moves: Sequence[Move]) -> bool:
        """A Boo Blue must hit an opponent, and holding back needs a reason against every play."""
        if move.cards:
            hit = hit_by(as_if_on_turn(view), move)
            return move.cards != ("booblue",) or not hit or bool(hit - {view.seat, view.partner})
        nobody = Teller([""] * len(view.counts), None, name_card, "", {})
        rivals = [rival for rival in moves if rival != move]
        return all(self.contrast(view, move, rival, nobody) for rival in rivals)

    def reasons(
        self, view: OchoView, move: Move, rivals: Sequence[Move], teller: Teller
    ) -> list[Reason]:
        if len(move.cards) == len(view.hand):
            return [Reason("out", pmsg("hint", "goes out"))]
        if not move.cards:
            if not rivals:
                return [Reason("only", _no_play(view))]
            return self._against(view, move, rivals, teller)
        # A play is two choices: its cards, and then the colour or the seat that goes with them.
        alike = [rival for rival in rivals if sorted(rival.cards) == sorted(move.cards)]
        others = [rival for rival in rivals if rival not in alike]
        if not view.penalty and len(rivals) > 1:
            others = [rival for rival in others if rival.cards] or others
        reasons = self._against(view, move, others, teller)[: 1 if alike else 2] if others else []
        if alike:
            obvious = max(alike, key=lambda rival: _appeal(view, rival))
            reasons += self._against(view, move, [obvious], teller)
        reasons = reasons or [Reason("only", pmsg("hint", "it is the only card that you can play"))]
        return [*reasons, *filter(None, [cost(as_if_on_turn(view), move)])]

    def contrast(self, view: OchoView, move: Move, rival: Move, teller: Teller) -> Reason | None:
        if len(rival.cards) == len(view.hand):
            return None
        known = OchoKnowledge(as_if_on_turn(view))
        return OchoContrast(known, known.after(move), known.after(rival), teller).reason()

    def rating(self, view: OchoView, move: Move) -> float:
        known = OchoKnowledge(as_if_on_turn(view))
        return NETWORK.rate(features(known, known.after(move))).chance

    def judge(
        self, view: OchoView, played: Move, teller: Teller, chance: Random
    ) -> Critique | None:
        if forgets_call(view, played):
            return self._compare(view, replace(played, call=True), played, teller, chance)
        better = self.ranked(view, chance)[0]
        if len(played.cards) == len(view.hand) or (view.seat != view.turn and not better.cards):
            return None
        return self._compare(view, better, played, teller, chance)

    def loss(self, view: OchoView, better: Move, played: Move, chance: Random) -> float:
        counter = OchoCardCounter(view)

        def measure(deals: int) -> tuple[float, float]:
            falls = [
                self._outlook(view, counter, better, seed)
                - self._outlook(view, counter, played, seed)
                for seed in [chance.random() for _ in range(deals)]
            ]
            return fmean(falls), stdev(falls) / sqrt(deals)

        if sum(measure(FIRST_DEALS)) < 2 * LEAST_LOSS:
            return 0
        loss, noise = measure(DEALS)
        return loss if loss >= CLEAR * noise else 0

    def restore(self, round_: Round, view: OchoView) -> None:
        assert isinstance(round_, OchoRound) and view.seat is not None
        round_.events, round_.stakes = view.events.copy(), view.stakes
        for holder, cards in view.seen.items():
            if holder != view.partner:
                hand = round_.hands[holder].copy()
                for card in cards:
                    slot = hand.pop(round_.known(hand).index(card))
                    round_.peeks.show(view.seat, slot, holder)

    def _outlook(self, view: OchoView, counter: OchoCardCounter, move: Move, seed: float) -> float:
        """The seat's chance of the round after this move, on the deal that the seed gives."""
        seat, chance = view.seat, Random(seed)
        assert seat is not None
        round_ = set_up(view, *counter.deal(chance))
        round_.events, round_.stakes = view.events.copy(), view.stakes

        def make(move: Move, seat: int) -> None:
            round_.make(move, round_.slots_for(move, seat), seat)
            round_.settle(chance)

        placed = len(round_.out)
        make(move, seat)
        while round_.drew and not round_.over:
            make(expert(round_.view(seat), chance), seat)
        while not round_.over and len(round_.out) == placed:
            now = round_.view(round_.turn)
            move = normal(now, chance)
            if round_.turn == seat and _can_be_rated(now, move):
                return self.rating(now, move)
            make(move, round_.turn)
        # In a round that is played for places, the next place is what there is to win.
        return seat in (round_.out[placed:] if placed else round_.out or round_.winners)


def _can_be_rated(view: OchoView, move: Move) -> bool:
    unknown = move == CHALLENGE or (move == DRAW and not view.penalty)
    return not unknown and len(move.cards) < len(view.hand)


def _appeal(view: OchoView, play: Move) -> int:
    """At first sight a player would take the shortest hand, and leave their longest colour."""
    if play.swap is not None:
        return -view.counts[play.swap]
    return [*map(COLOUR.get, hand_after(view, play))].count(play.colour or COLOUR[play.cards[-1]])


def _no_play(view: OchoView) -> Text:
    if view.penalty:
        return pmsg("hint", "you hold nothing that answers the penalty")
    if view.drew:
        return pmsg("hint", "the card you drew does not fit")
    return pmsg("hint", "nothing fits")
