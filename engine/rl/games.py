"""Each game's own actions and fields."""

from collections import Counter
from collections.abc import Sequence
from functools import cache
from typing import Any

from engine.moves import Card, Move
from engine.ocho import OCHO
from engine.ocho.cards import COLOURS, WILDS
from engine.ocho.plays import same_number
from engine.ocho.view import OchoView
from engine.otava import OTAVA
from engine.otava.chain import Chain
from engine.otava.view import PILE_SHOWN, OtavaView
from engine.rl.encoding import Encoding, Picked

_COLOUR_AT = {colour: at for at, colour in enumerate(COLOURS)}


class OchoEncoding(Encoding[OchoView]):
    def __init__(self) -> None:
        seats = OCHO.seats[-1]
        swaps = [f"swap {places}" for places in range(1, seats)]
        fields = {
            "colour": len(COLOURS),
            "before": len(COLOURS),
            "anticlockwise": 1,
            "penalty": 1,
            "sender": seats,
            "seen": (seats - 1) * len(OCHO.cards),
        }
        super().__init__(OCHO, ["challenge", *COLOURS.values(), *swaps], fields)

    def _next_cards(self, view: OchoView, picked: Picked) -> Sequence[Card]:
        if not picked:
            return view.playable
        if not view.may_lay_several:
            return ()
        return [*(Counter(same_number(view.hand, picked[0])) - Counter(picked[1:]))]

    def _endings(self, view: OchoView, picked: Picked) -> dict[str, Move]:
        call = view.calls and len(view.hand) == len(picked) + 1
        if picked[0] in WILDS:
            return {word: Move("play", picked, each, None, call) for each, word in COLOURS.items()}
        return {
            f"swap {(seat - view.turn) % len(view.counts)}": Move("play", picked, None, seat, call)
            for seat in view.swaps(view.turn, picked)
        } or {"lay": Move("play", picked, None, None, call)}

    def _fill(self, numbers: bytearray, view: OchoView, picked: Picked) -> None:
        assert view.seat is not None
        at, seats = self._at, len(view.counts)
        numbers[at["colour"] + _COLOUR_AT[view.colour]] = 1
        if view.before:
            numbers[at["before"] + _COLOUR_AT[view.before]] = 1
        numbers[at["anticlockwise"]], numbers[at["penalty"]] = view.direction < 0, view.penalty
        if view.sender is not None:
            numbers[at["sender"] + (view.sender - view.seat) % seats] = 1
        for seat, cards in view.seen.items():
            start = at["seen"] + ((seat - view.seat) % seats - 1) * len(OCHO.cards)
            for card in cards:
                numbers[start + self._action[card]] += 1


class OtavaEncoding(Encoding[OtavaView]):
    def __init__(self) -> None:
        fields = {"pile": len(OTAVA.cards), "run": 2, "grouped": 1, "off_suit": 1}
        super().__init__(OTAVA, [], fields)

    def _next_cards(self, view: OtavaView, picked: Picked) -> Sequence[Card]:
        chain = _chain(view, picked)
        after = _followers(chain.top, chain.run, chain.grouped, chain.off_suit)
        return [*after.intersection(view.hand).difference(picked)]

    def _endings(self, view: OtavaView, picked: Picked) -> dict[str, Move]:
        return {"lay": Move("play", picked)}

    def _fill(self, numbers: bytearray, view: OtavaView, picked: Picked) -> None:
        at, chain = self._at, _chain(view, picked)
        for card in view.pile[-PILE_SHOWN:]:
            numbers[at["pile"] + self._action[card]] = 1
        numbers[at["run"]], numbers[at["run"] + 1] = chain.run > 0, chain.run < 0
        numbers[at["grouped"]], numbers[at["off_suit"]] = chain.grouped, chain.off_suit


@cache
def _followers(top: Card, run: int, grouped: bool, off_suit: bool) -> frozenset[Card]:
    """Asking the chain about every card in hand would take most of a step's time."""
    return frozenset(Chain(top, run, (), grouped, off_suit).followers(OTAVA.cards))


def _chain(view: OtavaView, picked: Picked) -> Chain:
    chain = view.chain()
    for card in picked:
        chain = chain.then(card)
    return chain


ENCODINGS: dict[str, Encoding[Any]] = {"ocho": OchoEncoding(), "otava": OtavaEncoding()}
