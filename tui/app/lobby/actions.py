"""The lobby's actions, as Textual's bindings and buttons name them."""

from engine.messages import Text
from tui.app.widgets.chrome import KeyButton

LOCAL = ("options", "copy", "qr", "ssh", "roster", "let_in", "club")
"""The screen does these itself. For the rest it sends the intent that the presenter offers."""
WAY_ACTIONS = {"web": "qr", "ssh": "ssh"}
"""The action that opens each way in for visitors."""


def action_of(name: str) -> str:
    return name if name in LOCAL else f"send({name!r})"


def button(name: str, label: Text, classes: str = "") -> KeyButton:
    return KeyButton(name, label, action_of(name), classes)
