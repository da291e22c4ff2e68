"""What the way a seat has played gives away about its hand.

`counting` keeps to what is certain. This also notes what is merely usual, and leaves it to the
expert's network to weigh.
"""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cache

from engine.events import Drew, Forced, HandsMoved, Passed, Played, TurnedUp
from engine.moves import Card
from engine.ocho.bots.counting import dealt_sizes
from engine.ocho.cards import BACKFIRING, COLOUR, COLOURS, OF_COLOUR, WILDS, answers
from engine.ocho.events import Challenged, Lapsed, PlayedWild, TookPenalty
from engine.ocho.view import OchoView

WILD, ANSWER = "wild", "answer"
KINDS: dict[str, frozenset[Card]] = {**OF_COLOUR, WILD: frozenset(WILDS), ANSWER: answers(True)}
KINDS_OF = {card: [kind for kind in KINDS if card in KINDS[kind]] for card in COLOUR}
_DRAW_CARDS = answers(True) - {"shield"}


@dataclass
class Tells:
    """What is inferred about one hand. It follows the hand when hands move."""

    size: int
    could: dict[str, int]
    """By kind, how many of its cards could be of that kind, going by what made its holder draw."""
    likely: dict[str, int]
    """The same by colour, if a wild that changes the colour also means a lack of it."""
    named: str | None = None
    """The colour that its holder last named, until they play it."""
    left: str | None = None
    took: str | None = None
    """The colours that they last left and took by matching a symbol, while still informative."""
    lacked: dict[str, int] = field(default_factory=dict)
    """By colour, the turn when they last seemed to lack it, if they have not played it since."""

    def draw(self, count: int) -> None:
        self.size += count
        self.could = {kind: most + count for kind, most in self.could.items()}
        self.likely = {colour: most + count for colour, most in self.likely.items()}
        self.left = None

    def lack(self, kinds: Iterable[str], colour: str | None, turn: int) -> None:
        """It certainly has none of those kinds, and probably none of this colour."""
        self.could |= dict.fromkeys(kinds, 0)
        if colour:
            self.likely[colour], self.lacked[colour] = 0, turn
            self._forget(colour)

    def lay(self, card: Card, just_drawn: bool) -> None:
        self.size -= 1
        size, gone = self.size, KINDS if just_drawn else KINDS_OF[card]
        for counts in (self.could, self.likely):
            for kind, most in counts.items():
                if most > size or (most and kind in gone):
                    counts[kind] = most - 1
        self._forget(COLOUR[card])
        self.lacked.pop(COLOUR[card] or "", None)
        if self.left == COLOUR[card]:
            self.left = None

    def _forget(self, colour: str | None) -> None:
        if self.named == colour:
            self.named = None
        if self.took == colour:
            self.took = None


class TellReader:
    """The tells of every hand, from the events of the round."""

    def __init__(self, view: OchoView) -> None:
        self.tells = {
            seat: Tells(size, dict.fromkeys(KINDS, size), dict.fromkeys(COLOURS, size))
            for seat, size in enumerate(dealt_sizes(view))
        }
        self.spent = [0] * len(view.counts)
        """By seat, the wilds played from a hand of five or more, which careful players avoid."""
        self._colour: str | None = None
        self._drew = self._penalty = False
        self._turn = 1
        for event in view.events:
            if isinstance(event, Played):
                self._played(event)
            elif isinstance(event, Drew):
                self._drawn(event)
            elif isinstance(event, Passed):
                self._passed(event.seat, surely=not view.options["free_draw"])
            elif isinstance(event, TurnedUp):
                self._colour = COLOUR[event.card]
            elif isinstance(event, HandsMoved):
                self.tells |= {taker: self.tells[giver] for giver, taker in event.routes}
            elif isinstance(event, Challenged | Lapsed):
                self._penalty = False

    def _played(self, event: Played) -> None:
        tells, was, card = self.tells[event.seat], self._colour, event.cards[-1]
        for each in event.cards:
            tells.lay(each, self._drew)
        chosen = not (self._drew or self._penalty)
        if isinstance(event, PlayedWild):
            self._colour = tells.named = event.colour
            if chosen and was:
                tells.likely[was], tells.lacked[was] = 0, self._turn
                self.spent[event.seat] += tells.size > 3
            tells.likely[event.colour] = tells.could[event.colour]
            tells.lacked.pop(event.colour, None)
        else:
            self._colour = COLOUR[card]
            if chosen and was and was != self._colour:
                tells.left, tells.took = was, self._colour
        self._penalty |= card in _DRAW_CARDS
        self._end_turn()

    def _passed(self, seat: int, surely: bool) -> None:
        colour = self._colour
        self.tells[seat].lack([colour] if colour and surely else [], colour, self._turn)
        self._end_turn()

    def _end_turn(self) -> None:
        self._drew = False
        self._turn += 1

    def _drawn(self, event: Drew) -> None:
        tells, kinds = self.tells[event.seat], _kinds_among(event.lacking)
        if isinstance(event, TookPenalty):
            tells.lack([ANSWER], None, self._turn)
            self._penalty = False
            self._end_turn()
        elif isinstance(event, Forced):
            tells.lack(kinds, kinds[0] if kinds else None, self._turn - 1)
        else:
            if kinds:  # A round that began from a position has no event for its first colour.
                self._colour = kinds[0]
            tells.lack(kinds, self._colour, self._turn)
            self._drew = event.count > 0
        tells.draw(event.count)


@cache
def _kinds_among(lacking: frozenset[Card]) -> tuple[str, ...]:
    return tuple(kind for kind, cards in KINDS.items() if cards - BACKFIRING <= lacking)
