"""A match: rounds of one game, and the totals."""

from collections.abc import Iterable
from typing import Any, Self

from msgspec import Struct
from msgspec.structs import replace

from engine.catalog import GAMES
from engine.errors import BadRules
from engine.game import Game, Preset, Scoring
from engine.messages import (
    Text,
    any_of,
    capitalised,
    commas,
    full_stop,
    joined,
    msg,
    nmsg,
    sentences,
)
from engine.options import Option, changed
from engine.pace import Estimate
from engine.round import Round
from engine.view import Stakes

LONGEST = 100_000


class Rules(Struct, frozen=True):
    """What is agreed before a match. With no `rounds` or `target`, it has the usual length."""

    name: str = "ocho"
    options: dict[str, bool | int | str] = {}
    rounds: int | None = None
    target: int | None = None

    @classmethod
    def of_preset(cls, name: str, preset: str) -> Self:
        game = GAMES[name]
        if preset not in game.presets:
            title, typed = game.title, repr(preset[:20])
            raise BadRules(
                msg(
                    "{game} has no preset {name}: choose {presets}.",
                    game=title,
                    name=typed,
                    presets=commas(game.presets),
                )
                if game.presets
                else msg("{game} has no preset {name}: leave it out.", game=title, name=typed)
            )
        chosen = game.presets[preset]
        return cls(name, dict(chosen.options), chosen.rounds, chosen.target)

    @property
    def game(self) -> Game:
        return GAMES[self.name]

    @property
    def values(self) -> dict[str, Any]:
        """Every option, chosen or not."""
        return {name: each.default for name, each in self.game.options.items()} | self.options

    @property
    def changed(self) -> dict[str, Any]:
        return changed(self.game.options, self.options)

    @property
    def stated(self) -> dict[str, Any]:
        return self.game.stated(self.values)

    @property
    def preset(self) -> Preset | None:
        """The game's preset that has these options, whatever the length of the match."""
        return self.preset_among(self.game.presets.values())

    def preset_among(self, presets: Iterable[Preset]) -> Preset | None:
        """The first that has these options. One that also has this length goes before the rest."""

        def is_other_length(preset: Preset) -> bool:
            other = replace(self, rounds=preset.rounds, target=preset.target)
            return (other.length, other.target) != (self.length, self.target)

        alike = (preset for preset in presets if preset.options == self.changed)
        return min(alike, key=is_other_length, default=None)

    @property
    def length(self) -> int | None:
        """How many rounds there will be; None when playing to a target."""
        return None if self.target else self.rounds or self.game.rounds

    def in_full(self) -> Self:
        """The same rules, with every default written out."""
        return replace(self, options=self.values, rounds=self.length)

    def differences(self) -> list[Text]:
        """How these options differ from the standard game, in a few words each."""
        return [self.game.options[name].phrase(value) for name, value in self.changed.items()]

    @property
    def scoring(self) -> Scoring:
        return self.game.scoring(self.values)

    @property
    def out_of_turn(self) -> Option | None:
        """The option in force that lets a seat move out of turn."""
        name = self.game.out_of_turn
        return self.game.options[name] if name and self.values[name] else None

    @property
    def seats(self) -> range:
        """The numbers of seats that these rules allow."""
        return (self.game.seat_limit(self.values) or self.game).seats

    def side(self, seat: int) -> int:
        """Partners share a side."""
        return self.game.side(seat, self.values)

    @property
    def partnered(self) -> bool:
        return any(self.side(seat) != seat for seat in range(self.seats[-1]))

    def estimate(self, seats: int, bots: int = 0) -> Estimate:
        """Roughly how long a match lasts, at the nearest size of table that these rules allow."""
        seats = min(max(seats, self.seats[0]), self.seats[-1])
        pace = self.game.pace(self.values, seats)
        sides = len({self.side(seat) for seat in range(seats)})
        rounds = self.length or pace.rounds_to(self.target or 1, sides)
        return Estimate(rounds, pace.minutes(rounds, min(bots / seats, 1)))

    def targets(self, seats: int, bots: int = 0) -> dict[int, Estimate]:
        """The targets that suit the scoring, each with the length of its match."""
        return {
            target: replace(self, rounds=None, target=target).estimate(seats, bots)
            for target in self.scoring.targets
        }

    def page(self) -> Text:
        """Markdown: what this table plays, to be read before the game's own rules."""
        game, preset = self.game, self.preset
        if not self.changed:
            opening = msg("{game}, by the standard rules.", game=game.title)
        elif preset:
            opening = msg(
                "{game} ({preset}). These house rules outrank the standard ones:",
                game=game.title,
                preset=preset.title,
            )
        else:
            opening = msg("{game}. These house rules outrank the standard ones:", game=game.title)
        house_rules = []
        for name, value in self.changed.items():
            option = game.options[name]
            rule = full_stop(capitalised(option.phrase(value)))
            house_rules.append(joined("- **", rule, "** ", full_stop(option.explain(value))))
        if self.target:
            length = nmsg(
                "A match runs until someone has {count} point.",
                "A match runs until someone has {count} points.",
                self.target,
            )
        else:
            length = nmsg(
                "A match is {count} round.", "A match is {count} rounds.", self.length or 0
            )
        return joined(
            joined("# ", msg("This table")),
            opening,
            joined(*house_rules, separator="\n"),
            joined(sentences(self.scoring.meaning, length), "\n"),
            separator="\n\n",
        )

    def check(self, seats: int | None = None) -> None:
        if self.name not in GAMES:
            raise BadRules(
                msg(
                    "There is no game {name}: choose {games}.",
                    name=repr(self.name[:20]),
                    games=any_of(GAMES),
                )
            )
        self.game.all_options(self.options)
        if self.rounds is not None and self.target is not None:
            raise BadRules(msg("A match has a number of rounds or a target: give only one."))
        for number in (self.rounds, self.target):
            if number is not None and not 1 <= number <= LONGEST:
                raise BadRules(
                    msg(
                        "Rounds and targets go from 1 to {most:,}, not {number}.",
                        most=LONGEST,
                        number=number,
                    )
                )
        if seats is not None:
            self.game.check_seats(seats, self.values)


class Match:
    def __init__(self, rules: Rules, seats: int) -> None:
        rules.check(seats)
        self.rules = rules
        self.seats = seats
        self.scores = [0] * seats
        self.played = 0
        self._options = rules.values
        self.first: int | None = None
        """Who begins the next round. None before the first, which is decided by lot."""

    def deal(self) -> Round:
        """A fresh copy of the round that comes next."""
        round_ = self.rules.game.new_round(self.seats, self._options)
        length = self.rules.length
        left = None if length is None else length - self.played
        round_.stakes = Stakes(tuple(self.scores), left, self.rules.target)
        round_.start(self.first)
        return round_

    def score(self, round_: Round) -> None:
        for seat, standing in enumerate(round_.standings()):
            self.scores[seat] += standing.points
        self.played += 1
        self.first = (round_.first + 1) % self.seats

    @property
    def over(self) -> bool:
        if self.rules.target:
            return max(self.scores) >= self.rules.target
        return self.played == self.rules.length

    @property
    def leaders(self) -> tuple[int, ...]:
        best = max(self.scores)
        return tuple(seat for seat, score in enumerate(self.scores) if score == best)
