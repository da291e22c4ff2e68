"""Otava's coach."""

from collections.abc import Sequence
from random import Random

from engine.coach import GameCoach, reasons, side_by_side
from engine.messages import Text, pmsg
from engine.moves import DRAW, PASS, Move
from engine.otava.bots.easy import lays_now
from engine.otava.bots.expert import NETWORK, gives_way, has_run_long, ranked
from engine.otava.bots.features import features
from engine.otava.bots.knowledge import OtavaKnowledge
from engine.otava.bots.normal import LOW_STOCK, drawable, shape
from engine.otava.cardset import as_set
from engine.otava.reasons import OtavaContrast
from engine.otava.rules import OtavaRound
from engine.otava.search import followers, way_out
from engine.otava.view import OtavaView
from engine.round import Round
from engine.teller import Teller


class OtavaCoach(GameCoach[OtavaView]):
    def ranked(self, view: OtavaView, chance: Random) -> list[Move]:
        return ranked(view, chance)

    def gathers(self, move: Move) -> bool:
        return not move.cards

    def reason(
        self, view: OtavaView, move: Move, rivals: Sequence[Move], teller: Teller, chance: Random
    ) -> Text:
        if rule := _by_rule(view, move, rivals):
            return rule
        known = OtavaKnowledge(view, chance)
        contrasts = [OtavaContrast(known, move, rival, teller) for rival in rivals]
        if move.cards:
            return reasons(contrasts)
        gathering = pmsg("hint", "gathers cards, to go out later in one long play")
        return side_by_side(gathering, reasons(contrasts[:1]))

    def imagine(self, view: OtavaView, chance: Random) -> Round:
        known = OtavaKnowledge(view, chance)
        hands, stock = known.deal(chance, known.others)
        round_ = OtavaRound(len(view.counts), view.options)
        round_.lay_out([hands.get(s, view.hand) for s in range(round_.seats)], view.pile, stock)
        round_.turn, round_.drew = view.turn, view.drew
        round_.events, round_.stakes = view.events.copy(), view.stakes
        return round_

    def prospect(self, view: OtavaView, chance: Random) -> float | None:
        if not lays_now(view):
            return None
        if way_out(view.hand, view.pile):
            return 1
        return NETWORK.rate(
            features(OtavaKnowledge(view, chance), PASS if view.drew else DRAW)
        ).chance


def _by_rule(view: OtavaView, move: Move, rivals: Sequence[Move]) -> Text | None:
    """The reason, where it was not the network that decided."""
    hand = as_set(view.hand)
    if len(move.cards) == len(view.hand):
        return pmsg("hint", "goes out")
    if not followers(view.pile) & hand:
        return pmsg("hint", "nothing fits")
    if not lays_now(view):
        return pmsg(
            "hint", "you cannot go out yet, and you can still lay after you have seen the card"
        )
    if has_run_long(view):
        return pmsg("hint", "the round has run long, and this is your longest play")
    if move.cards and drawable(view) < LOW_STOCK and (not rivals or rivals == [PASS]):
        return pmsg("hint", "the cards are running out, and holding on could block the round")
    left = shape(hand ^ as_set(move.cards))
    if gives_way(view) and all(shape(hand ^ as_set(rival.cards)) < left for rival in rivals):
        return pmsg(
            "hint", "there is no room to gather, and this leaves the hand that hangs together best"
        )
    return None if rivals else pmsg("hint", "it is the only play")
