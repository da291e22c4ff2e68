"""Ocho from one seat: which moves are allowed, and why the others are not."""

from engine.errors import IllegalMove
from engine.messages import Text, any_of, msg, sentences
from engine.moves import Card, Move
from engine.ocho.cards import (
    COLOUR_NAMES,
    COLOURS,
    NUMBER_CARDS,
    SYMBOL,
    WILDS,
    compulsory,
    name_card,
    name_symbol,
)
from engine.ocho.plays import PLAYS
from engine.options import Values
from engine.view import NOT_YOUR_TURN, Stakes, View

_ANSWERS = {
    (True, True): msg("a draw card or a Shield"),
    (True, False): msg("a draw card"),
    (False, True): msg("only a Shield"),
    (False, False): msg("nothing"),
}
"""What answers a penalty, by the options `stacking` and `specials`."""
_ONE_CARD = msg("Play one card; a wild is followed by its colour: r, y, g or b.")
_NO_JUMP_ON_PENALTY = sentences(NOT_YOUR_TURN, msg("Nobody jumps in on a penalty."))
_NO_JUMP_AFTER_DRAW = sentences(NOT_YOUR_TURN, msg("Nobody jumps in after a draw."))
_NO_JUMP_ON_WILD = sentences(NOT_YOUR_TURN, msg("Nobody jumps in on a wild."))
_NO_JUMP_TO_FINISH = sentences(NOT_YOUR_TURN, msg("Your last card must be a number."))


