"""What each move of Otava does. Which plays are allowed is in `chain`."""

from collections import Counter
from collections.abc import Mapping
from typing import Any

from engine.errors import BadPosition
from engine.events import Blocked, Drew, Passed, Played, WentOut
from engine.moves import Move
from engine.otava.cards import CARDS, value
from engine.otava.view import OtavaView
from engine.round import Round, Script


class OtavaRound(Round):
    def view(self, seat: int | None) -> OtavaView:
        return OtavaView(
            seat,
            self.turn,
            [] if seat is None else self.known(self.hands[seat]),
            list(map(len, self.hands)),
            {},
            self.pile.copy(),
            len(self.stock),
            self.drew,
            self.events.copy(),
            self.options,
            self.stakes,
        )

    def _deal(self) -> Script:
        yield from self._shuffle(CARDS)
        self._hand_out(7 if self.seats <= 4 else 6)
        yield from self._turn_up()

    def _carry_out(self, move: Move) -> Script:
        seat = self.turn
        if move.verb == "play":
            self.events.append(Played(seat, move.cards))
            if not self.hands[seat]:
                self.events.append(WentOut(seat))
                yield from self._score()
                return
        elif move.verb == "pass":
            self.events.append(Passed(seat))
        if not (self.drew or (move.cards and self.options["quick"])):
            count = yield from self._draw(seat, 1)
            self.events.append(Drew(seat, count))
            if move.verb == "draw":
                # An empty draw counts as idle at once, and a play afterwards undoes that.
                self.idle = 0 if count else self.idle + 1
                self.drew = True
                return
        if self._end_turn((seat + 1) % self.seats):
            self.events.append(Blocked())
            yield from self._score()

    def _score(self) -> Script:
        """The hand of lowest value wins, and scores the other hands. On a tie, nobody wins."""
        values = yield from self._count(range(self.seats), value)
        lowest = min(values.values())
        best = tuple(seat for seat in values if values[seat] == lowest)
        if len(best) == 1:
            self.winners, self.points = best, sum(values.values()) - lowest
            del self.counted[best[0]]
        else:
            self.counted.clear()
        self.over = True

    def load(self, position: Mapping[str, Any]) -> None:
        for hand in self.hands:
            for card, copies in Counter(self.known(hand)).items():
                if copies > 1:
                    raise BadPosition("hands", f"a hand holds {card} twice, and there is one deck")
