"""The unit of a lesson or a puzzle: a position in which seat 0 has a move to find."""

from typing import Any

from msgspec import Struct

from engine.messages import Message


class Exercise(Struct, frozen=True, forbid_unknown_fields=True, kw_only=True):
    """Moves are in notation. In `steps`, `also` and `wrong`, a `*` stands for anything."""

    position: dict[str, Any]
    before: tuple[str, ...] = ()
    """Moves that lead up to it, so that the table can tell what has just happened."""
    task: Message
    line: tuple[str, ...] = ()
    """In an exercise of several moves, one way to the answer, which then empties the hand."""
    steps: dict[str, tuple[str, ...]] = {}
    """The moves that may come before such an answer, each with the other seats' replies."""
    answer: str
    also: tuple[str, ...] = ()
    """Other moves that are right."""
    after: tuple[str, ...] = ()
    """The other seats' replies to a right move."""
    moral: Message
    wrong: dict[str, Message] = {}
    """Why a move that the rules allow is wrong, by pattern. The first match is told."""
