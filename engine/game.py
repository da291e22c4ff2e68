"""The description of a game, which is all that code outside its folder knows of it."""

from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from typing import Any

from msgspec import Struct

from engine.awards import USUAL_AWARDS, Award
from engine.coach import GameCoach
from engine.errors import BadRules
from engine.exercise import Exercise
from engine.messages import CardName, Text, msg, pmsg
from engine.moves import Card, Move, read_move
from engine.options import Options, Values, changed, complete
from engine.pace import Pace
from engine.round import Round
from engine.teller import Teller
from engine.view import Bot


class Preset(Struct, frozen=True):
    """A set of rules that has a name."""

    name: str
    title: Text
    meaning: Text
    options: Values = {}
    rounds: int | None = None
    target: int | None = None


class Scoring(Struct, frozen=True):
    meaning: Text
    value: Callable[[Card], int] | None = None
    """What a card left in hand is worth, if hands are scored."""
    targets: tuple[int, ...] = (3, 5, 10)
    """The target scores to offer."""


BY_ROUNDS = Scoring(msg("A round won is worth 1 point."))


class SeatLimit(Struct, frozen=True):
    """A narrower range of seats than the game's own, which some options need."""

    seats: range
    refusal: Callable[[int], Text]
    """What to tell a table that has another number of seats."""


class Game(Struct, frozen=True, dict=True):
    name: str
    title: Text
    blurb: Text
    package: str
    """The package that holds the game's `rules.md`, and its `lessons.toml` if it has lessons."""
    seats: range
    rounds: int
    """The length of a match when nobody says otherwise."""
    cards: tuple[Card, ...]
    """One of each face, in the order of a sorted hand."""
    new_round: Callable[[int, Values], Round]
    name_card: Callable[[Card], CardName]
    bots: Mapping[str, Bot]
    """By level, weakest first."""
    coach: Callable[[], GameCoach[Any]] | None = None
    """Imports the coach when it is first needed. Without one, hints have no reasons or review."""
    puzzle: Callable[[int, str], Exercise] | None = None
    """Makes a puzzle from a level of difficulty, which starts at 1, and a seed."""
    first_options: Values = {}
    """Those of the one round that follows the lessons."""
    revision: int = 1
    """Logs record it. Raise it when the same options and moves would give another result."""
    options: Options = {}
    always_stated: tuple[str, ...] = ()
    """The options that --json and positions list even when they have their defaults."""
    presets: Mapping[str, Preset] = {}
    out_of_turn: str | None = None
    """The name of the switch that lets a seat move out of turn."""
    colours: Mapping[str, str] = {}
    """Each colour's letter, by every way to type it."""
    colour_names: Mapping[str, Text] = {}
    between_cards: Text = pmsg("between the items of a list", ", ")
    position_keys: tuple[str, ...] = ()
    effect: Callable[[Card], Text] = lambda card: msg("it has no effect")
    side: Callable[[int, Values], int] = lambda seat, options: seat
    seat_limit: Callable[[Values], SeatLimit | None] = lambda options: None
    scoring: Callable[[Values], Scoring] = lambda options: BY_ROUNDS
    pace: Callable[[Values, int], Pace] = lambda options, seats: Pace(50)
    """How a round goes on average, given the number of seats."""
    awards: tuple[Award, ...] = USUAL_AWARDS
    """What an evening gives awards for, and a replay jumps to."""

    @cached_property
    def spellings(self) -> dict[str, Card]:
        """Each card's written form and, if it is one word, its name: `4h` and `4♥`."""
        names = {str(self.name_card(card)).lower(): card for card in self.cards}
        written = {card.lower(): card for card in self.cards}
        return written | {name: card for name, card in names.items() if " " not in name}

    def read_move(self, text: str) -> Move:
        return read_move(text, self.spellings, self.colours)

    def teller(self, names: Sequence[str], you: int | None) -> Teller:
        return Teller(names, you, self.name_card, self.between_cards, self.colour_names)

    def explain(self, card: Card) -> Text:
        """A card's name and what it does under the standard rules."""
        return msg("{card}: {effect}", card=self.name_card(card), effect=self.effect(card))

    def all_options(self, chosen: Values) -> dict[str, Any]:
        for name in chosen:
            if name not in self.options:
                raise BadRules(
                    msg(
                        "{game} has no option {name}: leave it out.",
                        game=self.title,
                        name=repr(name[:20]),
                    )
                )
        return complete(self.options, chosen)

    def stated(self, options: Values) -> dict[str, Any]:
        """The options that --json and positions list."""
        return {name: options[name] for name in self.always_stated} | changed(self.options, options)

    def check_seats(self, seats: int, options: Values) -> None:
        limit = self.seat_limit(options)
        if limit and seats not in limit.seats:
            raise BadRules(limit.refusal(seats))
        game, fewest, most = self.title, self.seats[0], self.seats[-1]
        if seats < fewest:
            raise BadRules(
                msg(
                    "{game} takes {fewest} to {most} players, not {seats}: add a player or a bot.",
                    game=game,
                    fewest=fewest,
                    most=most,
                    seats=seats,
                )
            )
        if seats > most:
            raise BadRules(
                msg(
                    "{game} takes {fewest} to {most} players, not {seats}: seat fewer.",
                    game=game,
                    fewest=fewest,
                    most=most,
                    seats=seats,
                )
            )
