"""Ocho's coach."""

from collections.abc import Sequence
from random import Random

from engine.coach import GameCoach, reasons
from engine.messages import Text, npmsg, pmsg
from engine.moves import CHALLENGE, DRAW, Move
from engine.ocho.bots.counting import OchoCardCounter, set_up
from engine.ocho.bots.expert import NETWORK, ranked
from engine.ocho.bots.features import features
from engine.ocho.bots.hard import counted_bluff_chance
from engine.ocho.bots.house_rules import is_bluff
from engine.ocho.bots.knowledge import OchoKnowledge
from engine.ocho.bots.normal import as_if_on_turn, normal
from engine.ocho.cards import COLOUR_NAMES
from engine.ocho.reasons import OchoContrast
from engine.ocho.rules import MISSED_CALL, WRONG_CHALLENGE
from engine.ocho.view import OchoView
from engine.round import Round
from engine.teller import Teller


class OchoCoach(GameCoach[OchoView]):
    def ranked(self, view: OchoView, chance: Random) -> list[Move]:
        return ranked(view, chance)

    def reason(
        self, view: OchoView, move: Move, rivals: Sequence[Move], teller: Teller, chance: Random
    ) -> Text:
        if rule := _by_rule(view, move, rivals, teller):
            return rule
        known = OchoKnowledge(as_if_on_turn(view))
        # That a play is better than a needless draw goes without saying.
        telling = [rival for rival in rivals if rival.cards or rival == rivals[0]]
        chosen = known.after(move)
        return reasons(OchoContrast(known, chosen, known.after(r), teller) for r in telling)

    def imagine(self, view: OchoView, chance: Random) -> Round:
        round_ = set_up(view, *OchoCardCounter(view).deal(chance))
        round_.events, round_.stakes = view.events.copy(), view.stakes
        return round_

    def prospect(self, view: OchoView, chance: Random) -> float | None:
        move = normal(view, chance)
        if len(move.cards) == len(view.hand) or move == CHALLENGE:
            return None
        if move == DRAW and not view.penalty:
            return None
        known = OchoKnowledge(view)
        return NETWORK.rate(features(known, known.after(move))).chance


def _by_rule(view: OchoView, move: Move, rivals: Sequence[Move], teller: Teller) -> Text | None:
    """The reason, where it was not the network that decided."""
    if len(move.cards) == len(view.hand):
        return pmsg("hint", "goes out")
    if move.call and any(len(r.cards) == len(move.cards) and not r.call for r in rivals):
        return npmsg(
            "hint",
            "calls, which saves drawing a card",
            "calls, which saves drawing {count} cards",
            MISSED_CALL,
        )
    if view.seat != view.turn and not rivals:
        return (
            pmsg("hint", "sheds a card out of turn")
            if move.cards
            else pmsg("hint", "jumping in would leave you worse off")
        )
    if view.before and (move in (CHALLENGE, DRAW) or CHALLENGE in rivals):
        assert view.sender is not None
        guilt = counted_bluff_chance(view, OchoCardCounter(view))
        name, colour = teller.names[view.sender], COLOUR_NAMES[view.before]
        if move == CHALLENGE:
            return pmsg(
                "hint",
                "there is a {chance:.0%} chance that {name} holds {colour},"
                " which is worth a challenge",
                chance=guilt,
                name=name,
                colour=colour,
            )
        if not rivals or CHALLENGE in rivals:
            return pmsg(
                "hint",
                "there is a {chance:.0%} chance that {name} holds {colour},"
                " too little to risk {extra} more cards on",
                chance=guilt,
                name=name,
                colour=colour,
                extra=WRONG_CHALLENGE,
            )
    if (
        is_bluff(view, move)
        and all(is_bluff(view, rival) for rival in rivals)
        and _has_others(view)
    ):
        return npmsg(
            "hint",
            "a bluff worth its risk, since {name} is down to a card",
            "a bluff worth its risk, since {name} is down to {count} cards",
            view.counts[view.next_seat],
            name=teller.names[view.next_seat],
        )
    return None if rivals else _only(view, move)


def _has_others(view: OchoView) -> bool:
    return any(not is_bluff(view, move) for move in view.legal())


def _only(view: OchoView, move: Move) -> Text:
    if move.cards:
        return pmsg("hint", "it is the only card that fits")
    if view.penalty:
        return pmsg("hint", "you hold nothing that answers the penalty")
    return (
        pmsg("hint", "the card you drew does not fit")
        if view.drew
        else pmsg("hint", "nothing fits")
    )
