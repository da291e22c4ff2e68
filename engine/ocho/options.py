"""Ocho's options and presets, and what they mean for the seats and the score."""

from math import prod

from engine.game import BY_ROUNDS, Preset, Scoring, SeatLimit
from engine.messages import msg, pmsg
from engine.ocho.cards import value
from engine.options import Number, Switch, Values, declare
from engine.pace import Pace

SEATS = range(2, 7)

OPTIONS = declare(
    Switch(
        "teams",
        pmsg("an option", "Teams"),
        msg("2 against 2; partners see each other's hands"),
        False,
    ),
    Switch(
        "stacking",
        pmsg("an option", "Stacking"),
        msg("A draw card answers a penalty and adds to it"),
        True,
        otherwise=msg("Only a Shield answers a penalty"),
    ),
    Switch(
        "free_draw",
        pmsg("an option", "Free draw"),
        msg("You may draw although you could play"),
        False,
    ),
    Switch(
        "specials",
        pmsg("an option", "Specials"),
        msg("Shield, X-Ray, Dead Red and Boo Blue"),
        True,
        otherwise=msg("No Shield, X-Ray, Dead Red or Boo Blue: 108 cards"),
    ),
    Number(
        "hand_size",
        pmsg("an option", "Hand size"),
        msg("Cards dealt to each"),
        8,
        least=3,
        most=15,
        unit="cards",
    ),
    Switch(
        "card_points",
        pmsg("an option", "Card points"),
        msg("The winner scores the opponents' cards"),
        False,
    ),
    Switch("draw_until", pmsg("an option", "Draw until"), msg("You draw until a card fits"), False),
    Switch(
        "multiples",
        pmsg("an option", "Multiples"),
        msg("Cards of one number may be played together"),
        False,
    ),
    Switch(
        "seven_zero",
        pmsg("an option", "Seven-zero"),
        msg("A 7 swaps two hands; a 0 passes every hand on"),
        False,
    ),
    Switch(
        "jump_in",
        pmsg("an option", "Jump in"),
        msg("The top card's twin may be played out of turn"),
        False,
    ),
    Switch(
        "last_call",
        pmsg("an option", "Last call"),
        msg("Call as you go down to one card, or draw 2"),
        False,
    ),
    Switch(
        "challenge",
        pmsg("an option", "Challenge"),
        msg("A Wild Draw 4 may be challenged as a bluff"),
        False,
    ),
    Switch(
        "number_finish",
        pmsg("an option", "Number finish"),
        msg("The last card must be a number"),
        False,
    ),
    Switch(
        "play_on",
        pmsg("an option", "Play on"),
        msg("The round goes on for second place, and so on"),
        False,
        conflicts=("teams", "card_points"),
    ),
)

_CLASSIC = {"specials": False, "stacking": False, "hand_size": 7} | dict.fromkeys(
    ("free_draw", "card_points", "last_call", "challenge"), True
)
_PARTY = dict.fromkeys(("draw_until", "multiples", "seven_zero", "jump_in", "last_call"), True)

PRESETS = (
    Preset(
        "plato",
        pmsg("a preset", "Standard"),
        msg("The published game: stack penalties and send them back"),
    ),
    Preset(
        "classic",
        pmsg("a preset", "Classic"),
        msg("Calls, challenges and card points, to 500"),
        _CLASSIC,
        target=500,
    ),
    Preset(
        "party",
        pmsg("a preset", "Party"),
        msg("Swap hands, jump in and lay several at once"),
        _PARTY,
        rounds=3,
    ),
)

MOST_DEALT = 72
"""With no more cards dealt than this, the stock always holds a number card to turn up."""

_BY_CARDS = Scoring(
    msg("The winner scores the opponents' cards: a number its face, a wild 50, any other 20."),
    value,
    (100, 250, 500),
)
_BY_PLACES = Scoring(
    msg("You score a point for every seat that goes out after you, or not at all."),
    targets=(5, 10, 20),
)


def scoring(options: Values) -> Scoring:
    return _BY_CARDS if options["card_points"] else _BY_PLACES if options["play_on"] else BY_ROUNDS


def side(seat: int, options: Values) -> int:
    return seat % 2 if options["teams"] else seat


def seat_limit(options: Values) -> SeatLimit | None:
    if options["teams"]:
        return SeatLimit(
            range(4, 5),
            lambda seats: msg(
                "Teams need exactly 4 players, not {seats}: seat four, or turn teams off.",
                seats=seats,
            ),
        )
    size = options["hand_size"]
    if (most := MOST_DEALT // size) < SEATS[-1]:
        return SeatLimit(
            range(SEATS[0], most + 1),
            lambda seats: msg(
                "A hand size of {size} is for {fewest} to {most} players, not {seats}:"
                " change the seats, or deal fewer cards.",
                size=size,
                fewest=SEATS[0],
                most=most,
                seats=seats,
            ),
        )
    return None


_LENGTHENS = {"specials": 1.1, "draw_until": 2.1, "multiples": 0.75, "number_finish": 1.1}


def pace(options: Values, seats: int) -> Pace:
    moves = (14 + 12 * seats) * (options["hand_size"] / 8) ** 0.85
    moves *= prod(times for name, times in _LENGTHENS.items() if options[name])
    if options["play_on"]:
        return Pace(moves * (1 + 0.43 * (seats - 2)), tuple(range(seats - 1, 0, -1)))
    if options["card_points"]:
        opponents = 2 if options["teams"] else seats - 1
        return Pace(moves, (opponents * (39 if options["specials"] else 34),), spread=0.8)
    return Pace(moves)
