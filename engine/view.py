"""What one seat may see of a round: all that a screen, a program or a bot is ever given."""

from collections.abc import Callable
from random import Random

from msgspec import Struct

from engine.draft import Ask, Draft
from engine.errors import IllegalMove
from engine.events import Event
from engine.messages import Text, msg
from engine.moves import DRAW, PASS, Card, Move
from engine.teller import Teller

NOT_YOUR_TURN = msg("It is not your turn.")


class Stakes(Struct, frozen=True):
    """How the match stood before a round. The default is a match of one round."""

    scores: tuple[int, ...] = ()
    rounds_left: int | None = 1
    """It counts this round. None when playing to a target."""
    target: int | None = None


class View(Struct, gc=False):
    """A copy that holds no reference to the round. A watcher's view has no seat or hand."""

    seat: int | None
    turn: int
    hand: list[Card]
    """In the order received, so a card just drawn is last."""
    counts: list[int]
    seen: dict[int, list[Card]]
    """The cards of other hands that this seat may see."""
    pile: list[Card]
    stock: int
    drew: bool
    """The seat to move has drawn this turn."""
    events: list[Event]

    @property
    def top(self) -> Card:
        return self.pile[-1]

    def place(self, seat: int) -> int | None:
        """From 1, if that seat has gone out of a round that is played for places."""
        return None

    # What is allowed

    def check(self, move: Move) -> None:
        """Raise `IllegalMove` unless this seat may make this move now.

        A watcher's view checks the move of the seat on turn, as far as it can without the hand.
        """
        if self.seat != self.turn and self.seat is not None:
            self.check_out_of_turn(self.seat, move)
        elif move.verb == "play":
            self._check_play(move)
        elif move.cards or move.colour is not None or move.swap is not None or move.call:
            raise IllegalMove(msg("A {verb} takes no cards.", verb=move.verb))
        elif move.verb == "draw":
            self._check_draw()
        elif move.verb == "pass":
            self._check_pass()
        else:
            self._check_challenge()

    def check_out_of_turn(self, seat: int, move: Move) -> None:
        raise IllegalMove(NOT_YOUR_TURN)

    def _check_play(self, move: Move) -> None:
        raise NotImplementedError

    def _check_draw(self) -> None:
        if self.drew:
            raise IllegalMove(msg("You have drawn already: play or pass."))

    def _check_pass(self) -> None:
        if not self.drew:
            raise IllegalMove(msg("You can pass only after drawing."))

    def _check_challenge(self) -> None:
        raise IllegalMove(msg("There is nothing to challenge."))

    def legal(self) -> list[Move]:
        """The moves open to this seat, with `call` set where due. A long list is cut short."""
        raise NotImplementedError

    def other_moves(self) -> list[Move]:
        """The legal moves that are not plays."""
        return [PASS if self.drew else DRAW] if self.seat == self.turn else []

    def best_plays(self, most: int) -> list[Move]:
        """A few plays worth offering, best first. They may still need a colour or a seat."""
        return [move for move in self.legal() if move.cards][:most]

    @property
    def must_draw_on(self) -> bool:
        """This seat has drawn, and all that it can do is draw again."""
        return False

    @property
    def twin(self) -> Card | None:
        """The card with which this seat may jump in now."""
        return None

    @property
    def calls(self) -> bool:
        """Whether this table asks for a call on the way down to one card."""
        return False

    # Building a play

    def draft(self, teller: Teller, move: Move | None = None) -> Draft:
        """How this unfinished play can go on. Raises `IllegalMove` if no legal play starts so."""
        move = move or Move("play")
        ask = None
        if move.cards:
            self._check_cards(move.cards)
            if not (ask := self._ask(move, teller)):
                self.check(move)
        more, why_not = [], {}
        for card in dict.fromkeys(self.hand):
            try:
                self._check_cards((*move.cards, card))
            except IllegalMove as refusal:
                why_not[card] = refusal.message
            else:
                more.append(card)
        call_due = self.calls and bool(move.cards) and len(self.hand) == len(move.cards) + 1
        return Draft(move, tuple(more), why_not, ask, call_due)

    def _check_cards(self, cards: tuple[Card, ...]) -> None:
        """Raise `IllegalMove` unless a play can have these cards, whatever else it must name."""
        self.check(Move("play", cards))

    def _ask(self, move: Move, teller: Teller) -> Ask | None:
        """The question that a play of fitting cards must still answer, if any."""
        return None

    # In words

    def effect(self, card: Card, teller: Teller) -> Text:
        """What a card would do now, in lower case."""
        return msg("it has no effect")

    def explain(self, card: Card, teller: Teller) -> Text:
        return msg("{card}: {effect}", card=teller.card(card), effect=self.effect(card, teller))

    def allows(self, teller: Teller) -> Text:
        """The cards that go on the pile now, as in `any 4, the 3♦ or the 5♦`."""
        return msg("any card")

    def state(self) -> dict[str, object]:
        """The game's own public state, for programs."""
        raise NotImplementedError

    def describe(self, teller: Teller) -> Text:
        """The game's own public state, in words."""
        raise NotImplementedError

    def prompt(self, teller: Teller) -> Text:
        """What this seat can do on its turn: a lower-case sentence with no full stop."""
        raise NotImplementedError

    @property
    def prompt_says_what_fits(self) -> bool:
        """If so, `describe` adds little to `prompt`."""
        return False

    @property
    def prompt_names_drawn_card(self) -> bool:
        return False


Bot = Callable[[View, Random], Move]
