"""Who wins most, of everyone who has finished a match at this machine."""

import time
from contextlib import suppress
from typing import ClassVar, Literal

from textual import work
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import HorizontalGroup, Vertical

from engine.catalog import GAMES
from engine.messages import Text, msg, pmsg
from net import (
    BoardRow,
    Club,
    OchoError,
    Period,
    Scope,
    known_clubs,
    leaderboard,
    open_history,
    places,
)
from tui.app.keys import bind
from tui.app.records.player import PlayerScreen
from tui.app.widgets.base import BACK, FORMS, Page
from tui.app.widgets.chrome import Footer, Heading, Line, Panel
from tui.app.widgets.fields import ChoiceControl
from tui.app.widgets.grid import DataGrid, Figures
from tui.common.presenters.club import PERIODS, SORTED_BY
from tui.common.text.language import render
from tui.common.text.sparkline import sparkline

_MOST_ROWS = 100
_When = Period | Literal["week"] | None


class LeaderboardScreen(Page[None]):
    CSS_PATH: ClassVar = [FORMS, "records.tcss"]
    AUTO_FOCUS = "DataGrid"
    BINDINGS: ClassVar[list[BindingType]] = [
        bind("player", footer=pmsg("footer", "player"), priority=True),
        bind("other_game", "step('game')", pmsg("footer", "game")),
        bind("week", "step('when')", pmsg("footer", "period")),
        bind("against", "step('against')", pmsg("footer", "people or bots")),
        bind("other_club", "step('club')", pmsg("footer", "club")),
        BACK,
    ]

    def __init__(self, game: str, club: bytes | None = None) -> None:
        """With no `club` it opens at this machine's latest, if that has played the game."""
        super().__init__()
        self._read_so_far: dict[Scope, list[BoardRow]] = {}
        self._shown: list[BoardRow] = []
        self._problem: Text = ""
        clubs: list[Club] = []
        with suppress(OchoError), open_history() as db:
            clubs = known_clubs(db)
        if club is None and clubs and clubs[0].secret and self._boards(game, clubs[0].id):
            club = clubs[0].id
        boards = self._boards(game, club)
        opponents = {"people": msg("against people"), "bots": msg("against bots")}
        self._game = ChoiceControl(
            "game", "", {name: each.title for name, each in GAMES.items()}, game
        )
        periods: dict[_When, Text] = {None: msg("all time"), "week": msg("this week")}
        periods.update(PERIODS.items())
        self._when = ChoiceControl[_When]("when", "", periods, None)
        names: dict[bytes | None, Text] = {None: msg("all matches")}
        self._club = ChoiceControl("club", "", names | {c.id: c.name for c in clubs}, club)
        self._club.display = bool(clubs)
        self._against = ChoiceControl("against", "", opponents, boards[0] if boards else "people")
        self._grid = DataGrid(
            Figures("#"),
            msg("Player"),
            Figures(msg("Wins")),
            Figures(msg("Played")),
            Figures(msg("Rate")),
            Figures(msg("Streak")),
            Figures(msg("Rating")),
            msg("Trend"),
        )

    def _standings(self, scope: Scope) -> list[BoardRow]:
        if scope not in self._read_so_far:
            try:
                with open_history() as db:
                    self._read_so_far[scope] = leaderboard(db, None, time.time(), scope=scope)
            except OchoError as error:
                self._read_so_far[scope], self._problem = [], error.message
        return self._read_so_far[scope]

    def _boards(self, game: str, club: bytes | None) -> list[str]:
        return [each.against for each in self._standings(Scope(club)) if each.game == game]

    @property
    def _scope(self) -> Scope:
        when = self._when.value
        return Scope.of(self._club.value, None if when == "week" else when, time.time())

    def compose(self) -> ComposeResult:
        yield Heading(msg("Leaderboard"))
        with Vertical(classes="body"):
            yield HorizontalGroup(self._club, id="clubs")
            yield HorizontalGroup(self._game, self._when, self._against, id="filters")
            yield Panel(msg("Top winners"), self._grid, Line(id="empty"))
        yield Footer()

    def on_mount(self) -> None:
        self.on_form_control_adjusted()

    def action_step(self, choice: str) -> None:
        self.query_one(f"#{choice}", ChoiceControl).action_step(1)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if parameters == ("club",):
            return self._club.display
        return action != "player" or bool(self._shown)

    def on_data_table_row_selected(self) -> None:
        self.action_player()

    @work(exclusive=True)
    async def action_player(self) -> None:
        row = self._grid.cursor_row
        await self.ocho.push_screen_wait(PlayerScreen(self._shown[row], self._scope))
        self._read_so_far.clear()  # A match may have been deleted there.
        self.on_form_control_adjusted()
        self._grid.move_cursor(row=row)

    def on_form_control_adjusted(self) -> None:
        week, board = self._when.value == "week", (self._game.value, self._against.value)
        standings = [
            each for each in self._standings(self._scope) if (each.game, each.against) == board
        ]
        if week:
            winners = (each for each in standings if each.week_wins)
            standings = sorted(winners, key=lambda each: -each.week_wins)
        self._shown = standings[:_MOST_ROWS]
        placed = places(each.week_wins if week else each.result for each in self._shown)
        self._grid.fill(_row(n, each, week) for n, each in zip(placed, self._shown, strict=True))
        self.refresh_bindings()
        self._grid.display = bool(standings)
        nobody = (
            msg("Nobody has won this week.")
            if week
            else msg("No finished matches of this kind yet.")
        )
        self.query_one("#empty", Line).say("" if standings else self._problem or nobody)
        note = msg("sorted by wins since Monday; the rest is of all time") if week else SORTED_BY
        self.query_one(Panel).border_subtitle = render(note) if standings else ""


def _row(place: int, standing: BoardRow, week: bool) -> list[str]:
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
