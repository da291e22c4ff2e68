"""A table's options as a form, which each front end lays out in its own way."""

from collections.abc import Mapping, Sequence
from typing import Any, Literal, NamedTuple, Self

from msgspec.structs import replace

from engine.catalog import GAMES
from engine.game import Preset
from engine.match import LONGEST, Rules
from engine.messages import Text, commas, full_stop, msg, pmsg, sentences
from engine.options import AutoSwitch, Number, OneOf, Option, rival
from net import OPTIONS, Refused, TableOptions
from net.protocol.messages import Status
from tui.common.config.lineup import write_lineup
from tui.common.models.options import Field, Fieldset

USUAL_SEATS = 4
LENGTHS = {
    "rounds": Number(
        "rounds",
        msg("Rounds"),
        msg("Or play a number of rounds"),
        None,
        least=1,
        most=LONGEST,
        plural=True,
    ),
    "target": Number(
        "target", msg("Target"), msg("Or play to a score"), None, least=1, most=LONGEST
    ),
}
_USUAL_VALUES: dict[str, Sequence[float]] = {
    "matches": (3, 5, 7, 10),
    "rounds": (1, 2, 3, 5, 10),
    "turn_time": (0, 15, 30, 60, 120),
    "grace": (10, 30, 60, 120, 300),
    "pace": (0, 0.4, 0.8, 1.5, 3),
}


class Occupancy(NamedTuple):
    """Who is at a table, as far as that bears on its options."""

    seated: int = 0
    bots: int = 0
    web: bool = False
    """Browsers may join."""
    played: int = 0
    """The matches of an evening that goes on."""

    @classmethod
    def of(cls, status: Status) -> Self:
        bots = sum(bool(each.level) for each in status.seats)
        played = status.evening.played if status.evening.unfinished else 0
        return cls(len(status.seats), bots, status.web, played)

    def expected(self, options: TableOptions) -> tuple[int, int]:
        """The seats and the bots from which a match's length is estimated, on every screen."""
        enough = self.seated in options.rules.seats
        return options.players or (self.seated if enough else USUAL_SEATS), self.bots


def game_option() -> OneOf:
    titles = {name: game.title for name, game in GAMES.items()}
    return OneOf("game", msg("Game"), msg("Which game to play"), None, titles)


def preset_option(presets: Mapping[str, Preset]) -> OneOf:
    titles = {name: preset.title for name, preset in presets.items()}
    return OneOf("preset", msg("Preset"), "", None, titles)


def fieldsets(
    options: TableOptions, occupancy: Occupancy, presets: Mapping[str, Preset], preset: str
) -> list[Fieldset]:
    rules = options.rules
    match = [
        field(game_option(), rules.name),
        replace(field(preset_option(presets), preset), meaning=full_stop(presets[preset].meaning)),
        *_length_fields(rules, *occupancy.expected(options)),
    ]
    house_rules = [
        replace(field(rules.game.options[name], value), unavailable=_rule_obstacle(options, name))
        for name, value in rules.values.items()
    ]
    table = [
        _sealing_field(options, occupancy)
        if name == "sealed"
        else field(option, getattr(options, name), rules.seats if name == "players" else ())
        for name, option in OPTIONS.items()
        if name != "matches"
    ]
    evening = [field(OPTIONS["matches"], options.matches), _lineup_field(options)]
    groups = [
        Fieldset("match", msg("Match"), match, folded=False),
        Fieldset("rules", msg("House rules"), house_rules),
        Fieldset("table", pmsg("options", "Table"), table),
        Fieldset("evening", pmsg("options", "Evening"), evening),
    ]
    return [group for group in groups if group.fields]


def field(option: Option, value: Any, usual: Sequence[float] = ()) -> Field:
    """`usual` are the values to suggest for a number."""
    kind: Literal["switch", "number", "choice"]
    values: Sequence[Any]
    if isinstance(option, Number):
        every = range(int(option.least), int(option.most) + 1)
        values = [None] * bool(option.unset) + [*(usual or _USUAL_VALUES.get(option.name, every))]
        kind = "number"
    elif isinstance(option, OneOf):
        kind, values = "choice", list(option.choices)
    elif isinstance(option, AutoSwitch):
        kind, values = "choice", (None, True, False)
    else:
        kind, values = "switch", (False, True)
    return Field(
        name=option.name,
        label=option.label,
        meaning=full_stop(option.explain(value)),
        kind=kind,
        value=_typed(value),
        shown=option.show(value) or pmsg("a number that is not set", "none"),
        choices=[(_typed(each), option.show(each)) for each in values],
    )


def _typed(value: object) -> str:
    if isinstance(value, bool):
        return "on" if value else "off"
    return "" if value is None else f"{value:g}" if isinstance(value, float) else str(value)


def _rule_obstacle(options: TableOptions, name: str) -> Text:
    rules = options.rules
    if other := rival(rules.game.options, rules.options, name):
        return msg("It does not go with {option}.", option=other.noun)
    if name == rules.game.out_of_turn and options.sealed:
        return msg("Not when sealed: a move that came too late would show the host a card.")
    return ""


def _sealing_field(options: TableOptions, occupancy: Occupancy) -> Field:
    whole = field(OPTIONS["sealed"], options.sealed)
    barred = _typed(True) if seal_obstacle(options, occupancy) else None
    return replace(whole, choices=[each for each in whole.choices if each[0] != barred])


def seal_obstacle(options: TableOptions, occupancy: Occupancy) -> Text:
    """Why this table cannot insist on the sealed dealer. Empty if it can."""
    try:
        replace(options, sealed=True).check_table(0, occupancy.web)
    except Refused as refused:
        return refused.message
    for rules in (options.rules, *options.lineup):
        if other := rules.out_of_turn:
            return msg(
                "Not with {option}: a move that came too late would show the host a card.",
                option=other.noun,
            )
    return ""


def _lineup_field(options: TableOptions) -> Field:
    typed, none = write_lineup(options.lineup), pmsg("a number that is not set", "none")
    every_game = ", ".join(GAMES), commas(game.title for game in GAMES.values())
    return Field(
        name="lineup",
        label=pmsg("an option", "Line-up"),
        meaning=msg("The evening's games or presets in turn, with commas between."),
        kind="text",
        value=typed,
        shown=typed or none,
        choices=[("", none), every_game],
    )


def _length_fields(rules: Rules, seats: int, bots: int) -> list[Field]:
    estimate = rules.estimate(seats, bots)
    rounds = field(LENGTHS["rounds"], rules.length)
    target = field(LENGTHS["target"], rules.target, rules.scoring.targets)
    targets = [
        (str(score), msg("{score} ({estimate})", score=score, estimate=each.in_words()))
        for score, each in rules.targets(seats, bots).items()
    ]
    meaning: Text = sentences(target.meaning, rules.scoring.meaning)
    if rules.target:
        meaning = msg("The match ends at this score: {estimate}.", estimate=estimate.in_words())
    else:
        rounds = replace(rounds, meaning=msg("About {time}.", time=estimate.duration))
    return [rounds, replace(target, meaning=meaning, choices=targets)]
