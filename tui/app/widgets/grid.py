"""A table of rows whose cells are plain text."""

from collections.abc import Iterable, Sequence

from rich.text import Text
from textual import events
from textual.widgets import DataTable


class DataGrid(DataTable[Text]):
    def __init__(self, *columns: str) -> None:
        """A heading that starts with `>` is that of a column of numbers."""
        super().__init__(cursor_type="row")
        self._headings = columns

    def fill(self, rows: Iterable[Sequence[str]]) -> None:
        self.clear(columns=True)  # Or the columns would stay as wide as they have ever been.
        self.add_columns(*self._cells([heading.lstrip(">") for heading in self._headings]))
        self.add_rows(map(self._cells, rows))

    def _cells(self, row: Sequence[str]) -> list[Text]:
        return [
            Text(cell, justify="right" if heading.startswith(">") else "left")
            for cell, heading in zip(row, self._headings, strict=True)
        ]

    def on_click(self, event: events.Click) -> None:
        """One click opens a row, where Textual would wait for a second."""
        if 0 <= (row := event.style.meta.get("row", -1)) < self.row_count:
            event.prevent_default()
            self.move_cursor(row=row)
            self.action_select_cursor()
