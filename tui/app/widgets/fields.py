"""The rows of a form. Up and down go from row to row, and left and right change the value.

Each row has arrows to tap, so a form needs no keyboard, and no state is shown by colour alone.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import ClassVar, Generic, TypeVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import HorizontalGroup
from textual.message import Message
from textual.widget import Widget
from textual.widgets import Input, Static

from engine.messages import Text, msg, pmsg
from tui.app.keys import bind_keys
from tui.app.widgets.chrome import Line
from tui.common.text.language import render

Value = TypeVar("Value")

FORM_KEYS = [bind_keys("tab", "app.focus_next", pmsg("footer", "choose"), key_display="↑↓")]
"""For the footer of a page that is a form."""


class _Arrow(Static):
    def __init__(self, field: "FormControl", step: int) -> None:
        super().__init__("‹" if step < 0 else "›", classes="back" if step < 0 else "on")
        self._field, self._step = field, step

    def on_click(self) -> None:
        self._field.action_step(self._step)


class FormControl(HorizontalGroup):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up", "app.focus_previous", show=False),
        Binding("down", "app.focus_next", show=False),
    ]

    @dataclass
    class Adjusted(Message):
        field: "FormControl"

    def __init__(self, id: str, label: Text, hint: Text, editor: Widget) -> None:
        super().__init__(id=id)
        self.label, self.hint, self._editor = label, hint, editor

    def compose(self) -> ComposeResult:
        yield Line(self.label, classes="label")
        yield _Arrow(self, -1)
        yield self._editor
        yield _Arrow(self, 1)

    def on_click(self) -> None:
        self.take_focus()

    def take_focus(self) -> None:
        self.screen.set_focus(self._editor)

    def action_step(self, step: int) -> None:
        raise NotImplementedError


class _ValueLabel(Line, can_focus=True):
    def on_click(self) -> None:
        self.query_ancestor(FormControl).action_step(1)


class ChoiceControl(FormControl, Generic[Value]):
    """One of a few values, each with its words."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left", "step(-1)", show=False),
        bind_keys("right,space", "step(1)", pmsg("footer", "change"), key_display="←→"),
    ]

    def __init__(
        self, id: str, label: Text, choices: Mapping[Value, Text], value: Value, hint: Text = ""
    ) -> None:
        self._chosen = _ValueLabel(choices[value])
        super().__init__(id, label, hint, self._chosen)
        self._choices, self.value = choices, value

    def action_step(self, step: int) -> None:
        values = list(self._choices)
        self.show(values[(values.index(self.value) + step) % len(values)])
        self.post_message(self.Adjusted(self))

    def show(self, value: Value) -> None:
        self.value = value
        self._chosen.say(self._choices[value])


class SwitchControl(ChoiceControl[bool]):
    def __init__(self, id: str, label: Text, value: bool, hint: Text = "") -> None:
        super().__init__(id, label, {False: msg("off"), True: msg("on")}, value, hint)


class _SteppingInput(Input):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left", "step(-1)", show=False),
        bind_keys("right", "step(1)", pmsg("footer", "change, or type a number"), key_display="←→"),
    ]

    def action_step(self, step: int) -> None:
        self.query_ancestor(FormControl).action_step(step)


class TextControl(FormControl):
    """Typed text. The arrows go through the `usual` values."""

    def __init__(self, id: str, label: Text, usual: Sequence[str] = ()) -> None:
        self._input = (_SteppingInput if usual else Input)(compact=True)
        super().__init__(id, label, "", self._input)
        self._usual, self._shown = usual, ""
        self.set_class(not usual, "-free")

    @property
    def text(self) -> str:
        return self._input.value.strip()

    def show(self, text: str, blank: Text, usual: Sequence[str]) -> None:
        """`blank` says what an empty field means."""
        self._usual, self._shown, self._input.placeholder = usual, text, render(blank)
        if text != self.text:
            self._input.value = text
            self._input.select_all()

    def action_step(self, step: int) -> None:
        if usual := self._usual:
            place = usual.index(self.text) + step if self.text in usual else min(0, step)
            self._input.value = usual[place % len(usual)]
            self._input.select_all()

    def on_input_changed(self) -> None:
        if self.text != self._shown:
            self._shown = self.text
            self.post_message(self.Adjusted(self))


class ControlHelp(Line):
    """Says what the focused row of a form means."""

    def on_mount(self) -> None:
        self.watch(self.screen, "focused", self.explain)

    def explain(self) -> None:
        focused = self.screen.focused
        field = focused.parent if focused else None
        self.say((field.hint if isinstance(field, FormControl) else "") or " ")
