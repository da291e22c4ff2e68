"""Text that is written in data files, as messages: the lessons and the pages in Markdown.

The extractors in tools/extractors.py read the same files through this module, so the catalog holds
exactly the templates that are looked up here.
"""

import re
from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

from engine.catalog import GAMES
from engine.messages import CardName, Message, Text, joined


@cache
def _card_symbols() -> dict[str, CardName]:
    """The cards that are written in one way and said in another, such as "Q♥"."""
    names = (game.name_card(card) for game in GAMES.values() for card in game.cards)
    return {str(name): name for name in names if name.written != name.spoken}


def prose(english: str) -> Message:
    """Each card symbol becomes an argument, so that a screen reader is given its name."""
    cards: dict[str, CardName] = {}

    def field(word: re.Match[str]) -> str:
        if not (name := _card_symbols().get(word[0])):
            return word[0]
        cards[f"card_{name.card}"] = name
        return f"{{card_{name.card}}}"

    escaped = english.replace("{", "{{").replace("}", "}}")
    return Message(re.sub(r"\w+[^\w\s]", field, escaped), cards)


class Block(NamedTuple):
    """A heading, a paragraph, an item of a list or a row of a table."""

    line: int
    """Where it starts in its file, from 1."""
    marker: str
    """The Markdown that opens it: "## ", "- ", "|", or nothing for a paragraph."""
    cells: tuple[Text, ...]
    """One, unless it is a row."""

    def markdown(self) -> Text:
        if self.marker == "|":
            return joined("| ", joined(*self.cells, separator=" | "), " |")
        return joined(self.marker, *self.cells)


_BLOCK = re.compile(r"^(?:(\|).*|(#+ |- |)\S.*(?:\n(?!- |\||#).+)*)", re.MULTILINE)


def read_blocks(markdown: str) -> list[Block]:
    """Reads only the Markdown that the pages use. Line breaks are no part of a template."""
    blocks = []
    for found in _BLOCK.finditer(markdown):
        marker = found[1] or found[2]
        text = " ".join(found[0].removeprefix(marker).split())
        cells = map(str.strip, text.removesuffix("|").split("|")) if marker == "|" else [text]
        texts = (prose(cell) if any(map(str.isalpha, cell)) else cell for cell in cells)
        blocks.append(Block(markdown.count("\n", 0, found.start()) + 1, marker, tuple(texts)))
    return blocks


def write_blocks(blocks: Iterable[Block]) -> Text:
    """Markdown, with each block on one line."""
    parts: list[Text] = []
    before = None
    for block in blocks:
        if parts and not (block.marker == before and before in ("- ", "|")):
            parts.append("\n")
        parts += block.markdown(), "\n"
        before = block.marker
    return joined(*parts)
