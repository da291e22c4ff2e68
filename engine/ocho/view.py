"""Ocho from one seat: which moves are allowed, why the others are not, and the table in words."""

from collections.abc import Sequence
from itertools import chain, product

from msgspec.structs import replace

from engine.draft import Ask, Offer
from engine.errors import IllegalMove
from engine.messages import Text, any_of, full_stop, msg, nmsg, pmsg, sentences
from engine.moves import CHALLENGE, DRAW, PASS, Card, Move
from engine.ocho.cards import (
    COLOUR_NAMES,
    COLOURS,
    NUMBER_CARDS,
    SYMBOL,
    WILDS,
    compulsory,
    effect,
    name_card,
    name_symbol,
    value,
)
from engine.ocho.events import name_direction
from engine.ocho.plays import PLAYS, multiples, same_number
from engine.options import Values
from engine.teller import Teller
from engine.view import NOT_YOUR_TURN, Stakes, View

PLAYS_LISTED = 500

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


class OchoView(View):
    colour: str
    direction: int
    penalty: int
    sender: int | None
    fitting: frozenset[Card]
    """The faces that this seat could lay on its turn. A watcher gets those of the seat on turn."""
    options: Values
    before: str | None = None
    """While a Wild Draw 4 can be challenged, the colour that was in force before it."""
    out: tuple[int, ...] = ()
    stakes: Stakes = Stakes()

    @property
    def playable(self) -> list[Card]:
        """The cards in hand that could be played now, on this seat's turn."""
        return [
            card for card in (self.hand[-1:] if self.drew else self.hand) if card in self.fitting
        ]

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

    def swaps(self, seat: int, cards: tuple[Card, ...]) -> list[int]:
        """The seats that this play can swap with. If there are any, it must name one."""
        sevens = self.options["seven_zero"] and SYMBOL[cards[0]] == "7"
        if not sevens or len(cards) == self.counts[seat]:
            return []
        return [other for other, count in enumerate(self.counts) if count and other != seat]

    # Checking

    def check(self, move: Move) -> None:
        # Nearly every move is one card that fits and needs no swap, so that case is tried first.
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
        """Check the colour, the swap and the call of a play whose cards are legal."""
        name = name_card(move.cards[0])
        if move.cards[0] not in WILDS:
            if move.colour is not None:
                raise IllegalMove(msg("{card} is not wild, so it names no colour.", card=name))
        elif move.colour not in COLOURS:
            raise IllegalMove(msg("{card} names a colour: add r, y, g or b.", card=name))
        if seats := self.swaps(seat, move.cards):
            if move.swap not in seats:
                ways = any_of(
                    pmsg("typed after a play", "with {seat}", seat=each) for each in seats
                )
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

    # Listing

    def legal(self) -> list[Move]:
        firsts, options = self._firsts(), self.options
        if options["multiples"] or options["seven_zero"] or options["last_call"]:
            return self._house_plays(firsts) + self.other_moves()
        return [move for card in firsts for move in PLAYS[card]] + self.other_moves()

    def other_moves(self) -> list[Move]:
        if self.seat != self.turn:
            return []
        if self.before:
            return [CHALLENGE, DRAW]
        return [DRAW] if self.may_draw else [PASS] if self.drew else []

    def best_plays(self, most: int) -> list[Move]:
        """Each card that fits, with the others of its number if allowed. Wilds come last."""
        several = self.may_lay_several
        plays = [
            (card, *(same_number(self.hand, card) if several else ())) for card in self._firsts()
        ]
        plays.sort(key=lambda cards: (cards[0] in WILDS, -len(cards), -value(cards[0])))
        return [Move("play", cards) for cards in plays[:most]]

    def _firsts(self) -> list[Card]:
        """The different cards that can begin a play now."""
        if self.seat == self.turn:
            return list(dict.fromkeys(self.playable))
        return [twin] if (twin := self.twin) else []

    @property
    def may_lay_several(self) -> bool:
        return self.options["multiples"] and not self.drew and self.seat in (self.turn, None)

    def _house_plays(self, firsts: list[Card]) -> list[Move]:
        assert self.seat is not None
        longer = multiples(self.hand, firsts) if self.may_lay_several else ()
        moves: dict[Move, None] = {}
        for cards in chain(((card,) for card in firsts), longer):
            call = self.calls and len(self.hand) == len(cards) + 1
            swaps: Sequence[int | None] = self.swaps(self.seat, cards)
            for alone, swap in product(PLAYS[cards[0]], swaps or [None]):
                moves[Move("play", cards, alone.colour, swap, call)] = None
            if len(moves) >= PLAYS_LISTED:
                break
        return list(moves)[:PLAYS_LISTED]

    def _ask(self, move: Move, teller: Teller) -> Ask | None:
        assert self.seat is not None
        if move.cards[0] in WILDS and move.colour is None:
            colours = (Offer(c, name, replace(move, colour=c)) for c, name in COLOUR_NAMES.items())
            return Ask("colour", msg("Which colour?"), tuple(colours))
        if move.swap is None and (seats := self.swaps(self.seat, move.cards)):
            labels = {
                s: nmsg(
                    "{name}, a card", "{name}, {count} cards", self.counts[s], name=teller.names[s]
                )
                for s in seats
            }
            offers = (Offer(str(s), labels[s], replace(move, swap=s)) for s in seats)
            return Ask("seat", msg("Swap hands with whom?"), tuple(offers))
        return None

    # In words

    def allows(self, teller: Teller) -> Text:
        return self._allowed()

    def effect(self, card: Card, teller: Teller) -> Text:
        symbol = SYMBOL[card]
        if self.options["seven_zero"] and symbol == "7":
            return msg("you swap hands with a player")
        if self.options["seven_zero"] and symbol == "0":
            return msg("every hand moves on a seat")
        if self.seat == self.turn:
            name = teller.names[self.next_seat]
            if symbol == "skip":
                return msg("{name} loses a turn", name=name)
            if symbol == "+2":
                return msg("adds 2 to the penalty and sends it on to {name}", name=name)
            if symbol == "wild+4":
                return msg(
                    "you name the colour, add 4 to the penalty and send it on to {name}", name=name
                )
            if symbol == "shield" and self.sender is not None:
                sender = teller.names[self.sender]
                return msg("sends +{penalty} back to {name}", penalty=self.penalty, name=sender)
        return effect(card)

    def state(self) -> dict[str, object]:
        return {
            "colour": self.colour,
            "direction": self.direction,
            "penalty": self.penalty,
            "sender": self.sender,
            **({"before": self.before} if self.before else {}),
            **({"out": list(self.out)} if self.options["play_on"] else {}),
        }

    def describe(self, teller: Teller) -> Text:
        colour, direction = COLOUR_NAMES[self.colour], name_direction(self.direction)
        state = msg(
            "The colour is {colour}, and play goes {direction}.", colour=colour, direction=direction
        )
        return sentences(state, full_stop(self.threat(teller))) if self.penalty else state

    def threat(self, teller: Teller) -> Text:
        """Who faces the pending penalty."""
        if self.turn == teller.you:
            return msg("+{penalty} is coming at you", penalty=self.penalty)
        return msg(
            "+{penalty} is coming at {name}", penalty=self.penalty, name=teller.names[self.turn]
        )

    def prompt(self, teller: Teller) -> Text:
        if twin := self.twin:
            return msg("jump in with {card}", card=name_card(twin))
        playable = self.playable
        if self.penalty:
            ways = [msg("stack a draw card")] if set(playable) - {"shield"} else []
            ways += [msg("play a Shield")] if "shield" in playable else []
            ways += [pmsg("a move", "challenge")] if self.before else []
            return any_of([*ways, msg("take {penalty}", penalty=self.penalty)])
        if self.drew:
            card = name_card(self.hand[-1])
            if playable:
                return msg("you drew {card}: play it or pass", card=card)
            if self.may_draw:
                return msg("you drew {card}: draw again", card=card)
            return msg("you drew {card}: pass", card=card)
        if playable:
            return msg("play a card or draw") if self.may_draw else msg("play a card")
        if self._needs_number(self.turn) and NUMBER_CARDS.isdisjoint(self.hand):
            return msg("your last card must be a number, so draw")
        if self.options["draw_until"]:
            return msg("nothing fits, so draw until a card does")
        return msg("nothing fits, so draw a card")

    @property
    def prompt_names_drawn_card(self) -> bool:
        return self.drew


def seat_after(seat: int, direction: int, seats: int, out: tuple[int, ...]) -> int:
    """The next seat that is still in play."""
    seat = (seat + direction) % seats
    while seat in out:
        seat = (seat + direction) % seats
    return seat
