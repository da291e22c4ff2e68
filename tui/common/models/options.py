"""The form of a table's options."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from engine.messages import Text


class Field(Struct, frozen=True):
    name: str
    label: Text
    meaning: Text
    kind: Literal["switch", "number", "text", "choice"]
    value: str
    """As it would be typed, which is how a front end sends another back. Empty is unset."""
    shown: Text
    """The value in words."""
    choices: Sequence[tuple[str, Text]]
    """Each value and its label. For a number, they are suggestions."""
    unavailable: Text = ""
    """Why it cannot be changed while the other options are as they are."""
    problem: Text = ""
    """Why the last value was refused."""


class Fieldset(Struct, frozen=True):
    name: str
    title: Text
    fields: Sequence[Field]
    folded: bool = True
    """Where there is little room, it starts closed."""
