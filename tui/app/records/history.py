"""Past matches, a page at a time. Each opens as a replay, and can be exported or deleted."""

from functools import partial
from pathlib import Path
from typing import ClassVar

from textual import work
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Vertical, VerticalScroll

from engine.messages import Series, Text, commas, msg, nmsg, pmsg, sentences
from net import (
    Database,
    OchoError,
    Summary,
    club_names,
    delete_match,
    numbered,
    open_history,
    save_record,
    stored_record,
)
from tui.app.draw.canvas import shorten, shorten_name
from tui.app.keys import bind
from tui.app.widgets.base import BACK, FORMS, Page
from tui.app.widgets.chrome import Footer, Heading, Line, Panel, dotted
from tui.app.widgets.dialogs import Confirm, Prompt, with_progress
from tui.app.widgets.grid import DataGrid, Figures
from tui.common.presenters import records
from tui.common.text.language import render

PAGE = 40
_ALL = msg("Finished matches")
_LEAST_FOR_NAMES = 20
_DEALS = {"ok": msg("fair"), "failed": msg("FAILED"), "unverified": msg("unchecked")}


class MatchesPage(Page[None]):
    """A list of matches, with all that is known of the chosen one beneath it."""

    CSS_PATH: ClassVar = [FORMS, "records.tcss"]
    AUTO_FOCUS = "#matches DataGrid"
    BINDINGS: ClassVar[list[BindingType]] = [
        bind("replay", footer=pmsg("footer", "replay"), priority=True),
        bind("newer", footer=pmsg("footer", "newer")),
        bind("older", footer=pmsg("footer", "older")),
        bind("export", footer=pmsg("footer", "export")),
        bind("delete_match", footer=pmsg("footer", "delete")),
    ]

    def __init__(self, title: Text) -> None:
        super().__init__()
        self._first = 0
        self._clubs: dict[bytes | None, str] = {}
        self._matches: list[tuple[int, Summary]] = []
        """With their numbers: this page, and the first match of the next if there is one."""
        self._grid = DataGrid(
            Figures("#"),
            msg("Finished"),
            msg("Game"),
            msg("Deal"),
            msg("Rated"),
            msg("Won by"),
            msg("Against"),
        )
        self._panel = Panel(title, self._grid, Line(id="empty"), id="matches")

    def read(self, db: Database, first: int, count: int) -> list[tuple[int, Summary]]:
        raise NotImplementedError

    def compose_matches(self) -> ComposeResult:
        yield self._panel
        lines = (Line(id=each) for each in ("scores", "rules", "remarks"))
        yield VerticalScroll(*lines, id="details", can_focus=False)

    def on_mount(self) -> None:
        self.turn_to(0)

    def turn_to(self, first: int) -> None:
        empty: Text = msg("No finished matches yet. Each one is kept here, to be replayed.")
        try:
            with open_history() as db:
                self._clubs = club_names(db)
                self._first, self._matches = first, self.read(db, first, PAGE + 1)
        except OchoError as error:
            self._matches, empty = [], error.message
        rows = [_start_of_row(*each) for each in self._matches[:PAGE]]
        used = sum(max(map(len, column)) + 2 for column in zip(*rows, strict=True))
        room = max(_LEAST_FOR_NAMES, self.app.size.width - used - 11)
        self._grid.fill(
            [*row, *_names(match, room)]
            for row, (_, match) in zip(rows, self._matches, strict=False)
        )
        self._grid.display = bool(self._matches)
        self._grid.focus()
        self.query_one("#empty", Line).say("" if self._matches else empty)
        self._describe()
        self.refresh_bindings()

    @property
    def _chosen(self) -> tuple[int, Summary]:
        return self._matches[self._grid.cursor_row]

    def _describe(self) -> None:
        self.query_one("#details").display = bool(self._matches)
        self._panel.border_subtitle = ""
        if self._matches:
            number, match = self._chosen
            self._panel.border_subtitle = render(
                msg("match {number}, id {id}", number=number, id=match.id)
            )
            self.query_one("#scores", Line).say(dotted(records.scores(match)))
            self.query_one("#rules", Line).say(
                dotted([*filter(None, [records.club(match, self._clubs)]), *records.rules(match)])
            )
            self.query_one("#remarks", Line).say(sentences(*records.remarks(match)))

    def on_data_table_row_highlighted(self) -> None:
        self._describe()

    def on_data_table_row_selected(self, event: DataGrid.RowSelected) -> None:
        if event.data_table is self._grid:
            self.action_replay()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action in ("replay", "export", "delete_match"):
            return bool(self._matches)
        return {"newer": self._first > 0, "older": len(self._matches) > PAGE}.get(action, True)

    def action_newer(self) -> None:
        self.turn_to(self._first - PAGE)

    def action_older(self) -> None:
        self.turn_to(self._first + PAGE)

    @work(exclusive=True)
    async def action_replay(self) -> None:
        try:
            await self.ocho.replay(stored_record(self._chosen[1].id))
        except OchoError as error:
            self.ocho.notify(error.message, severity="error")

    @work(exclusive=True)
    async def action_export(self) -> None:
        number, match = self._chosen
        write = records.at_typed_path(lambda path: save_record(path, stored_record(match.id)))
        text = msg("Write its record to this file. Anyone can verify, replay or import it.")
        prompt = Prompt(
            msg("Export match {number}", number=number), text, write, f"{match.id}.ocho"
        )
        if path := await self.ocho.push_screen_wait(prompt):
            self.ocho.notify(msg("Wrote {path}", path=path))

    @work(exclusive=True)
    async def action_delete_match(self) -> None:
        (number, match), row = self._chosen, self._grid.cursor_row
        effect = msg("The ratings here will be as if it had not been played.")
        text = Series([records.headline(match), effect], "\n\n")
        question = Confirm(
            msg("Delete match {number}?", number=number),
            text,
            keep=msg("Keep it"),
            delete=msg("Delete it"),
        )
        if await self.ocho.push_screen_wait(question) != "delete":
            return
        try:
            await with_progress(self.ocho, partial(_delete, match))
        except OchoError as error:
            self.ocho.notify(error.message, severity="error")
        self.turn_to(max(0, self._first - PAGE * (len(self._matches) == 1)))
        self._grid.move_cursor(row=row)


