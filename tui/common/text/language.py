"""The language of whoever is reading.

Several viewers can share one process, so the language belongs to the context: each viewer's task
sets its own, and the tasks and threads that it starts inherit it.
"""

from collections.abc import Iterator
from contextvars import ContextVar
from functools import cache

from engine.messages import ENGLISH, Language, Span, Text, msg
from net.store.folders import visitor_folder

LANGUAGES = {"en": "English", "sr": "Српски", "sr-Latn": "Srpski", "fa": "فارسی"}
"""Each language's tag, and its own name for itself."""

viewer_language: ContextVar[Language] = ContextVar("viewer_language", default=ENGLISH)


@cache
def load_language(tag: str) -> Language:
    if tag == ENGLISH.tag:
        return ENGLISH
    from tui.common.text import catalogs  # Not at start-up.

    return catalogs.load(tag)


def render(text: Text) -> str:
    """The words for this viewer. Call it where they are drawn or printed, and no earlier."""
    return _discreet(viewer_language.get().render(text))


def render_aloud(text: Text) -> str:
    """The same for a screen reader, which is given "Queen of hearts" for "Q♥"."""
    return _discreet(viewer_language.get()._replace(spoken=True).render(text))


def spans(text: Text) -> Iterator[Span]:
    """The same words in pieces, so that a front end can colour the cards among them."""
    return (Span(_discreet(words), card) for words, card in viewer_language.get().spans(text))


def _discreet(words: str) -> str:
    """An error can name a visitor's folder, whose path is private to the host."""
    if (folder := visitor_folder.get()) and str(folder) in words:
        return words.replace(str(folder), render(msg("the host's disk")))
    return words
