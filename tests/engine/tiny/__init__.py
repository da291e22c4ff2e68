"""The least that a game needs, to show that nothing else has to know its name."""

import pytest

from engine.catalog import GAMES, LEVELS
from engine.errors import IllegalMove
from engine.events import Blocked, Drew, Passed, Played, WentOut
from engine.game import Game
from engine.messages import CardName
from engine.moves import DRAW, PASS, Move
from engine.options import Number, OneOf, Switch, declare
from engine.round import Round
from engine.view import View

CARDS = tuple(f"t{number}" for number in range(1, 21))


class TinyView(View):
    def legal(self):
        if self.seat != self.turn:
            return []
        return [*(Move("play", (card,)) for card in self.hand), PASS if self.drew else DRAW]

    def _check_play(self, move):
        held = CARDS if self.seat is None else self.hand
        if len(move.cards) != 1 or move.cards[0] not in held or move != Move("play", move.cards):
            raise IllegalMove("Lay one card of your hand.")

    def state(self):
        return {}

    def describe(self, teller):
        return "Any card goes."

    def prompt(self, teller):
        return "lay a card"


class TinyRound(Round):
    def view(self, seat):
        hand = [] if seat is None else self.known(self.hands[seat])
        counts, pile, events = [*map(len, self.hands)], self.pile.copy(), self.events.copy()
        return TinyView(seat, self.turn, hand, counts, {}, pile, len(self.stock), self.drew, events)

    def _deal(self):
        yield from self._shuffle(CARDS)
        self._hand_out(self.options["cards_each"])
        yield from self._turn_up()

    def _carry_out(self, move):
        seat = self.turn
        if move.verb == "draw":
            self.events.append(Drew(seat, (yield from self._draw(seat, 1))))
            self.drew = True
            return
        self.events.append(Played(seat, move.cards) if move.cards else Passed(seat))
        way = 1 if self.options["way"] == "left" else -1
        if not self.hands[seat]:
            self.events.append(WentOut(seat))
            self.over, self.winners, self.points = True, (seat,), 1
        elif self._end_turn((seat + way * (1 + self.options["leap"])) % self.seats):
            self.events.append(Blocked())
            self.over = True


TINY = Game(
    name="tiny",
    title="Tiny",
    blurb="Lay any card",
    package=__name__,
    seats=range(2, 5),
    rounds=1,
    cards=CARDS,
    new_round=TinyRound,
    name_card=lambda card: CardName(card, card.upper(), card.upper()),
    bots=dict.fromkeys(LEVELS, lambda view, chance: view.legal()[0]),
    options=declare(
        Number("cards_each", "Cards each", "The size of a hand", 3, least=1, most=4, unit="cards"),
        OneOf("way", "Way", "Where the turn goes", "left", {"left": "Left", "right": "Right"}),
        Switch("leap", "Leap", "The turn leaps a seat", False, conflicts=("way",)),
    ),
)


@pytest.fixture
def tiny(monkeypatch):
    """The game, in the catalog for one test."""
    monkeypatch.setitem(GAMES, TINY.name, TINY)
    return TINY