class HistoryScreen(MatchesPage):
    BINDINGS: ClassVar[list[BindingType]] = [
        bind("import", footer=pmsg("footer", "import")),
        bind("other_club", footer=pmsg("footer", "club")),
        BACK,
    ]

    def __init__(self) -> None:
        super().__init__(_ALL)
        self._club: bytes | None = None

    def compose(self) -> ComposeResult:
        yield Heading(msg("History"))
        yield Vertical(*self.compose_matches(), classes="body")
        yield Footer()

    def read(self, db: Database, first: int, count: int) -> list[tuple[int, Summary]]:
        return list(numbered(db, self._club, count, first).items())

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "other_club":
            return bool(self._clubs)
        return super().check_action(action, parameters)

    def action_other_club(self) -> None:
        choices = [None, *self._clubs, None]
        self._club = choices[choices.index(self._club) + 1]
        name = self._clubs.get(self._club)
        self._panel.retitle(msg("Matches of the club {club}", club=name) if name else _ALL)
        self.turn_to(0)

    @work(exclusive=True)
    async def action_import(self) -> None:
        text = msg("Type or drop a record here, or a folder that holds only records.")
        prompt = Prompt(msg("Import matches"), text, records.at_typed_path(records.files_at))
        if not (path := await self.ocho.push_screen_wait(prompt)):
            return
        try:
            files = records.files_at(Path(path))
            if said := await with_progress(self.ocho, partial(records.imported, files)):
                many = nmsg("Read {count} record.", "Read {count} records.", len(said))
                self.ocho.notify(Series(said, "\n") if len(said) < 4 else many)
        except OchoError as error:
            self.ocho.notify(error.message, severity="error")
        self.turn_to(0)


def _delete(match: Summary) -> None:
    with open_history() as db:
        delete_match(db, match)


def _start_of_row(number: int, match: Summary) -> list[str]:
    deal = msg("sealed") if match.sealed and match.audit == "ok" else _DEALS[match.audit]
    cells = records.title(match.game), "" if match.abandoned else deal, records.rated(match)
    return [str(number), records.when(match), *map(render, cells)]


def _names(match: Summary, room: int) -> list[str]:
    """They are cut to fit, as the line beneath the list has them whole."""

    def players(won: bool) -> str:
        return render(commas(player.name for player in match.players if player.won == won))

    return [shorten_name(players(True), room * 2 // 5), shorten(players(False), room * 3 // 5)]
