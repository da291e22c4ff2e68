"""A page of the rule book, as one widget. Textual's `Markdown` makes 160 of it, which is slow."""

import re

from rich.console import Console, ConsoleOptions, RenderResult
from rich.markdown import Markdown
from rich.theme import Theme
from textual.widget import Widget

from tui.app.services import InOcho
from tui.app.style.ascii import in_ascii

_TABLE_HEAD = re.compile(r"^\|.*\n\|[-| ]+\n", re.MULTILINE)
_TABLE_ROW = re.compile(r"^\| (.*) \|$", re.MULTILINE)


class MarkdownPage(Widget, InOcho):
    def __init__(self, markdown: str) -> None:
        super().__init__()
        self._markdown = _tables_as_lists(markdown)

    def render(self) -> "_Themed":
        text = in_ascii(self._markdown) if self.ocho.look.ascii_only else self._markdown
        theme = self.app.current_theme
        styles = {
            "markdown.h1": f"bold {theme.accent}",
            "markdown.h2": f"bold {theme.primary}",
            "markdown.item.bullet": f"bold {theme.primary}",
            "markdown.code": f"{theme.accent}",
        }
        return _Themed(Markdown(text), Theme(styles))


class _Themed:
    def __init__(self, markdown: Markdown, theme: Theme) -> None:
        self._markdown, self._theme = markdown, theme

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        with console.use_theme(self._theme):
            return list(console.render(self._markdown, options))


def _tables_as_lists(markdown: str) -> str:
    """A table of sentences is hard to read in 80 columns, and cannot be read on a phone."""

    def item(row: re.Match[str]) -> str:
        subject, *notes, meaning = row[1].split(" | ")
        subject = subject if "**" in subject else f"**{subject}**"
        return f"- {subject}{''.join(f' ({note})' for note in notes)}. {meaning}."

    return _TABLE_ROW.sub(item, _TABLE_HEAD.sub("", markdown))
