"""A game's lessons and puzzles, with those that are done."""

from datetime import date
from functools import partial
from typing import ClassVar

from textual import events, on
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Vertical

from engine.catalog import GAMES
from engine.messages import msg, pmsg
from net import USUAL_BOTS, Session, TableOptions
from tui.app.connect import host
from tui.app.keys import bind
from tui.app.learn.lesson import LessonScreen
from tui.app.services import Services
from tui.app.widgets.base import BACK, FORMS, Page
from tui.app.widgets.chrome import Footer, Heading, Line, Panel
from tui.app.widgets.grid import DataGrid
from tui.common.config.learned import ProgressFile
from tui.common.controllers.course import Course


async def learn(app: Services, game: str, daily: bool = False) -> Session | None:
    """Gives a seat at a first match, if the learner goes on to one. Call it from a worker."""
    course = _course_of(app, game)
    if daily and course.daily_chapter is not None:
        course.open(course.daily_chapter)
        await app.push_screen_wait(LessonScreen(course))
    elif options := await app.push_screen_wait(LearnScreen(course)):
        return await host(app, options, USUAL_BOTS, None)
    return None


def _course_of(app: Services, game: str) -> Course:
    warn = partial(app.notify, severity="warning")
    return Course(GAMES[game], ProgressFile(), date.today(), warn)


class LearnScreen(Page[TableOptions | None]):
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

    def __init__(self, course: Course) -> None:
        super().__init__()
        self._course = course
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
            (str(number), *chapter) for number, chapter in enumerate(course.contents, 1)
        )
        self._grid.move_cursor(row=course.next_chapter)

    @on(DataGrid.RowSelected)
    def action_begin(self) -> None:
        if self._course.contents and self.is_active:
            self._course.open(self._grid.cursor_row)
            lesson = LessonScreen(self._course)
            self.app.push_screen(lesson, lambda _: self._after(lesson))

    def _after(self, lesson: LessonScreen) -> None:
        if lesson.wanted_match:
            self.dismiss(lesson.wanted_match)

    def action_other_game(self) -> None:
        names = list(GAMES)
        following = names[(names.index(self._course.game.name) + 1) % len(names)]
        self._course = _course_of(self.ocho, following)
        self.draw()
