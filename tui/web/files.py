"""The page's files, read once. The document names them all, so a phone fetches them together."""

import json
from html import escape
from pathlib import Path
from string import Template
from typing import NamedTuple

from tui.common.text.language import LANGUAGES, render, viewer_language
from tui.web import labels

_PAGE = Path(__file__).with_name("page")
_SHARED_STYLES = ("base", "controls", "cards", "dialogs")
"""In the order in which they override each other."""


class File(NamedTuple):
    kind: str
    text: str


class PageFiles:
    def __init__(self) -> None:
        self._modules = sorted(path.relative_to(_PAGE).as_posix() for path in _PAGE.rglob("*.js"))
        self._document = Template(_read("index.html"))
        self.static = {
            "/page.css": File("text/css", _styles()),
            "/icon.svg": File("image/svg+xml", _read("icon.svg")),
            **{f"/{name}": File("text/javascript", _read(name)) for name in self._modules},
        }
        """By the path at which each is served."""

    def document(self, root: str) -> str:
        """The HTML, with the page's labels in the viewer's language. `root` begins each link."""
        words = json.dumps({name: render(text) for name, text in labels.LABELS.items()})
        return self._document.substitute(
            language=viewer_language().tag,
            direction="rtl" if viewer_language().right_to_left else "ltr",
            languages=escape(json.dumps(LANGUAGES)),
            no_javascript=escape(render(labels.NO_JAVASCRIPT)),
            labels=escape(words),
            root=root,
            modules="".join(
                f'<link rel="modulepreload" href="{root}/{name}">' for name in self._modules
            ),
        )


def _styles() -> str:
    """`screens/chat.css`, and any `chat.*.css`, is nested in a rule that only the chat matches."""
    styles = [_read(f"style/{name}.css") for name in _SHARED_STYLES]
    for name in sorted(path.name for path in _PAGE.glob("screens/*.css")):
        screen = name.partition(".")[0]
        styles.append(f':where([data-screen="{screen}"]) {{\n{_read(f"screens/{name}")}}}\n')
    return "".join(styles)


def _read(name: str) -> str:
    return (_PAGE / name).read_text(encoding="utf-8")
