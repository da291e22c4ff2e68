"""One row of the leaderboard, opened: a player's form, head-to-head records and matches."""

import time
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Horizontal, Vertical
from textual.content import Content

from net.store.career import Career, career
from net.store.database import Database
from net.store.leaderboard import Standing, leaderboard
from net.store.summary import Summary
from tui.app.records.history import MatchesPage
from tui.app.widgets.base import BACK
from tui.app.widgets.chrome import FAINT, Footer, Heading, Line, Panel
from tui.app.widgets.grid import DataGrid, Figures
from tui.common.presenters import club
from tui.common.text.sparkline import sparkline

_MOST_RIVALS = 100


class PlayerScreen(MatchesPage):
    BINDINGS: ClassVar[list[BindingType]] = [BACK]

    def __init__(self, standing: Standing) -> None:
        super().__init__("Matches")
        self._who = standing
        self._rivals = DataGrid("Against", Figures("Ahead"), Figures("Level"), Figures("Behind"))

    def compose(self) -> ComposeResult:
        who = self._who
        yield Heading(who.name, f"{club.title(who.game)} against {who.against}")
        with Vertical(classes="body"):
            with Horizontal(id="record"):
                yield Panel("Form", Line(id="form"))
                if who.against == "people":
                    yield Panel("Head to head", self._rivals, id="rivals")
            yield from self.compose_matches()
        yield Footer()

    def read(self, db: Database, first: int, count: int) -> list[tuple[int, Summary]]:
        who = self._who
        found = career(db, who.identity, who.game, who.against)
        board = [
            row for row in leaderboard(db, who.game, time.time()) if row.against == who.against
        ]
        standing = next((row for row in board if row.identity == who.identity), None)
        self.query_one("#form", Line).say(_form(standing, found) if standing else "No rated match.")
        if self._rivals.is_attached:
            self._rivals.fill(
                [rival.name, *map(str, (rival.ahead, rival.level, rival.behind))]
                for rival in found.rivals[:_MOST_RIVALS]
            )
        return list(found.matches.items())[first : first + count]


def _form(standing: Standing, found: Career) -> Content:
    marks = (("W ", "bold $success") if won else ("L ", FAINT) for won in found.form)
    return Content.assemble(
        ("Rating  ", FAINT),
        f"{standing.rating:.0f} {sparkline(standing.trend)}\n",
        ("Won     ", FAINT),
        f"{standing.wins} of {standing.played} ({standing.win_rate:.0%})\n",
        ("Lately  ", FAINT),
        *marks,
        ("\nWeek    ", FAINT),
        f"{standing.week_wins} won",
    )
