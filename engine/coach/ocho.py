"""Ocho's coach."""

from collections.abc import Sequence
from random import Random

from engine.coach.base import Coach, sentence
from engine.coach.ocho_clauses import OchoContrast
from engine.moves import CHALLENGE, DRAW, Move
from engine.ocho.bots.counting import Count, set_up
from engine.ocho.bots.expert import NETWORK, ranked
from engine.ocho.bots.features import features
from engine.ocho.bots.hard import counted_guilt
from engine.ocho.bots.house import is_bluff
from engine.ocho.bots.normal import as_if_on_turn, normal
from engine.ocho.bots.sight import Sight
from engine.ocho.cards import COLOURS
from engine.ocho.rules import MISSED_CALL, WRONG_CHALLENGE
from engine.ocho.view import OchoView
from engine.round import Round
from engine.teller import Teller, cards_in_words


class OchoCoach(Coach[OchoView]):
    def ranked(self, view: OchoView, chance: Random) -> list[Move]:
        return ranked(view, chance)

    def reason(
        self, view: OchoView, move: Move, rivals: Sequence[Move], teller: Teller, chance: Random
    ) -> str:
        if rule := _by_rule(view, move, rivals, teller):
            return rule
        sight = Sight(as_if_on_turn(view))
        # That a play is better than a needless draw goes without saying.
        telling = [rival for rival in rivals if rival.cards or rival == rivals[0]]
        chosen = sight.after(move)
        return sentence(OchoContrast(sight, chosen, sight.after(r), teller) for r in telling)

    def imagine(self, view: OchoView, chance: Random) -> Round:
        round_ = set_up(view, *Count(view).deal(chance))
        round_.events, round_.stakes = view.events.copy(), view.stakes
        return round_

    def prospect(self, view: OchoView, chance: Random) -> float | None:
        move = normal(view, chance)
        if len(move.cards) == len(view.hand) or move == CHALLENGE:
            return None
        if move == DRAW and not view.penalty:
            return None
        sight = Sight(view)
        return NETWORK.rate(features(sight, sight.after(move))).chance


def _by_rule(view: OchoView, move: Move, rivals: Sequence[Move], teller: Teller) -> str | None:
    """The reason, where it was not the network that decided."""
    if len(move.cards) == len(view.hand):
        return "goes out"
    if move.call and any(len(r.cards) == len(move.cards) and not r.call for r in rivals):
        return f"calls, which saves drawing {cards_in_words(MISSED_CALL)}"
    if view.seat != view.turn and not rivals:
        return "sheds a card out of turn" if move.cards else "jumping in would leave you worse off"
    if view.before and (move in (CHALLENGE, DRAW) or CHALLENGE in rivals):
        odds = _odds(view, teller)
        if move == CHALLENGE:
            return f"{odds}, which is worth a challenge"
        if not rivals or CHALLENGE in rivals:
            return f"{odds}, too little to risk {WRONG_CHALLENGE} more cards on"
    if (
        is_bluff(view, move)
        and all(is_bluff(view, rival) for rival in rivals)
        and _has_others(view)
    ):
        held = cards_in_words(view.counts[view.next_seat])
        return f"a bluff worth its risk, since {teller.whom(view.next_seat)} is down to {held}"
    return None if rivals else _only(view, move)


def _odds(view: OchoView, teller: Teller) -> str:
    assert view.before and view.sender is not None
    guilt, name = counted_guilt(view, Count(view)), teller.whom(view.sender)
    return f"there is a {guilt:.0%} chance that {name} holds {COLOURS[view.before]}"


def _has_others(view: OchoView) -> bool:
    return any(not is_bluff(view, move) for move in view.legal())


def _only(view: OchoView, move: Move) -> str:
    if move.cards:
        return "it is the only card that fits"
    if view.penalty:
        return "you hold nothing that answers the penalty"
    return "the card you drew does not fit" if view.drew else "nothing fits"
