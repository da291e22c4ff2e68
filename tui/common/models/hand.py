"""A player's own cards, and what they can do with them."""

from msgspec import Struct

from engine.messages import Text
from tui.common.intents.base import Intent
from tui.common.models.parts import Button, Remark


class Held(Struct):
    id: str
    card: str
    about: Text
    tap: Intent | None
    dim: bool
    picked: int
    """Its place in the play that is being built, from 1, or 0."""


class Choice(Struct):
    button: Button
    face: str
    """The face whose colours it takes, if any."""
    seat: int | None
    """The seat that it chooses, if any."""


class Question(Struct):
    text: Text
    card: str
    choices: list[Choice]
    cancel: Intent


class Hand(Struct):
    cards: list[Held]
    laying: list[str]
    second_tap_plays: bool
    note: Remark
    buttons: list[Button]
    draw: Intent | None
    put_back: Intent | None
    question: Question | None
