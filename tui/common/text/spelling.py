"""Knowing a word however a keyboard spells it."""

import re
import unicodedata

from net import plain

WORD = re.compile(r"[^\s,،]+")
_TYPED_FOR = str.maketrans({"đ": "dj", "ي": "ی", "ك": "ک"})
"""Letters that a keyboard may lack, or have only in their Arabic forms."""


def to_latin(serbian: str) -> str:
    """Only Cyrillic letters change, so fields, keys and shell commands stay as they are."""

    def word(found: re.Match[str]) -> str:
        import cyrtranslit  # Not for English.

        latin: str = cyrtranslit.to_latin(found[0], "sr")
        # Љ is Lj at the start of a word, and LJ in a word of capitals.
        return latin.upper() if len(found[0]) > 1 and found[0].isupper() else latin

    return re.sub(r"[\u0400-\u04ff]+", word, serbian)


def folded(text: str) -> str:
    """Without what keyboards differ in: case, accents, commas, digits and Serbian's two scripts."""
    letters = unicodedata.normalize("NFD", to_latin(plain(text)).casefold().translate(_TYPED_FOR))
    return " ".join(WORD.findall("".join(c for c in letters if not unicodedata.combining(c))))


def outline(phrase: str) -> str:
    """Without spaces, since Persian words are written apart, half apart or together.

    A space between digits stays, or 1,5 would be read as 15.
    """
    return re.sub(r"(?<!\d) | (?!\d)", "", folded(phrase))
