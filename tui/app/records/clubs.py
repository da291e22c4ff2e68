"""The clubs that this machine is in. Each opens its leaderboard, and can be left."""

from typing import ClassVar

from textual import work
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Vertical

from engine.messages import Text, msg, pmsg
from net import Club, OchoError, open_history, own_clubs, short, stay_out, usage
from tui.app.keys import bind
from tui.app.records.leaderboard import LeaderboardScreen
from tui.app.widgets.base import BACK, FORMS, Page
from tui.app.widgets.chrome import Footer, Heading, Line, Panel
from tui.app.widgets.dialogs import Confirm
from tui.app.widgets.grid import DataGrid, Figures
from tui.common.presenters import club as words


class ClubsScreen(Page[None]):
    CSS_PATH: ClassVar = [FORMS, "records.tcss"]
    BINDINGS: ClassVar[list[BindingType]] = [
        bind("club_board", footer=pmsg("footer", "leaderboard"), priority=True),
        bind("leave_club", footer=pmsg("footer", "leave")),
        BACK,
    ]

    def __init__(self, game: str) -> None:
        super().__init__()
        self._game = game
        self._clubs: list[Club] = []
        self._grid = DataGrid(msg("Name"), Figures(msg("Matches")), pmsg("of a profile", "Key"))

    def compose(self) -> ComposeResult:
        yield Heading(msg("Clubs"))
        with Vertical(classes="body"):
            yield Panel(msg("Clubs of this machine"), self._grid, Line(id="empty"))
            yield Line(words.ABOUT, id="about")
        yield Footer()

    def on_screen_resume(self) -> None:
        self._show()

    def _show(self) -> None:
        empty: Text = words.NONE_YET
        rows = []
        try:
            with open_history() as db:
                self._clubs = own_clubs(db)
                rows = [[c.name, str(usage(db, c.id).matches), short(c.id)] for c in self._clubs]
        except OchoError as error:
            self._clubs, empty = [], error.message
        self._grid.fill(rows)
        self._grid.display = bool(rows)
        self._grid.focus()
        self.query_one("#empty", Line).say("" if rows else empty)
        self.refresh_bindings()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return bool(self._clubs) or action not in ("club_board", "leave_club")

    def on_data_table_row_selected(self) -> None:
        self.action_club_board()

    def action_club_board(self) -> None:
        self.app.push_screen(LeaderboardScreen(self._game, self._clubs[self._grid.cursor_row].id))

    @work(exclusive=True)
    async def action_leave_club(self) -> None:
        club = self._clubs[self._grid.cursor_row]
        question = Confirm(
            msg("Leave the club {club}?", club=club.name),
            msg("Its matches stay here, and no more come. To come back, you must be admitted."),
            stay=msg("Stay"),
            leave=msg("Leave"),
        )
        if await self.ocho.push_screen_wait(question) != "leave":
            return
        try:
            with open_history() as db:
                stay_out(db, club)
        except OchoError as error:
            self.ocho.notify(error.message, severity="error")
        self._show()
