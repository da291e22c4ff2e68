"""A game's lessons, which are data: `lessons.toml` in its folder."""

import tomllib
from importlib.resources import files

import msgspec

from engine.exercise import Exercise
from engine.game import Game
from engine.messages import Message
from engine.prose import prose


class Lesson(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    name: str
    """Progress is stored under this, so it never changes."""
    title: Message
    exercises: tuple[Exercise, ...]


def lessons(game: Game) -> list[Lesson]:
    """In the order in which to take them. A game may have none."""
    page = files(game.package) / "lessons.toml"
    return read_lessons(page.read_text("utf-8")) if page.is_file() else []


def read_lessons(toml: str) -> list[Lesson]:
    found = tomllib.loads(toml)["lessons"]
    return msgspec.convert(found, list[Lesson], dec_hook=lambda kind, english: prose(english))
