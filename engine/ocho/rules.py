"""What each move of Ocho does. Which moves are allowed is in `view`."""

from collections.abc import Generator, Mapping, Sequence
from typing import Any

from engine.errors import IllegalMove
from engine.events import Blocked, Drew, Event, Passed, Played, WentOut
from engine.messages import msg
from engine.moves import Card, Move
from engine.ocho import cards, events
from engine.ocho.cards import ACTIONS, BACKFIRING, COLOUR, NUMBER_CARDS, PENALTY, SYMBOL, matches
from engine.ocho.position import read_keys
from engine.ocho.view import OchoView, seat_after
from engine.ocho.xray import Peeks
from engine.options import Values
from engine.questions import Holds, Pick, Question, Transfer
from engine.round import Round, Script

HIT_SIZE = 2
MISSED_CALL = 2
WRONG_CHALLENGE = 2
"""The cards that a wrong challenge costs, on top of the penalty."""


class OchoRound(Round):
    def __init__(self, seats: int, options: Values) -> None:
        super().__init__(seats, options)
        self.colour = ""
        self.direction = 1
        self.penalty = 0
        self.sender: int | None = None
        self.before: str | None = None
        """While a Wild Draw 4 can be challenged, the colour that was in force before it."""
        self.peeks = Peeks()

    # Seeing

    def view(self, seat: int | None) -> OchoView:
        seen = {}
        if seat is not None and (seat in self.peeks.by or self.options["teams"]):
            seen = {holder: self.known(slots) for holder, slots in self._seen_by(seat).items()}
        return OchoView(
            seat,
            self.turn,
            [] if seat is None else self.known(self.hands[seat]),
            [*map(len, self.hands)],
            seen,
            self.pile.copy(),
            len(self.stock),
            self.drew,
            self.events.copy(),
            self.colour,
            self.direction,
            self.penalty,
            self.sender,
            self._fitting(len(self.hands[self.turn if seat is None else seat])),
            self.options,
            self.before,
            self.out,
            self.stakes,
        )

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
        """The opponents of the seat on turn who are still in play."""
        others = self.team(self.turn) + self.out
        return [seat for seat in range(self.seats) if seat not in others]

    def _fitting(self, held: int) -> frozenset[Card]:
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
        # Of two equal cards, part with the one that more opponents have seen.
        faces, card, viewers, best = self.faces, move.cards[0], self.peeks.viewers, None
        for slot in hand:
            if faces[slot] == card and (
                best is None or len(viewers.get(slot, ())) > len(viewers.get(best, ()))
            ):
                best = slot
        assert best is not None
        return (best,)

    # Positions

    def load(self, position: Mapping[str, Any]) -> None:
        keys = read_keys(position, self)
        self.colour, self.direction, self.penalty, self.sender, self.before, self.out = keys

    def save(self) -> dict[str, object]:
        return {key: value for key, value in self.view(None).state().items() if value is not None}

    # Moves

    def _deal(self) -> Script:
        yield from self._shuffle(cards.deck(self.options["specials"]))
        self._hand_out(self.options["hand_size"])
        while not self.pile or self.pile[-1] not in NUMBER_CARDS:
            yield from self._turn_up()
        self.colour = self.pile[-1][0]

    def _lay(self, seat: int, cards: Sequence[Card], slots: Sequence[int]) -> None:
        if seat != self.turn:
            self.events.append(events.JumpedIn(seat))
        self.peeks.hide(slots)
        super()._lay(seat, cards, slots)

    def _carry_out(self, move: Move) -> Script:
        before, self.before = self.before, None
        following = None
        if move.verb == "play":
            following = yield from self._play(move)
        elif move.verb == "draw":
            if self._took((yield from self._draw(self.turn, self.penalty or 1))):
                return
        elif move.verb == "challenge":
            assert before
            if (yield from self._challenge(before)):
                return
        else:
            self.events.append(Passed(self.turn))
        if not self.over and self._end_turn(
            self._after(self.turn) if following is None else following
        ):
            self.events.append(Blocked())
            self._stop()

    def _play(self, move: Move) -> Generator[Question, Any, int | None]:
        """Returns the seat that the turn jumps to, if it jumps."""
        seat, card, colour_before = self.turn, move.cards[-1], self.colour
        held = len(self.hands[seat])
        self.colour = move.colour or COLOUR[card] or ""
        if move.colour:
            self.events.append(events.PlayedWild(seat, move.cards, move.colour))
        else:
            self.events.append(Played(seat, move.cards))
        if held == 1 and self.options["last_call"]:
            yield from self._call(move.call)
        if not held:
            yield from self._go_out()
        elif card in ACTIONS:
            return self._act(card, colour_before)
        elif card == "xray":
            yield from self._xray()
        elif card in BACKFIRING:
            yield from self._hit(card)
        elif self.options["seven_zero"]:
            yield from self._move_hands(SYMBOL[card], move.swap)
        return None

    def _after(self, seat: int) -> int:
        return seat_after(seat, self.direction, self.seats, self.out)

    def _in_play(self) -> list[int]:
        """The seats still in play, in playing order, ending with the seat on turn."""
        order = [self._after(self.turn)]
        while order[-1] != self.turn:
            order.append(self._after(order[-1]))
        return order

    def _took(self, count: int) -> bool:
        """Record a draw. Returns whether the seat stays on turn, which a penalty rules out."""
        self.idle = 0 if count or self.drew else self.idle + 1
        if self.penalty:
            self.events.append(events.TookPenalty(self.turn, count))
            self.penalty, self.sender = 0, None
            return False
        lacking: frozenset[Card] = frozenset()
        if not self.options["free_draw"]:
            # A seat that draws again may have begun with one card, which fewer faces fit.
            held = 1 if self.drew else len(self.hands[self.turn]) - count
            lacking = cards.compulsory(self._fitting(held))
        self.events.append(Drew(self.turn, count, lacking))
        self.drew = count > 0
        return self.drew

    def _act(self, card: Card, colour_before: str) -> int | None:
        """Carry out a symbol. Returns the seat that the turn jumps to, if it jumps."""
        symbol = SYMBOL[card]
        if symbol in PENALTY:
            if symbol == "wild+4" and not self.penalty and self.options["challenge"]:
                self.before = colour_before
            self.penalty += PENALTY[symbol]
            self.sender = self.turn
        elif symbol == "shield" and self.sender is not None:
            target, self.sender = self.sender, self.turn
            self.events.append(events.Returned(self.turn, target, self.penalty))
            return target
        elif symbol == "rev":
            self.direction = -self.direction
            self.events.append(events.Reversed(self.direction))
        if symbol == "skip" or (symbol == "rev" and self.seats - len(self.out) == 2):
            skipped = self._after(self.turn)
            self.events.append(events.Skipped(skipped))
            return self._after(skipped)
        return None

    def _xray(self) -> Script:
        opponents = self._opponents()
        picks = yield Pick(tuple(len(self.hands[seat]) for seat in opponents))
        for seat, pick in zip(opponents, picks, strict=True):
            self.peeks.show(self.turn, self.hands[seat][pick], seat)
        self.events.append(events.Peeked(self.turn))

    def _hit(self, card: Card) -> Script:
        """Dead Red and Boo Blue. Every hand is judged before anyone draws."""
        order = self._in_play()
        lacking: frozenset[Card] = frozenset()
        if card == "deadred":
            lacking, hit = cards.REDS, []
            for seat in order:
                if not (yield Holds(seat, cards.REDS)):
                    hit.append(seat)
        else:
            fewest = min(len(self.hands[seat]) for seat in order)
            hit = [seat for seat in order if len(self.hands[seat]) == fewest]
        for seat in hit:
            count = yield from self._draw(seat, HIT_SIZE)
            self.events.append(events.Hit(seat, count, lacking, by=card))

    # House rules

    def _call(self, called: bool) -> Script:
        if called:
            self.events.append(events.Called(self.turn))
        else:
            count = yield from self._draw(self.turn, MISSED_CALL)
            self.events.append(events.MissedCall(self.turn, count))

    def _move_hands(self, number: str, swap: int | None) -> Script:
        routes: tuple[tuple[int, int], ...]
        event: Event
        if swap is not None:
            routes = (self.turn, swap), (swap, self.turn)
            event = events.Swapped(self.turn, routes)
        elif number == "0":
            routes = tuple((seat, self._after(seat)) for seat in self._in_play())
            event = events.Rotated(self.turn, routes, self.direction)
        else:
            return
        yield Transfer(routes)
        given = {taker: self.hands[giver] for giver, taker in routes}
        self.hands = [given.get(seat, hand) for seat, hand in enumerate(self.hands)]
        for hand in given.values():
            self.peeks.hide(hand)
        self.events.append(event)

    def _challenge(self, before: str) -> Generator[Question, Any, bool]:
        """Returns whether the challenger was right, and so keeps the turn."""
        seat, sender, penalty = self.turn, self.sender, self.penalty
        assert sender is not None
        guilty: bool = yield Holds(sender, cards.OF_COLOUR[before])
        self.events.append(events.Challenged(seat, sender, guilty, before))
        self.penalty, self.sender = 0, None
        if guilty:
            count = yield from self._draw(sender, penalty)
            self.events.append(events.LostChallenge(sender, count))
        else:
            count = yield from self._draw(seat, penalty + WRONG_CHALLENGE)
            self.events.append(events.LostChallenge(seat, count))
            self.idle = 0 if count else self.idle + 1
        return guilty

    # Ending

    def _go_out(self) -> Script:
        seat = self.turn
        if self.options["play_on"]:
            self.out += (seat,)
            self.events.append(WentOut(seat, len(self.out)))
            if len(self.out) == self.seats - 1:
                self._stop()
            elif self.penalty:
                self.events.append(events.Lapsed(self.penalty))
            self.penalty, self.sender = 0, None
            return
        self.events.append(WentOut(seat))
        points = 1
        if self.options["card_points"]:
            points = sum((yield from self._count(self._opponents(), cards.value)).values())
        self.over, self.winners, self.points = True, self.team(seat), points

    def _stop(self) -> None:
        """End a round that is blocked or played for places. The first seat out, if any, wins."""
        self.over, self.before = True, None
        if self.out:
            self.winners, self.points = self.out[:1], self.seats - 1
