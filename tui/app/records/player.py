"""One row of the leaderboard, opened: a player's form, head-to-head records and matches."""

import time
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Horizontal, Vertical
from textual.content import Content

from engine.messages import msg, pmsg
from net import BoardRow, Career, Database, Scope, Summary, career, leaderboard
from tui.app.records.history import MatchesPage
from tui.app.widgets.base import BACK
from tui.app.widgets.chrome import FAINT, Footer, Heading, Line, Panel, content
from tui.app.widgets.grid import DataGrid, Figures
from tui.common.presenters import records
from tui.common.text.language import render
from tui.common.text.sparkline import sparkline

_MOST_RIVALS = 100


class PlayerScreen(MatchesPage):
    BINDINGS: ClassVar[list[BindingType]] = [BACK]

    def __init__(self, standing: BoardRow, scope: Scope) -> None:
        super().__init__(msg("Matches"))
        self._who, self._scope = standing, scope
        self._rivals = DataGrid(
            msg("Against"), Figures(msg("Ahead")), Figures(msg("Level")), Figures(msg("Behind"))
        )

    def compose(self) -> ComposeResult:
        who = self._who
        game = records.title(who.game)
        boards = {
            "people": msg("{game} against people", game=game),
            "bots": msg("{game} against bots", game=game),
        }
        yield Heading(who.name, boards[who.against])
        with Vertical(classes="body"):
            with Horizontal(id="record"):
                yield Panel(msg("Form"), Line(id="form"))
                if who.against == "people":
                    yield Panel(msg("Head to head"), self._rivals, id="rivals")
            yield from self.compose_matches()
        yield Footer()

    def read(self, db: Database, first: int, count: int) -> list[tuple[int, Summary]]:
        who = self._who
        found = career(db, who.identity, who.game, who.against, self._scope)
        board = [
            row
            for row in leaderboard(db, who.game, time.time(), scope=self._scope)
            if row.against == who.against
        ]
        standing = next((row for row in board if row.identity == who.identity), None)
        self.query_one("#form", Line).say(
            _form(standing, found) if standing else msg("No rated match.")
        )
        if self._rivals.is_attached:
            self._rivals.fill(
                [rival.name, *map(str, (rival.ahead, rival.level, rival.behind))]
                for rival in found.rivals[:_MOST_RIVALS]
            )
        return list(found.matches.items())[first : first + count]


def _form(standing: BoardRow, found: Career) -> Content:
    won, lost = content(pmsg("won", "W"), "bold $success"), content(pmsg("lost", "L"), FAINT)
    wins = msg(
        "{wins} of {played} ({rate:.0%})",
        wins=standing.wins,
        played=standing.played,
        rate=standing.win_rate,
    )
    rows = {
        msg("Rating"): content(f"{standing.rating:.0f} {sparkline(standing.trend)}"),
        msg("Won"): content(wins),
        msg("Lately"): Content(" ").join(won if each else lost for each in found.form),
        msg("Week"): content(msg("{wins} won", wins=standing.week_wins)),
    }
    width = max(len(render(label)) for label in rows) + 2
    return Content("\n").join(
        content(render(label).ljust(width), FAINT) + value for label, value in rows.items()
    )
