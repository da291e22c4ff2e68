"""A table's options as a form, which each front end shows in its own way."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import replace

from engine.catalog import GAMES
from engine.errors import BadRules
from engine.game import Preset
from engine.match import LONGEST, Rules
from engine.messages import Text, commas
from engine.options import Choice, Number, Option, Switch, rival
from net.errors import Code, Refused
from net.protocol.options import OPTIONS, TableOptions
from tui.common.config.presets import CUSTOM, rules_of
from tui.common.text.language import render
from tui.common.text.words import counted

Group = Literal["match", "rules", "table"]

_LENGTHS = {
    "rounds": Number(
        "rounds", "Rounds", "Or play a number of rounds", None, least=1, most=LONGEST, plural=True
    ),
    "target": Number("target", "Target", "Or play to a score", None, least=1, most=LONGEST),
}
_USUAL_VALUES: dict[str, Sequence[float]] = {
    "rounds": (1, 2, 3, 5, 10),
    "turn_time": (0, 15, 30, 60, 120),
    "grace": (10, 30, 60, 120, 300),
    "pace": (0, 0.4, 0.8, 1.5, 3),
}
_USUAL_TABLE = 4
_TOO_LATE = "a move that came too late would show the host a card"
_NOT_SEALED_ON_WEB = "A browser seat runs on the host's machine, so this table cannot be sealed."


class Field(Struct, frozen=True):
    name: str
    label: str
    meaning: str
    kind: Literal["switch", "number", "choice"]
    value: Any
    shown: str
    """The value in words."""
    choices: tuple[tuple[Any, str], ...]
    """Values with their labels. A number may have others too."""
    group: Group
    unavailable: str = ""
    """Why it cannot be changed as the others stand."""


Presets = Mapping[str, Preset]


def fields(options: TableOptions, web: bool = False, presets: Presets | None = None) -> list[Field]:
    """With no `presets`, the game's own are offered."""
    rules = options.rules
    found = [_field(_game(), rules.name, "match")]
    if presets := rules.game.presets if presets is None else presets:
        found.append(_preset_field(rules, presets))
    found += _length_fields(rules, options.players or _USUAL_TABLE)
    for name, value in rules.values.items():
        field = _field(rules.game.options[name], value, "rules")
        if other := rival(rules.game.options, rules.options, name):
            field = replace(field, unavailable=f"It does not go with {other.noun}.")
        elif name == rules.game.out_of_turn and options.sealed:
            field = replace(field, unavailable=f"Not when sealed: {_TOO_LATE}.")
        found.append(field)
    for name, option in OPTIONS.items():
        usual = rules.seats if name == "players" else ()
        field = _field(option, getattr(options, name), "table", usual)
        if name == "sealed" and web:
            field = replace(field, unavailable=_NOT_SEALED_ON_WEB)
        elif name == "sealed" and (other := rules.out_of_turn):
            field = replace(field, unavailable=f"Not with {other.noun}: {_TOO_LATE}.")
        found.append(field)
    return found


def changed(
    options: TableOptions, name: str, value: object, presets: Presets | None = None
) -> TableOptions:
    """The options with one field set, to a value or to what a person typed. Raises `Refused`."""
    rules = options.rules
    presets = rules.game.presets if presets is None else presets
    declared = {"game": _game(), "preset": _presets(presets), **_LENGTHS}
    declared |= {**rules.game.options, **OPTIONS}
    try:
        if name not in declared:
            raise BadRules(f"{rules.game.title} has no option {name[:20]!r}.")
        option = declared[name]
        if name == "preset" and value == CUSTOM:
            return options
        chosen = option.read(value) if isinstance(value, str) else option.check(value)
        if name in OPTIONS:
            options = replace(options, **{name: chosen})
        elif name == "preset":
            options = replace(options, rules=rules_of(rules.name, presets[chosen]))
        else:
            options = replace(options, rules=_with(rules, name, chosen))
        options.check()
    except BadRules as error:
        raise Refused(Code.OPTIONS, str(error)) from None
    return options


def _with(rules: Rules, name: str, value: Any) -> Rules:
    if name == "game":
        return rules if value == rules.name else Rules(value)
    if name in _LENGTHS:
        return replace(rules, **dict.fromkeys(_LENGTHS) | {name: value})
    return replace(rules, options=replace(rules, options=rules.options | {name: value}).changed)


def _game() -> Choice:
    titles = {name: game.title for name, game in GAMES.items()}
    return Choice("game", "Game", "Which game to play", Rules().name, titles)


def _presets(presets: Presets) -> Choice:
    titles = {name: preset.title for name, preset in presets.items()}
    return Choice("preset", "Preset", "A set of rules with a name", CUSTOM, titles)


def _preset_field(rules: Rules, presets: Presets) -> Field:
    """Of the presets with these options, one that also has this length is the likeliest."""
    alike = [preset for preset in presets.values() if preset.options == rules.changed]
    alike.sort(key=lambda preset: rules_of(rules.name, preset).in_full() != rules.in_full())
    own = Preset(CUSTOM, "Custom", render(commas(rules.differences())).capitalize())
    chosen = alike[0] if alike else own
    field = _field(_presets({**presets, chosen.name: chosen}), chosen.name, "match")
    return replace(field, meaning=f"{chosen.meaning}.")


def _length_fields(rules: Rules, seats: int) -> list[Field]:
    estimate = rules.estimate(seats)
    rounds = _field(_LENGTHS["rounds"], rules.length, "match")
    target = _field(_LENGTHS["target"], rules.target, "match", rules.scoring.targets)
    targets = tuple((score, f"{score} ({long})") for score, long in rules.targets(seats).items())
    meaning = f"{target.meaning} {rules.scoring.meaning}"
    if rules.target:
        meaning = f"The match ends at this score: {estimate}."
    else:
        rounds = replace(rounds, meaning=f"About {counted(estimate.minutes, 'minute')}.")
    return [rounds, replace(target, meaning=meaning, choices=targets)]


def _field(option: Option, value: Any, group: Group, usual: Sequence[float] = ()) -> Field:
    kind: Literal["switch", "number", "choice"]
    values: Sequence[Any]
    if isinstance(option, Number):
        every = range(int(option.least), int(option.most) + 1)
        values = [None] * bool(option.unset) + [*(usual or _USUAL_VALUES.get(option.name, every))]
        kind = "number"
    elif isinstance(option, Choice):
        kind, values = "choice", list(option.choices)
    else:
        assert isinstance(option, Switch)
        kind, values = "switch", (False, True)
    show: Callable[[Any], Text] = option.show
    choices = tuple((each, render(show(each))) for each in values)
    meaning = f"{render(option.explain(value)).rstrip('.')}."
    shown = render(option.show(value)) or "none"
    return Field(option.name, render(option.label), meaning, kind, value, shown, choices, group)
