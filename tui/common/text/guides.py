"""A game for a newcomer: a few of its cards, how to play a first round, and a reference."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from msgspec import Struct

from engine.messages import Text, pmsg

REACTIONS = (
    pmsg("a reaction in the chat", "Nice!"),
    pmsg("a reaction in the chat", "Ouch"),
    pmsg("a reaction in the chat", "Ha!"),
    pmsg("a reaction in the chat", "GG"),
)
"""What can be said with one key or one tap."""


class CardExample(NamedTuple):
    cards: str
    title: Text
    text: Text
    note: Text


class Guide(Struct, frozen=True):
    showcase: str
    """Cards in their written form."""
    primer: Text
    reference: Sequence[CardExample] = ()
    topics: Mapping[Text, Callable[[], Text]] = {}
    """Further pages of the help, in Markdown, by title."""
