"""The parts that every screen is made of."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from engine.messages import Text
from tui.common.intents.base import Intent

Tone = Literal["plain", "good", "warning", "bad"]


class Button(Struct):
    label: Text
    ask: Intent | None
    """None while it cannot be pressed."""
    main: bool = False
    key: str = ""
    pressed: bool | None = None
    """Of a button that stays down."""


class Remark(Struct):
    text: Text
    tone: Tone = "plain"


class Grid(Struct):
    """A small table of figures."""

    title: Text
    headings: Sequence[Text]
    rows: Sequence[Sequence[Text]]