class Allowed(View):
    colour: str
    direction: int
    penalty: int
    sender: int | None
    fitting: frozenset[Card]
    """Every card of the deck that this seat could lay on its turn; a watcher's is the mover's."""
    options: Values
    before: str | None = None
    """While a Wild Draw 4 can be challenged, the colour that was in force before it."""
    out: tuple[int, ...] = ()
    stakes: Stakes = Stakes()

    @property
    def playable(self) -> list[Card]:
        """The cards in hand that could be played now, on this seat's turn."""
        fitting, playable = self.fitting, []
        for card in self.hand[-1:] if self.drew else self.hand:
            if card in fitting:
                playable.append(card)
        return playable

    @property
    def twin(self) -> Card | None:
        """The card with which this seat may jump in now."""
        if self.seat is None or self.seat == self.turn or self.bars_jump(self.seat):
            return None
        return self.top if self.top in self.hand else None

    @property
    def may_draw(self) -> bool:
        if self.drew:
            return self.options["draw_until"] and not self.playable
        if self.penalty or self.options["free_draw"]:
            return True
        return compulsory(self.fitting).isdisjoint(self.hand)

    @property
    def must_draw_on(self) -> bool:
        return self.drew and self.seat == self.turn and self.may_draw

    @property
    def calls(self) -> bool:
        return bool(self.options["last_call"])

    @property
    def partner(self) -> int | None:
        return (self.seat + 2) % 4 if self.seat is not None and self.options["teams"] else None

    @property
    def next_seat(self) -> int:
        return seat_after(self.turn, self.direction, len(self.counts), self.out)

    def place(self, seat: int) -> int | None:
        return self.out.index(seat) + 1 if seat in self.out else None

    def _swaps(self, seat: int, cards: tuple[Card, ...]) -> list[int]:
        """The seats of which this play must name one."""
        sevens = self.options["seven_zero"] and SYMBOL[cards[0]] == "7"
        if not sevens or len(cards) == self.counts[seat]:
            return []
        return [other for other, count in enumerate(self.counts) if count and other != seat]

    # Checking

    def check(self, move: Move) -> None:
        # Nearly every move is one card that fits and needs no swap: there is no more to check.
        if move.cards and self.seat == self.turn:
            card = move.cards[0]
            if (
                card in self.fitting
                and move in PLAYS[card]
                and card in (self.hand[-1:] if self.drew else self.hand)
                and not self.options["seven_zero"]
            ):
                return
        View.check(self, move)

    def _check_draw(self) -> None:
        if self.may_draw:
            return
        if self.drew:
            raise IllegalMove(msg("You have drawn already: play or pass."))
        card = next(card for card in self.hand if card in compulsory(self.fitting))
        raise IllegalMove(
            msg("You may draw only when you cannot play: {card} fits.", card=name_card(card))
        )

    def _check_pass(self) -> None:
        if not self.drew:
            raise IllegalMove(msg("You can pass only after drawing."))
        if self.options["draw_until"] and self.must_draw_on:
            raise IllegalMove(msg("At this table you draw until a card fits: draw again."))

    def _check_challenge(self) -> None:
        if not self.options["challenge"]:
            raise IllegalMove(msg("Nothing can be challenged at this table."))
        if not self.before:
            raise IllegalMove(
                msg("You may challenge only a Wild Draw 4 that has just begun a penalty.")
            )

    def _check_play(self, move: Move) -> None:
        self._check_cards(move.cards)
        self._check_ending(self.turn, move)

    def check_out_of_turn(self, seat: int, move: Move) -> None:
        if move.verb != "play":
            raise IllegalMove(NOT_YOUR_TURN)
        self._check_jump(seat, move.cards)
        self._check_ending(seat, move)

    def _check_cards(self, cards: tuple[Card, ...]) -> None:
        if self.seat is not None and self.seat != self.turn:
            self._check_jump(self.seat, cards)
            return
        if not cards or not all(card in PLAYS for card in cards):
            raise IllegalMove(_ONE_CARD)
        if len(cards) > 1:
            self._check_multiple(cards)
        self._check_held(cards)
        if self.drew and self.seat is not None and cards[0] != self.hand[-1]:
            raise IllegalMove(
                msg("After drawing you may play only the card you drew, or draw again.")
                if self.must_draw_on
                else msg("After drawing you may play only the card you drew, or pass.")
            )
        if cards[0] not in self.fitting:
            raise IllegalMove(self._misfit(cards[0]))

    def _check_multiple(self, cards: tuple[Card, ...]) -> None:
        if not self.options["multiples"]:
            raise IllegalMove(_ONE_CARD)
        if self.drew:
            raise IllegalMove(msg("After drawing you may play only the card you drew."))
        if cards[0] not in NUMBER_CARDS or len({SYMBOL[card] for card in cards}) > 1:
            raise IllegalMove(msg("Only cards of one number can be played together."))

    def _check_held(self, cards: tuple[Card, ...]) -> None:
        for card in dict.fromkeys(cards) if self.seat is not None else ():
            if (held := self.hand.count(card)) < cards.count(card):
                name = name_card(card)
                raise IllegalMove(
                    msg("You do not hold another {card}.", card=name)
                    if held
                    else msg("You do not hold {card}.", card=name)
                )

    def _check_jump(self, seat: int, cards: tuple[Card, ...]) -> None:
        if reason := self.bars_jump(seat):
            raise IllegalMove(reason)
        if cards != (self.top,):
            only = msg("Only one {card} can jump in.", card=name_card(self.top))
            raise IllegalMove(sentences(NOT_YOUR_TURN, only))
        self._check_held(cards)

    def bars_jump(self, seat: int) -> Text | None:
        """Why that seat cannot jump in now, whatever it holds."""
        if not self.options["jump_in"] or seat in self.out:
            return NOT_YOUR_TURN
        if self.penalty:
            return _NO_JUMP_ON_PENALTY
        if self.drew:
            return _NO_JUMP_AFTER_DRAW
        if self.top in WILDS:
            return _NO_JUMP_ON_WILD
        if self._needs_number(seat) and self.top not in NUMBER_CARDS:
            return _NO_JUMP_TO_FINISH
        return None

    def _needs_number(self, seat: int) -> bool:
        return self.options["number_finish"] and self.counts[seat] == 1

    def _check_ending(self, seat: int, move: Move) -> None:
        """The colour, the swap and the call of a play whose cards are right."""
        name = name_card(move.cards[0])
        if move.cards[0] not in WILDS:
            if move.colour is not None:
                raise IllegalMove(msg("{card} is not wild, so it names no colour.", card=name))
        elif move.colour not in COLOURS:
            raise IllegalMove(msg("{card} names a colour: add r, y, g or b.", card=name))
        if seats := self._swaps(seat, move.cards):
            if move.swap not in seats:
                ways = any_of([f"with {other}" for other in seats])
                raise IllegalMove(msg("A 7 swaps your hand for another: add {ways}.", ways=ways))
        elif move.swap is not None:
            raise IllegalMove(msg("This play swaps no hands, so it names no seat."))
        if move.call and not self.calls:
            raise IllegalMove(msg("There are no calls at this table."))
        if move.call and self.counts[seat] != len(move.cards) + 1:
            raise IllegalMove(msg("You call only with a play that leaves you one card."))

    def _misfit(self, card: Card) -> Text:
        name, allowed = name_card(card), self._allowed()
        if self._needs_number(self.turn) and card not in NUMBER_CARDS:
            return msg("{card} does not fit: your last card must be a number.", card=name)
        if self.penalty:
            return msg(
                "{card} does not answer +{penalty}: {allowed} does.",
                card=name,
                penalty=self.penalty,
                allowed=allowed,
            )
        return msg("{card} does not fit: you need {allowed}.", card=name, allowed=allowed)

    def _allowed(self) -> Text:
        if self.penalty:
            return _ANSWERS[self.options["stacking"], self.options["specials"]]
        colour = COLOUR_NAMES[self.colour]
        if SYMBOL[self.top] == self.top:
            return msg("{colour} or a wild", colour=colour)
        return msg("{colour}, any {symbol} or a wild", colour=colour, symbol=name_symbol(self.top))


def seat_after(seat: int, direction: int, seats: int, out: tuple[int, ...]) -> int:
    """The next seat that is still in play."""
    seat = (seat + direction) % seats
    while seat in out:
        seat = (seat + direction) % seats
    return seat
