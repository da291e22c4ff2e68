"""Otava's coach.

A play changes only this seat's hand and the pile, so the expert's network rates it directly, with
no deals played out.
"""

from collections.abc import Sequence
from random import Random

from msgspec.structs import replace

from engine.coach import LEAST_LOSS, Critique, GameCoach, Reason
from engine.messages import Text, pmsg
from engine.moves import DRAW, Move
from engine.otava.bots.easy import lays_now
from engine.otava.bots.expert import NETWORK, ranked
from engine.otava.bots.features import features
from engine.otava.bots.knowledge import OtavaKnowledge, cards_of
from engine.otava.bots.normal import drawable, normal
from engine.otava.gathering import WHEN_TO_STOP, time_to_stop, what_could_be_built
from engine.otava.reasons import OtavaContrast
from engine.otava.search import longest_play, way_out
from engine.otava.view import OtavaView
from engine.round import Round
from engine.teller import Teller

_DRAW_FIRST = pmsg("hint", "you must draw anyway, and can still lay after you have seen the card")
_GATHERS = pmsg("hint", "gathers cards, to go out later in one long play")
_QUICKLY_SEARCHED = 12


class OtavaCoach(GameCoach[OtavaView]):
    def ranked(self, view: OtavaView, chance: Random) -> list[Move]:
        moves = ranked(view, chance)
        if len(moves) == 1 and (longest := longest_play(view.hand, view.pile)):
            moves.append(Move("play", longest))
        return list(dict.fromkeys([*moves, *view.other_moves()]))

    def reasons(
        self, view: OtavaView, move: Move, rivals: Sequence[Move], teller: Teller
    ) -> list[Reason]:
        if len(move.cards) == len(view.hand):
            return [Reason("out", pmsg("hint", "goes out"))]
        if not rivals:
            return [Reason("only", pmsg("hint", "nothing fits"))]
        holding = next((each for each in (move, *rivals) if not each.cards), None)
        stop = holding and time_to_stop(view, holding, teller)
        if move.cards:
            plays = [rival for rival in rivals if rival.cards]
            if stop:
                found = self.contrast(view, move, plays[0], teller) if plays else None
                return [stop, found] if found else [stop]
            return self._against(view, move, rivals, teller)
        if not lays_now(view):
            return [Reason("drawing", _DRAW_FIRST, rivals[0])]
        if stop:
            return self._against(view, move, rivals, teller)
        found = self.contrast(view, move, rivals[0], teller)
        return [Reason("gathering", _GATHERS, rivals[0]), *filter(None, [found])]

    def contrast(self, view: OtavaView, move: Move, rival: Move, teller: Teller) -> Reason | None:
        return OtavaContrast(view, move, rival, teller).reason()

    def rating(self, view: OtavaView, move: Move) -> float:
        if len(move.cards) == len(view.hand):
            return 1
        # Both moves of a comparison get the same imagined deals.
        return NETWORK.rate(features(OtavaKnowledge(view, Random(0)), move)).chance

    def loss(self, view: OtavaView, better: Move, played: Move, chance: Random) -> float:
        return max(self._outlook(view, better) - self._outlook(view, played), 0)

    def restore(self, round_: Round, view: OtavaView) -> None:
        round_.events, round_.stakes = view.events.copy(), view.stakes

    def judge(
        self, view: OtavaView, played: Move, teller: Teller, chance: Random
    ) -> Critique | None:
        if not lays_now(view) and played.cards and not way_out(view.hand, view.pile):
            # A play made before the draw is judged as a play, and only then for its haste.
            critique = self.judge(replace(view, drew=True), played, teller, chance)
            if critique:
                return critique if critique.better.cards else critique._replace(better=DRAW)
        better = self.ranked(view, chance)[0]
        critique = self._compare(view, better, played, teller, chance)
        if critique and critique.kind == "gathering":
            return self._broken_up(view, played, critique.loss, teller, chance) or critique
        return critique

    def advice(self, view: OtavaView, kind: str, teller: Teller) -> Text:
        if kind == "gathering":
            return what_could_be_built(view, teller)
        return WHEN_TO_STOP if kind == "stopping" else ""

    def _broken_up(
        self, view: OtavaView, played: Move, whole: float, teller: Teller, chance: Random
    ) -> Critique | None:
        """Another kind of mistake, if a player who never gathers would have saved half its loss."""
        tidy = normal(view, chance)
        reason = self.contrast(view, tidy, played, teller)
        if reason and (loss := self.loss(view, tidy, played, chance)) >= max(whole / 2, LEAST_LOSS):
            return Critique(reason.kind, tidy, loss, reason.text)
        return None

    def _outlook(self, view: OtavaView, move: Move) -> float:
        """The rating, with the draw that is still to come in this turn taken into account."""
        if lays_now(view) or len(move.cards) == len(view.hand):
            return self.rating(view, move)
        drawn = replace(view, drew=True)
        if move.cards:
            return self.rating(drawn, move)
        out = _chance_to_draw_out(view)
        best = self.rating(drawn, ranked(drawn, Random(0))[0])
        if best == 1:
            best = self.rating(drawn, drawn.other_moves()[0])
        return out + (1 - out) * best


def _chance_to_draw_out(view: OtavaView) -> float:
    """The chance that the whole hand goes in one play after the draw."""
    if not drawable(view) or len(view.hand) > _QUICKLY_SEARCHED:
        return 0
    known = OtavaKnowledge(view, Random(0))
    cards = cards_of(known.maybe_in_stock) if view.stock else view.pile[:-1]
    pile = view.pile if view.stock else view.pile[-1:]
    return sum(bool(way_out([*view.hand, card], pile)) for card in cards) / (len(cards) or 1)
