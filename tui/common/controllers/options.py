"""Changing a table's options, one field at a time, for every front end."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple, Self

from msgspec.structs import replace

from engine.errors import BadRules
from engine.game import Preset
from engine.match import Rules
from engine.messages import Text, msg
from engine.options import OneOf, Option
from net import OPTIONS, OchoError, TableOptions, plain
from net.protocol.messages import Status
from tui.common.config.lineup import with_lineup
from tui.common.config.presets import CUSTOM, describe, last_rules, presets, rules_of
from tui.common.models.options import Field, Fieldset
from tui.common.presenters.options import (
    LENGTHS,
    Occupancy,
    fieldsets,
    game_option,
    preset_option,
    seal_obstacle,
)
from tui.common.text.language import render, viewer_language
from tui.common.text.spelling import outline


class RefusedValue(NamedTuple):
    typed: str
    reason: Text


class Proposal:
    """Options while they are being changed. A table would always accept `options`.

    A value that is refused is kept in `refused`, and tried again after each change, so two options
    that conflict can be put right from either side.
    """

    def __init__(self, options: TableOptions, occupancy: Occupancy, stored: bool = True) -> None:
        """`stored` offers the presets and last rules of this machine, which are no visitor's."""
        self.options, self.occupancy, self._stored = options, occupancy, stored
        self.refused: dict[str, RefusedValue] = {}
        self.presets: dict[str, Preset] = {}
        """Rules that match no preset are kept here too, so trying a preset does not lose them."""
        self.preset = CUSTOM
        self.load_presets()

    @classmethod
    def at(cls, status: Status, stored: bool = True) -> Self:
        return cls(status.options, Occupancy.of(status), stored)

    def load_presets(self, chosen: str = CUSTOM) -> None:
        game = self.options.rules.game
        self.presets = presets(game.name) if self._stored else dict(game.presets)
        self.preset = chosen
        self.refused.pop("preset", None)
        self._match_preset()

    def fieldsets(self) -> list[Fieldset]:
        return [
            replace(group, fields=[self._with_problem(field) for field in group.fields])
            for group in self._fieldsets()
        ]

    def fields(self) -> dict[str, Field]:
        return {field.name: field for group in self.fieldsets() for field in group.fields}

    def set(self, name: str, typed: str) -> None:
        """`typed` is a value of the field, its label, or whatever a person typed."""
        for each in self._outdated_by(name):
            self.refused.pop(each, None)
        self.refused[name] = RefusedValue(typed, "")
        for each in dict.fromkeys([name, *self.refused]):
            if each not in self.refused:  # A line-up has just replaced the preset.
                continue
            try:
                self._apply(each, self.refused[each].typed)
                del self.refused[each]
            except (OchoError, BadRules) as error:
                self.refused[each] = self.refused[each]._replace(reason=error.message)

    def next_preset(self) -> None:
        """Choose the next preset that this table can play."""
        names = list(self.presets)
        place = names.index(self.preset) + 1
        for name in names[place:] + names[:place]:
            self.set("preset", name)
            if not self.refused:
                return

    def _fieldsets(self) -> list[Fieldset]:
        return fieldsets(self.options, self.occupancy, self.presets, self.preset)

    def _with_problem(self, field: Field) -> Field:
        refused = self.refused.get(field.name)
        return replace(field, problem=refused.reason) if refused else field

    def _outdated_by(self, name: str) -> Iterator[str]:
        """The fields whose refused values no longer matter once this one is set."""
        rules = (*LENGTHS, *self.options.rules.game.options)
        if name in ("game", "preset"):
            yield from (*rules, "game", "preset")
        elif name in rules:
            yield from ("game", "preset", *(LENGTHS if name in LENGTHS else ()))

    def _apply(self, name: str, typed: str) -> None:
        """Raises `Refused` or `BadRules`, and then nothing has changed."""
        if name == "lineup":
            self._line_up(typed)
            return
        rules, value = self.options.rules, self._read(name, typed)
        if name == "game":
            if value != rules.name:
                self._take(rules=last_rules(value) if self._stored else Rules(value))
                self.load_presets()
        elif name == "preset":
            self._take(rules=rules_of(rules.name, self.presets[value]))
            self.preset = value
        elif name in OPTIONS:
            self._take(**{name: value})
        else:
            self._take(rules=_changed(rules, name, value))
            self._match_preset()

    def _line_up(self, typed: str) -> None:
        lineup = _choice_of(typed, self.fields()["lineup"].choices)
        options = with_lineup(self.options, lineup, self._stored)
        rules = options.lined_up(self.occupancy.played).rules
        self._take(lineup=options.lineup, matches=options.matches, rules=rules)
        self.load_presets()

    def _read(self, name: str, typed: str) -> Any:
        game = self.options.rules.game
        declared: dict[str, Option] = {"game": game_option(), "preset": preset_option(self.presets)}
        declared |= {**LENGTHS, **game.options, **OPTIONS}
        if name not in declared:
            unknown = repr(name[:20])
            raise BadRules(msg("{game} has no option {name}.", game=game.title, name=unknown))
        field = self.fields()[name]
        typed = _choice_of(typed, field.choices)
        if typed in dict(field.choices) and isinstance(declared[name], OneOf):
            return typed
        value = declared[name].read(plain(typed), viewer_language())
        obstacle = seal_obstacle(self.options, self.occupancy) if name == "sealed" else ""
        if value is True and (obstacle := obstacle or field.unavailable):
            raise BadRules(obstacle)
        return value

    def _take(self, **changes: Any) -> None:
        options = replace(self.options, **changes)
        options.check()
        options.check_table(self.occupancy.seated, self.occupancy.web)
        self.options = options

    def _match_preset(self) -> None:
        """The chosen preset stays chosen for as long as the rules have its options."""
        rules = self.options.rules
        named = {name: each for name, each in self.presets.items() if name != CUSTOM}
        chosen = [named[self.preset]] if self.preset in named else []
        preset = rules.preset_among(chosen) or rules.preset_among(named.values())
        if preset is None:
            preset = self.presets[CUSTOM] = Preset(
                CUSTOM, msg("Custom"), describe(rules), rules.changed, rules.rounds, rules.target
            )
        self.preset = preset.name


def _changed(rules: Rules, name: str, value: Any) -> Rules:
    if name in LENGTHS:
        return replace(rules, **dict.fromkeys(LENGTHS) | {name: value})
    return replace(rules, options=replace(rules, options=rules.options | {name: value}).changed)


def _choice_of(typed: str, choices: Sequence[tuple[str, Text]]) -> str:
    """The value that was typed, or whose label was. Anything else is returned as it is."""
    if typed in dict(choices):
        return typed
    return {outline(render(label)): value for value, label in choices}.get(outline(typed), typed)
