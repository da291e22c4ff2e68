"""The form of a table's options."""

from typing import Literal

from msgspec import Struct


class Field(Struct):
    name: str
    label: str
    meaning: str
    kind: Literal["switch", "number", "choice"]
    value: str
    choices: list[tuple[str, str]]
    """Each value and its label. For a number, they are suggestions."""
    unavailable: str
    problem: str
    """Why the last value was refused."""


class Fieldset(Struct):
    title: str
    fields: list[Field]
    folded: bool
