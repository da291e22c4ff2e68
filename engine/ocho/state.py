"""What a round of Ocho consists of, and who sees how much of it. `rules` changes it."""

from collections.abc import Mapping, Sequence
from typing import Any

from engine.errors import IllegalMove
from engine.messages import msg
from engine.moves import Card, Move
from engine.ocho import cards
from engine.ocho.cards import NUMBER_CARDS, matches
from engine.ocho.position import read_keys
from engine.ocho.view import OchoView
from engine.ocho.xray import Peeks
from engine.options import Values
from engine.round import Round


class OchoState(Round):
    def __init__(self, seats: int, options: Values) -> None:
        super().__init__(seats, options)
        self.colour = ""
        self.direction = 1
        self.penalty = 0
        self.sender: int | None = None
        self.before: str | None = None
        self.peeks = Peeks()
        self._asking = cards.asking(options["seven_zero"])
        self._asking_at = int(options["last_call"])
        """A play needs a script if it lays one of those cards, or leaves no more than this."""

    # Seeing

    def view(self, seat: int | None) -> OchoView:
        hands, options = self.hands, self.options
        if self.penalty or options["number_finish"]:
            fitting = self.fitting(len(hands[self.turn if seat is None else seat]))
        else:
            fitting = matches(self.pile[-1], self.colour)
        sighted = seat in self.peeks.by or options["teams"]
        return OchoView(
            seat,
            self.turn,
            [] if seat is None else self.known(hands[seat]),
            [*map(len, hands)],
            self.sights(seat) if sighted and seat is not None else {},
            self.pile.copy(),
            len(self.stock),
            self.drew,
            self.events.copy(),
            self.colour,
            self.direction,
            self.penalty,
            self.sender,
            fitting,
            options,
            self.before,
            self.out,
            self.stakes,
        )

    def sights(self, seat: int) -> dict[int, list[Card]]:
        """The faces of `_seen_by`."""
        seen: dict[int, list[Card]] = {}
        if seat in self.peeks.by:
            for slot, holder in self.peeks.by[seat].items():
                if face := self.faces[slot]:
                    seen.setdefault(holder, []).append(face)
        if self.options["teams"]:
            partner = (seat + 2) % 4
            seen[partner] = self.known(self.hands[partner])
        return seen

    def _seen_by(self, seat: int) -> dict[int, list[int]]:
        seen: dict[int, list[int]] = {}
        for slot, holder in self.peeks.by.get(seat, {}).items():
            seen.setdefault(holder, []).append(slot)
        if self.options["teams"]:
            partner = (seat + 2) % 4
            seen[partner] = self.hands[partner]
        return seen

    def team(self, seat: int) -> tuple[int, ...]:
        return (seat % 2, seat % 2 + 2) if self.options["teams"] else (seat,)

    def _opponents(self) -> list[int]:
        """Those of the seat on turn, if they are still in play."""
        others = self.team(self.turn) + self.out
        return [seat for seat in range(self.seats) if seat not in others]

    def fitting(self, held: int) -> frozenset[Card]:
        """The cards that could be laid from a hand of this size."""
        if self.penalty:
            fitting = cards.answers(self.options["stacking"])
        else:
            fitting = matches(self.pile[-1], self.colour)
        return fitting & NUMBER_CARDS if held == 1 and self.options["number_finish"] else fitting

    # Checking

    def interrupters(self) -> tuple[int, ...]:
        if not self.options["jump_in"] or self.over or self.question:
            return ()
        bars = self.view(None).bars_jump
        return tuple(seat for seat in range(self.seats) if seat != self.turn and not bars(seat))

    def check_in_public(self, seat: int, move: Move, slots: Sequence[int]) -> None:
        super().check_in_public(seat, move, slots)
        if self.drew and slots and slots[0] != self.hands[seat][-1]:
            raise IllegalMove(msg("After drawing, only the drawn card may be played."))

    def slots_for(self, move: Move, seat: int | None = None) -> tuple[int, ...]:
        if len(move.cards) != 1:
            return super().slots_for(move, seat) if move.cards else ()
        hand = self.hands[self.turn if seat is None else seat]
        if self.drew:
            return (hand[-1],)
        faces, card, viewers = self.faces, move.cards[0], self.peeks.viewers
        best = None
        for slot in hand:
            if faces[slot] == card:
                if not viewers:
                    return (slot,)
                # Of two equal cards, part with the one that more opponents have seen.
                if best is None or len(viewers.get(slot, ())) > len(viewers.get(best, ())):
                    best = slot
        assert best is not None
        return (best,)

    # Positions

    def load(self, position: Mapping[str, Any]) -> None:
        keys = read_keys(position, self)
        self.colour, self.direction, self.penalty, self.sender, self.before, self.out = keys

    def save(self) -> dict[str, object]:
        return {key: value for key, value in self.view(None).state().items() if value is not None}
