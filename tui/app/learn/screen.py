"""A game's lessons and puzzles, with those that are done."""

from typing import ClassVar

from textual import events, on
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Vertical

from engine.catalog import GAMES
from engine.messages import Text, msg, pmsg
from tui.app.keys import bind
from tui.app.learn.lesson import LessonScreen
from tui.app.widgets.base import BACK, FORMS, Page
from tui.app.widgets.chrome import Footer, Heading, Line, Panel
from tui.app.widgets.grid import DataGrid
from tui.common.controllers.course import Course
from tui.common.text.language import render


class LearnScreen(Page[None]):
    CSS_PATH = FORMS
    DEFAULT_CSS = """
    LearnScreen Panel { height: 1fr; }
    LearnScreen Line { margin: 0 1 1 1; }
    """
    AUTO_FOCUS = "DataGrid"
    BINDINGS: ClassVar[list[BindingType]] = [
        bind("lesson_begin", "begin", pmsg("footer", "begin"), priority=True),
        bind("other_game", footer=pmsg("footer", "other game")),
        BACK,
    ]

    def __init__(self, game: str) -> None:
        super().__init__()
        self._course = Course(GAMES[game], self._warn)
        self._grid, self._about = DataGrid("", "", ""), Line()
        self._grid.show_header = False

    def compose(self) -> ComposeResult:
        yield Heading(msg("Learn"))
        with Vertical(classes="body"):
            yield Panel("", self._about, self._grid)
        yield Footer()

    @on(events.ScreenResume)
    def draw(self) -> None:
        course = self._course
        self.query_one(Panel).retitle(course.game.title)
        self._about.say(course.about)
        self._grid.fill(
            (str(number), *chapter) for number, chapter in enumerate(course.chapters, 1)
        )
        self._grid.move_cursor(row=course.next_chapter)

    @on(DataGrid.RowSelected)
    def action_begin(self) -> None:
        if self._course.chapters and self.is_active:
            self._course.open(self._grid.cursor_row)
            self.app.push_screen(LessonScreen(self._course))

    def action_other_game(self) -> None:
        names = list(GAMES)
        following = names[(names.index(self._course.game.name) + 1) % len(names)]
        self._course = Course(GAMES[following], self._warn)
        self.draw()

    def _warn(self, text: Text) -> None:
        self.app.notify(render(text), severity="warning", timeout=15)
