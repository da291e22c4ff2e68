"""Binding the actions of `tui.common.config.keys`, and showing the keys in force."""

from collections.abc import Mapping
from typing import cast

from textual.binding import Binding
from textual.dom import DOMNode
from textual.keys import key_to_character

from engine.messages import Text
from tui.common.config.keys import ACTIONS, keys_of

_SHOWN = {
    "escape": "esc",
    "backspace": "bksp",
    "left": "←",
    "right": "→",
    "up": "↑",
    "down": "↓",
}


def bind(
    name: str,
    action: str | None = None,
    footer: Text = "",
    priority: bool = False,
    key_display: str | None = None,
) -> Binding:
    """The keys of the action `name` run `action`, which by default is called the same."""
    return bind_keys(ACTIONS[name].keys, action or name, footer, priority, key_display, name)


def bind_keys(
    keys: str,
    action: str,
    footer: Text = "",
    priority: bool = False,
    key_display: str | None = None,
    id: str | None = None,
) -> Binding:
    """With no `id`, the settings cannot change the keys."""
    # Textual only carries a description. Our `Footer` renders it, for each viewer.
    description = cast(str, footer)
    return Binding(keys, action, description, key_display=key_display, priority=priority, id=id)


def shown(key: str) -> str:
    character = key_to_character(key) or ""
    return _SHOWN.get(key) or (character if character.isprintable() and character.strip() else key)


def help_row(name: str, keymap: Mapping[str, str]) -> tuple[str, Text, str]:
    return ", ".join(map(shown, keys_of(name, keymap))), ACTIONS[name].meaning, name


def actions_of(*nodes: DOMNode) -> list[str]:
    """The names of the actions that these nodes bind, for the help."""
    classes = (each for node in nodes for each in reversed(type(node).__mro__))
    bindings = Binding.make_bindings(b for each in classes for b in vars(each).get("BINDINGS", ()))
    names = {binding.id for binding in bindings}
    return [name for name in ACTIONS if name in names]
