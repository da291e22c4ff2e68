"""Cards and moves, as they are written.

A move is `play CARD… [COLOUR] [with SEAT] [call]`, `draw`, `pass` or `challenge`.
"""

import re
from collections.abc import Mapping
from typing import Literal

from msgspec import Struct

from engine.errors import UnreadableMove
from engine.messages import msg

Card = str
"""A card's face in its written form, such as `r5` or `10h`."""


class Move(Struct, frozen=True, array_like=True, gc=False, cache_hash=True):
    verb: Literal["play", "draw", "pass", "challenge"]
    cards: tuple[Card, ...] = ()
    colour: str | None = None
    swap: int | None = None
    """The seat to swap hands with."""
    call: bool = False
    """The player announces that this play leaves one card."""

    def __str__(self) -> str:
        swap = "" if self.swap is None else f"with {self.swap}"
        words = (self.verb, *self.cards, self.colour, swap, "call" if self.call else "")
        return " ".join(filter(None, words))


DRAW = Move("draw")
PASS = Move("pass")
CHALLENGE = Move("challenge")

_BARE: dict[str, Move] = {move.verb: move for move in (DRAW, PASS, CHALLENGE)}


def read_move(text: str, cards: Mapping[str, Card], colours: Mapping[str, str]) -> Move:
    """Read a move, given how a game's cards and colours may be spelled in lower case."""
    match text.lower().split():
        case ["play", *words]:
            return _read_play(words, cards, colours)
        case [verb] if verb in _BARE:
            return _BARE[verb]
    raise UnreadableMove(
        msg("{text} is not a move: write play CARD, draw or pass.", text=repr(text.strip()[:40]))
    )


def _read_play(words: list[str], cards: Mapping[str, Card], colours: Mapping[str, str]) -> Move:
    swap = colour = None
    if call := words[-1:] == ["call"]:
        words.pop()
    if "with" in words:
        if words[-2:-1] != ["with"] or not re.fullmatch("[0-9]{1,3}", words[-1]):
            raise UnreadableMove(
                msg("After the cards, write with and a seat's number, as in: with 2.")
            )
        words, swap = words[:-2], int(words[-1])
    if not words:
        raise UnreadableMove(msg("Say which card to play."))
    if len(words) > 1 and words[-1] in colours:
        colour = colours[words.pop()]
    for word in words:
        if word not in cards:
            typed, example = repr(word[:20]), next(iter(cards.values()))
            raise UnreadableMove(
                msg(
                    "There is no card or colour called {word}: write one like {example}.",
                    word=typed,
                    example=example,
                )
                if colours
                else msg(
                    "There is no card called {word}: write one like {example}.",
                    word=typed,
                    example=example,
                )
            )
    return Move("play", tuple(cards[word] for word in words), colour, swap, call)
