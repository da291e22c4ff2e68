"""A table of rows whose cells are plain text."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from rich.text import Text as RichText
from textual import events
from textual.widgets import DataTable

from engine.messages import Text
from tui.common.text.language import render


class Figures(NamedTuple):
    """A column of numbers, which is aligned on the right."""

    heading: Text


class DataGrid(DataTable[RichText]):
    def __init__(self, *columns: Text | Figures) -> None:
        super().__init__(cursor_type="row")
        self._headings = [each.heading if isinstance(each, Figures) else each for each in columns]
        self._numeric = [isinstance(each, Figures) for each in columns]

    def fill(self, rows: Iterable[Sequence[Text]]) -> None:
        self.clear(columns=True)  # Or the columns would stay as wide as they have ever been.
        self.add_columns(*self._cells(self._headings))
        self.add_rows(map(self._cells, rows))

    def _cells(self, row: Sequence[Text]) -> list[RichText]:
        return [
            RichText(render(cell), justify="right" if numeric else "left")
            for cell, numeric in zip(row, self._numeric, strict=True)
        ]

    def on_click(self, event: events.Click) -> None:
        """One click opens a row, where Textual would wait for a second."""
        if 0 <= (row := event.style.meta.get("row", -1)) < self.row_count:
            event.prevent_default()
            self.move_cursor(row=row)
            self.action_select_cursor()
