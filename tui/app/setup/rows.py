"""The rows of the options: each shows one field of the proposal, and says what it was set to."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import HorizontalGroup, VerticalGroup
from textual.content import Content
from textual.message import Message
from textual.widget import Widget
from textual.widgets import Static

from engine.game import Preset
from engine.messages import commas, msg, pmsg
from tui.app.keys import bind_keys
from tui.app.widgets.chrome import KeyButton, Line, content
from tui.app.widgets.fields import ChoiceControl, TextControl
from tui.common.config.presets import is_saved
from tui.common.controllers.options import Proposal, RefusedValue
from tui.common.models.options import Field
from tui.common.text.language import render

_MOST_TILES = 5
_TILE_WIDTH = 18


@dataclass
class ValueChosen(Message):
    name: str
    value: str
    typed: bool = False


class Row(HorizontalGroup):
    """A field beside its meaning, or beside the reason that its value is refused."""

    def __init__(self, field: Field) -> None:
        super().__init__()
        self.field = field.name
        self._meaning = Static(markup=False, classes="meaning")
        self._editor: ChoiceControl[str] | TextControl
        if field.kind in ("number", "text"):
            self._editor = TextControl(field.name, field.label, _usual(field))
        else:
            self._editor = ChoiceControl(field.name, field.label, dict(field.choices), field.value)

    def compose(self) -> ComposeResult:
        yield self._editor
        yield self._meaning

    def show(self, field: Field, refused: RefusedValue | None, typing: bool) -> None:
        editor = self._editor
        if isinstance(editor, ChoiceControl):
            # Another page may since have taken the refused value out of the choices.
            offered = refused and refused.typed in dict(field.choices)
            editor.show(refused.typed if refused and offered else field.value)
        elif not typing:
            text = refused.typed if refused else field.value and render(field.shown)
            editor.show(text, "" if field.value else field.shown, _usual(field))
        meaning = render(field.problem or field.unavailable or field.meaning)
        if meaning != self._meaning.content:
            self._meaning.update(meaning)
        self.set_class(bool(refused), "-refused")
        self.set_class(bool(field.unavailable) and not refused, "-barred")

    def on_form_control_adjusted(self) -> None:
        if isinstance(self._editor, TextControl):
            self.post_message(ValueChosen(self.field, self._editor.text, typed=True))
        else:
            self.post_message(ValueChosen(self.field, self._editor.value))


def _usual(field: Field) -> list[str]:
    """A target's label includes the length of its match, which is no part of what is typed."""
    is_target = field.name == "target"
    return [value if is_target or not value else render(label) for value, label in field.choices]


class _Tile(Static):
    preset = ""

    def show(self, preset: Preset, chosen: bool) -> None:
        self.preset, self.border_title = preset.name, content(preset.title)
        self.update(content(preset.meaning))
        self.set_class(chosen, "-chosen")

    def on_click(self) -> None:
        self.post_message(ValueChosen("preset", self.preset))


class Tiles(HorizontalGroup, can_focus=True):
    """The presets side by side: as many as fit, the chosen one among them."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left", "step(-1)", show=False),
        bind_keys("right,space", "step(1)", pmsg("footer", "change"), key_display="←→"),
    ]

    def __init__(self) -> None:
        super().__init__(id="preset")
        self._tiles = [_Tile() for _ in range(_MOST_TILES)]
        self._presets: Mapping[str, Preset] = {}
        self._chosen, self._first = "", 0

    def compose(self) -> ComposeResult:
        yield from self._tiles

    def show(self, presets: Mapping[str, Preset], chosen: str) -> None:
        self._presets, self._chosen = presets, chosen
        self.on_resize()

    def on_resize(self) -> None:
        names = list(self._presets)
        if not names:
            return
        room = min(_MOST_TILES, max(2, (self.size.width or self.app.size.width) // _TILE_WIDTH))
        place = names.index(self._chosen)
        self._first = max(0, place - room + 1, min(self._first, place, len(names) - room))
        shown = names[self._first : self._first + room]
        for nth, tile in enumerate(self._tiles):
            tile.display = nth < len(shown)
            if tile.display:
                tile.show(self._presets[shown[nth]], shown[nth] == self._chosen)
                counted = shown[nth] == self._chosen and len(names) > room
                count = msg("{place} of {count}", place=place + 1, count=len(names))
                tile.border_subtitle = content(count) if counted else ""

    def action_step(self, step: int) -> None:
        names = list(self._presets)
        self.post_message(
            ValueChosen("preset", names[(names.index(self._chosen) + step) % len(names)])
        )


class Presets(VerticalGroup):
    """Named rules, what the chosen ones come to, and the player's own to save or delete."""

    field = "preset"

    def __init__(self) -> None:
        super().__init__()
        self._tiles, self._meaning = Tiles(), Line(classes="meaning")
        self._delete = KeyButton("delete_preset", msg("Delete"))

    def compose(self) -> ComposeResult:
        yield self._tiles
        with HorizontalGroup(id="chosen"):
            yield self._meaning
            with VerticalGroup():
                yield KeyButton("save_preset", msg("Save as..."))
                yield self._delete

    def show(self, proposal: Proposal) -> None:
        refused, rules = proposal.refused.get("preset"), proposal.options.rules
        chosen = refused.typed if refused else proposal.preset
        self._tiles.show(proposal.presets, chosen)
        differences = commas(rules.differences())
        says = (
            msg("House rules: {rules}.", rules=differences)
            if differences
            else msg("No house rules.")
        )
        self._meaning.say(refused.reason if refused else says)
        self.set_class(bool(refused), "-refused")
        self._delete.display = is_saved(chosen, rules.name)


class Targets(Line):
    """The targets that suit the scoring, each with the length of its match."""

    def show(self, field: Field) -> None:
        markup = "[@click=choose({})]$label[/]"
        lines = (
            Content.from_markup(markup.format(score), label=render(label))
            for score, label in field.choices
        )
        self.say(Content("\n").join(lines))

    def action_choose(self, score: int) -> None:
        self.post_message(ValueChosen("target", str(score)))


def rows_for(fields: Sequence[Field]) -> list[Widget]:
    rows: list[Widget] = []
    for field in fields:
        rows.append(Presets() if field.name == "preset" else Row(field))
        if field.name == "target":
            rows.append(Targets())
    return rows
