"""One round of any game: slots, the stock, turns, and the asking of questions.

After a shuffle a card is known by its *slot*, its place in that shuffle. Every shuffle of a round
makes new slots. Who holds which slots is public, so every peer can run the same round; each copy
also knows the faces of some slots.

A game's rules are generators (a `Script`). Where they need chance or a hidden face they yield a
question, and the round waits until `answer` is called. With no question open, it waits for a move.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Generator, Mapping, Sequence
from itertools import chain, islice
from random import Random
from typing import Any, TypeAlias

from msgspec import Struct

from engine.errors import IllegalMove
from engine.events import Event, Reshuffled, TurnedUp
from engine.messages import msg
from engine.moves import Card, Move
from engine.options import Values
from engine.questions import Holds, Pick, Question, Show, Shuffle, Transfer
from engine.view import NOT_YOUR_TURN, Bot, Stakes, View

Script: TypeAlias = Generator[Question, Any, None]

MOST_TURNS = 2000


class RoundScore(Struct, frozen=True):
    """One seat's line on the score sheet of a round."""

    points: int
    place: int | None = None
    """From 1, in a round that was played for places."""
    counted: tuple[tuple[Card, int], ...] = ()
    """The cards left in this hand that the winner scored, each with its points."""


class Round(ABC):
    def __init__(self, seats: int, options: Values) -> None:
        self.seats = seats
        self.options = options
        self.stakes = Stakes((0,) * seats)
        self.faces: list[Card | None] = []
        """By slot; None where this copy does not know."""
        self.hands: list[list[int]] = [[] for _ in range(seats)]
        self.stock: list[int] = []
        """The next card is last."""
        self.pile: list[Card] = []
        self.first = self.turn = 0
        self.drew = False
        """The seat on turn has drawn in this turn."""
        self.idle = 0
        """How many turns in a row have neither laid a card nor drawn one."""
        self.turns = 0
        self.over = False
        self.winners: tuple[int, ...] = ()
        self.points = 0
        self.out: tuple[int, ...] = ()
        """In a round that is played for places, the seats that have gone out, in order."""
        self.counted: dict[int, tuple[tuple[Card, int], ...]] = {}
        self.events: list[Event] = []
        self.question: Question | None = None
        self._script: Script

    # What a game provides

    @abstractmethod
    def view(self, seat: int | None) -> View: ...

    @abstractmethod
    def _deal(self) -> Script: ...

    @abstractmethod
    def _carry_out(self, move: Move) -> Script:
        """Do what a checked move causes. Any cards that it laid are already on the pile."""

    def visible(self, seat: int) -> list[int]:
        """The slots whose faces this seat may see. Dealers send these and no others."""
        return [*chain(self.hands[seat], *self._seen_by(seat).values())]

    def _seen_by(self, seat: int) -> dict[int, list[int]]:
        """The slots of other hands that this seat may see."""
        return {}

    def interrupters(self) -> tuple[int, ...]:
        """The seats that may move out of turn now, judging only by what is public."""
        return ()

    def load(self, position: Mapping[str, Any]) -> None:
        """Take the game's own keys from a position whose cards are already laid out."""
        return

    def save(self) -> dict[str, object]:
        """The game's own keys of a position."""
        return {}

    # Running a round

    def start(self, first: int | None) -> None:
        """Deal, with `first` to play, or a seat drawn by lot."""
        self._script = self._begin(first)
        self.answer(None)

    def lay_out(
        self, hands: Sequence[Sequence[Card]], pile: Sequence[Card], stock: Sequence[Card]
    ) -> None:
        """Begin from known cards in place of a deal. The stock's next card comes first."""
        self.hands = [list(self._new_slots(hand)) for hand in hands]
        self.stock = list(reversed(self._new_slots(stock)))
        self.pile = list(pile)

    def check(self, seat: int, move: Move) -> tuple[int, ...]:
        """Check a move in full, on a copy that knows the hand. Returns the slots that it plays."""
        self._check_moment(seat)
        self.view(seat).check(move)
        return self.slots_for(move, seat)

    def check_in_public(self, seat: int, move: Move, slots: Sequence[int]) -> None:
        """Check what needs no hidden face, so that every peer gets the same result."""
        self._check_moment(seat)
        if seat == self.turn:
            self.view(None).check(move)
        else:
            self.view(None).check_out_of_turn(seat, move)
        if len(slots) != len(move.cards) or len(set(slots) & set(self.hands[seat])) != len(slots):
            raise IllegalMove(msg("Those cards are not in that hand."))

    def slots_for(self, move: Move, seat: int | None = None) -> tuple[int, ...]:
        """The slots of a checked move's cards. The seat is by default the one on turn."""
        hand, faces = self.hands[self.turn if seat is None else seat], self.faces
        slots: list[int] = []
        for card in move.cards:
            for slot in hand:
                if faces[slot] == card and slot not in slots:
                    slots.append(slot)
                    break
        return tuple(slots)

    def make(self, move: Move, slots: Sequence[int], seat: int | None = None) -> None:
        """Make a checked move for a seat; by default, the seat on turn."""
        seat = self.turn if seat is None else seat
        if slots:
            self._lay(seat, move.cards, slots)
        self._script = self._carry_out(move)
        self.question = next(self._script, None)

    def answer(self, answer: object) -> None:
        try:
            self.question = self._script.send(answer)
        except StopIteration:
            self.question = None

    def truth(self, question: Show | Holds) -> tuple[Card | None, ...] | bool:
        """The true answer, on a copy that knows the faces concerned."""
        if isinstance(question, Show):
            return tuple(self.faces[slot] for slot in question.slots)
        return any(self.faces[slot] in question.cards for slot in self.hands[question.seat])

    def settle(self, chance: Random) -> None:
        """Answer every open question, on a copy that knows every face."""
        while question := self.question:
            if isinstance(question, Shuffle):
                self.answer(sorted(question.cards, key=lambda _: chance.random()))
            elif isinstance(question, Pick):
                self.answer([chance.randrange(bound) for bound in question.bounds])
            else:
                self.answer(None if isinstance(question, Transfer) else self.truth(question))

    def apply(self, seat: int, move: Move, chance: Random) -> None:
        """Check a move, make it and answer its questions, on a copy that knows every face."""
        self.make(move, self.check(seat, move), seat)
        self.settle(chance)

    def play_out(self, bots: Sequence[Bot], chance: Random, dealer: Random) -> int:
        """Finish the round with one bot a seat, and no jumping in. Returns the number of moves."""
        moves = 0
        while not self.over:
            # As `apply` does, but the bot's view checks the move. A second view costs a third more.
            view = self.view(self.turn)
            move = bots[self.turn](view, chance)
            view.check(move)
            self.make(move, self.slots_for(move))
            self.settle(dealer)
            moves += 1
        return moves

    def standings(self) -> tuple[RoundScore, ...]:
        """Each seat's score, once the round is over."""
        seats = range(self.seats)
        if not self.out:
            return tuple(
                RoundScore(self.points * (seat in self.winners), None, self.counted.get(seat, ()))
                for seat in seats
            )
        # One seat left in play takes the last place. If a blocked round left several, none does.
        order = self.out + tuple(seat for seat in seats if seat not in self.out)
        placed = order if len(self.out) == self.seats - 1 else self.out
        places = {seat: place for place, seat in enumerate(placed, 1)}
        return tuple(
            RoundScore(self.seats - places.get(seat, self.seats), places.get(seat))
            for seat in seats
        )

    def known(self, slots: Sequence[int]) -> list[Card]:
        """The faces of those slots that this copy knows."""
        # Every view comes through here, and on Python 3.11 a loop is faster than a comprehension.
        faces, known = self.faces, []
        for slot in slots:
            if face := faces[slot]:
                known.append(face)
        return known

    # Steps that the games share

    def _check_moment(self, seat: int) -> None:
        if self.over:
            raise IllegalMove(msg("The round is over."))
        if self.question or (seat != self.turn and seat not in range(self.seats)):
            raise IllegalMove(NOT_YOUR_TURN)

    def _begin(self, first: int | None) -> Script:
        if first is None:
            [first] = yield Pick((self.seats,))
        self.first = self.turn = first
        yield from self._deal()

    def _lay(self, seat: int, cards: Sequence[Card], slots: Sequence[int]) -> None:
        """Move cards from a hand to the pile. A seat that lays out of turn takes the turn."""
        self.turn, self.idle = seat, 0
        for slot in slots:
            self.hands[seat].remove(slot)
        self.pile += cards

    def _new_slots(self, faces: Sequence[Card | None]) -> range:
        self.faces += faces
        return range(len(self.faces) - len(faces), len(self.faces))

    def _shuffle(self, cards: Sequence[Card]) -> Script:
        faces = yield Shuffle(tuple(cards), len(self.faces))
        self.stock = list(self._new_slots(faces)[::-1])

    def _hand_out(self, size: int) -> None:
        for hand in self.hands:
            hand += reversed(self.stock[-size:])
            del self.stock[-size:]

    def _turn_up(self) -> Script:
        [card] = yield Show((self.stock.pop(),))
        self.pile.append(card)
        self.events.append(TurnedUp(card))

    def _draw(self, seat: int, count: int) -> Generator[Question, Any, int]:
        """Give a seat up to `count` cards, reshuffling on the way. Returns how many it got."""
        for drawn in range(count):
            if not self.stock:
                if len(self.pile) == 1:
                    return drawn
                beneath, self.pile = self.pile[:-1], self.pile[-1:]
                self.events.append(Reshuffled())
                yield from self._shuffle(beneath)
            self.hands[seat].append(self.stock.pop())
        return count

    def _count(
        self, seats: Sequence[int], value: Callable[[Card], int]
    ) -> Generator[Question, Any, dict[int, int]]:
        """Show these seats' hands, for the score. Returns what each is worth."""
        shown = iter((yield Show(tuple(slot for seat in seats for slot in self.hands[seat]))))
        for seat in seats:
            cards = islice(shown, len(self.hands[seat]))
            self.counted[seat] = tuple((card, value(card)) for card in cards)
        return {seat: sum(points for _, points in self.counted[seat]) for seat in seats}

    def _end_turn(self, next_seat: int) -> bool:
        """Hand the turn on. Returns whether that leaves the round blocked."""
        self.turn = next_seat
        self.drew = False
        self.turns += 1
        return self.idle >= self.seats - len(self.out) or self.turns >= MOST_TURNS
