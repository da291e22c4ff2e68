"""The language of whoever is reading.

Several viewers can share one process, so the viewer belongs to the context: each viewer's task
sets its own, and the tasks and threads that it starts inherit it. They all hold the same `Viewer`,
so a change of language in one of them reaches the rest.
"""

from collections.abc import Iterator
from contextvars import ContextVar
from functools import cache
from typing import TYPE_CHECKING

from engine.messages import ENGLISH, Language, Span, Text, msg
from net import visitor_folder

if TYPE_CHECKING:
    from datetime import datetime

LANGUAGES = {"en": "English", "sr": "Српски", "sr-Latn": "Srpski", "fa": "فارسی"}
"""Each language's tag, and its own name for itself."""


class Viewer:
    def __init__(self, language: Language = ENGLISH) -> None:
        self.language = language


_AT_THIS_MACHINE = Viewer()
viewer: ContextVar[Viewer] = ContextVar("viewer", default=_AT_THIS_MACHINE)


def viewer_language() -> Language:
    return viewer.get().language


def switch_language(tag: str) -> None:
    viewer.get().language = load_language(tag)


@cache
def load_language(tag: str) -> Language:
    if tag == ENGLISH.tag:
        return ENGLISH
    from tui.common.text import catalogs  # Not at start-up.

    return catalogs.load(tag)


def render(text: Text, spoken: bool = False) -> str:
    """The words for this viewer. Call it where they are drawn or printed, and no earlier."""
    language = viewer_language()
    # Some terminals draw an isolate as a box, so only those who need them throughout get any.
    isolating = language.right_to_left and not isinstance(text, str)
    return _hide_folder(language._replace(spoken=spoken, isolating=isolating).render(text))


def render_aloud(text: Text) -> str:
    """The same for a screen reader, which is given "Queen of hearts" for "Q♥"."""
    return render(text, spoken=True)


def render_isolated(text: Text) -> str:
    """The same for a browser, which lays out both directions of writing."""
    return _hide_folder(viewer_language()._replace(isolating=True).render(text))


def spans(text: Text, isolating: bool = False) -> Iterator[Span]:
    """The same words in pieces, so that a front end can colour the cards among them."""
    language = viewer_language()._replace(isolating=isolating)
    return (Span(_hide_folder(words), card) for words, card in language.spans(text))


def render_time(moment: "datetime") -> str:
    """A date, and the time of day."""
    if (tag := viewer_language().tag) == ENGLISH.tag:
        return f"{moment:%Y-%m-%d %H:%M}"
    from tui.common.text import catalogs

    return catalogs.local_time(moment, tag)


def _hide_folder(words: str) -> str:
    """An error can name a visitor's folder, whose path is private to the host."""
    if (folder := visitor_folder.get()) and str(folder) in words:
        return words.replace(str(folder), render(msg("the host's disk")))
    return words
