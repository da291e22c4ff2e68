"""Who wins most, of everyone who has finished a match at this machine."""

import time
from typing import ClassVar

from textual import work
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import HorizontalGroup, Vertical

from engine.catalog import GAMES
from net.errors import OchoError
from net.store.club import open_club
from net.store.leaderboard import Standing, leaderboard
from tui.app.keys import bind
from tui.app.records.player import PlayerScreen
from tui.app.widgets.base import BACK, FORMS, Page
from tui.app.widgets.chrome import Footer, Heading, Line, Panel
from tui.app.widgets.fields import ChoiceControl
from tui.app.widgets.grid import DataGrid, Figures
from tui.common.text.sparkline import sparkline

_MOST_ROWS = 100


class LeaderboardScreen(Page[None]):
    CSS_PATH: ClassVar = [FORMS, "records.tcss"]
    AUTO_FOCUS = "DataGrid"
    BINDINGS: ClassVar[list[BindingType]] = [
        bind("player", footer="player", priority=True),
        bind("other_game", "step('game')", "game"),
        bind("week", "step('when')", "week or all time"),
        bind("against", "step('against')", "people or bots"),
        BACK,
    ]

    def __init__(self, game: str) -> None:
        super().__init__()
        self._standings: list[Standing] = []
        self._shown: list[Standing] = []
        self._problem = ""
        self._read()
        boards = [each.against for each in self._standings if each.game == game]
        opponents = {"people": "against people", "bots": "against bots"}
        self._game = ChoiceControl(
            "game", "", {name: each.title for name, each in GAMES.items()}, game
        )
        self._week = ChoiceControl("when", "", {False: "all time", True: "this week"}, False)
        self._against = ChoiceControl("against", "", opponents, boards[0] if boards else "people")
        self._grid = DataGrid(
            Figures("#"),
            "Player",
            Figures("Wins"),
            Figures("Played"),
            Figures("Rate"),
            Figures("Streak"),
            Figures("Rating"),
            "Trend",
        )

    def _read(self) -> None:
        try:
            with open_club() as db:
                self._standings = leaderboard(db, None, time.time())
        except OchoError as trouble:
            self._standings, self._problem = [], str(trouble)

    def compose(self) -> ComposeResult:
        yield Heading("Leaderboard")
        with Vertical(classes="body"):
            yield HorizontalGroup(self._game, self._week, self._against, id="filters")
            yield Panel("Top winners", self._grid, Line(id="empty"))
        yield Footer()

    def on_mount(self) -> None:
        self.on_form_control_edited()

    def action_step(self, choice: str) -> None:
        self.query_one(f"#{choice}", ChoiceControl).action_step(1)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "player" or bool(self._shown)

    def on_data_table_row_selected(self) -> None:
        self.action_player()

    @work(exclusive=True)
    async def action_player(self) -> None:
        row = self._grid.cursor_row
        await self.ocho.push_screen_wait(PlayerScreen(self._shown[row]))
        self._read()  # A match may have been deleted there.
        self.on_form_control_edited()
        self._grid.move_cursor(row=row)

    def on_form_control_edited(self) -> None:
        week, board = self._week.value, (self._game.value, self._against.value)
        standings = [each for each in self._standings if (each.game, each.against) == board]
        if week:
            winners = (each for each in standings if each.week_wins)
            standings = sorted(winners, key=lambda each: -each.week_wins)
        self._shown = standings[:_MOST_ROWS]
        self._grid.fill(_row(n, each, week) for n, each in enumerate(self._shown, 1))
        self.refresh_bindings()
        self._grid.display = bool(standings)
        nobody = "Nobody has won this week." if week else "No finished matches of this kind yet."
        self.query_one("#empty", Line).say("" if standings else self._problem or nobody)
        note = "wins are since Monday; the rest is of all time"
        self.query_one(Panel).border_subtitle = note if week and standings else ""


def _row(place: int, standing: Standing, week: bool) -> list[str]:
    return [
        str(place),
        standing.name,
        str(standing.week_wins if week else standing.wins),
        str(standing.played),
        f"{standing.win_rate:.0%}",
        str(standing.streak or ""),
        f"{standing.rating:.0f}",
        sparkline(standing.trend[-8:]),
    ]
