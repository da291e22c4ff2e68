"""A visitor who has sat down: what their page shows, and what each of its intents does."""

from collections import deque
from collections.abc import Callable
from datetime import date

from msgspec.structs import replace

from engine.messages import Text
from net import MatchScene, Refused, Session
from tui.common.config.learned import ProgressFile
from tui.common.controllers.course import Course
from tui.common.controllers.hand import HandDriver
from tui.common.controllers.live_match import LiveMatch
from tui.common.controllers.lobby import LobbyController
from tui.common.controllers.table import TableController
from tui.common.intents.base import Request
from tui.common.intents.hand import AtStep
from tui.common.intents.lobby import AnswerApplicant, NextPreset, Set, StartMatch
from tui.common.intents.table import ChangeGame, GoOn, LeaveTable
from tui.common.models.parts import Button
from tui.common.presenters.lobby import reading
from tui.common.presenters.situation import next_tick
from tui.web import intents, models
from tui.web.hand import page_hand
from tui.web.screens import panels
from tui.web.screens.lobby import lobby
from tui.web.screens.table import table
from tui.web.studies import REVIEW, LessonStudy, ReviewStudy

_RECEIPTS_KEPT = 16


class BrowserSeat:
    def __init__(
        self,
        session: Session,
        draw: Callable[[], None],
        tell: Callable[[models.Notice | models.Receipt], None],
    ) -> None:
        self.session = session
        self._draw, self._tell = draw, tell
        self._hand = HandDriver(LiveMatch(session))
        self._table = TableController(session)
        self._said: deque[str] = deque(maxlen=_RECEIPTS_KEPT)
        self._lobby = LobbyController(session, stored=False)
        self._courses: dict[str, Course] = {}
        self._study: LessonStudy | ReviewStudy | None = None
        """What the page shows in place of the lobby or the scores."""
        self._last_match: MatchScene | None = None
        self._review: ReviewStudy | None = None
        """That of the last match, once it has been asked for."""

    async def follow(self) -> None:
        """Returns when the visitor has left. Raises `Ended` if the table ends first."""
        try:
            async for update in self.session:
                if isinstance(update, Refused):
                    self._tell(models.Notice(update.message))
                elif update is self.session.scene:  # Of a burst, only the last is worth drawing.
                    self._note_match()
                    self._draw()
                    await self._hand.go_on()
        finally:
            self._end_studies()

    def _note_match(self) -> None:
        """A new match ends any study, so that nobody misses their turn."""
        if match := self.session.scene.match:
            if not self._last_match or self._last_match.id != match.id:
                self._end_studies()
            self._last_match = match

    def parts(self, prefer: intents.Prefer) -> list[models.Message]:
        scene = self.session.scene
        rules = (self._study or scene.match or scene.status.options).rules
        unseen = self._table.unseen_rules(scene)  # Only an open page asks for parts.
        return [
            panels.deck(rules.name, prefer.colour_blind),
            self._screen(prefer),
            panels.chat(scene),
            panels.rulebook(rules),
            *([models.Notice(unseen)] if unseen else []),
        ]

    def _screen(self, prefer: intents.Prefer) -> models.Screen:
        scene = self.session.scene
        if self._study:
            return self._study.page(scene, prefer.by_suit)
        review = [Button(REVIEW, intents.OpenReview(), key="v")] if self._reviewable else []
        if not scene.match:
            page = lobby(self.session, self._lobby.form(), self._course)
            return replace(page, menu=[*page.menu, *review])
        hand = page_hand(self._hand, scene, prefer.by_suit)
        return table(scene, scene.match, hand, self._table.scores_read, review)

    def next_tick(self) -> float | None:
        """Seconds until the number on the clock changes."""
        return next_tick(self.session.scene)

    async def obey(self, ask: intents.Ask) -> None:
        """Raises `Refused`."""
        self._table.wake()
        match ask:
            case intents.OpenLesson(number):
                self._open_lesson(number)
            case intents.OpenReview():
                self._open_review()
            case AtStep() | intents.StudyStep() | intents.StudyAgain() | intents.CloseStudy() if (
                study := self._study
            ):
                if not await study.obey(ask):
                    self._study = None
            case AtStep():
                await self._hand.obey(ask)
            case intents.SendChat():
                self._say(ask)
            case Request() if self.session.scene.match:
                await self._table.obey(ask)
            case Request() | Set() | StartMatch() | NextPreset() | AnswerApplicant():
                self._lobby.obey(ask)
            case GoOn() | ChangeGame() | LeaveTable():
                await self._table.obey(ask)
        if self._study and (request := reading(self.session.scene)):
            self.session.request(request.request)  # Whoever studies is not idle.

    def _say(self, line: intents.SendChat) -> None:
        if not self.session.scene.connected:
            return  # With no receipt, the page sends it again.
        problem: Text = ""
        if line.id not in self._said:
            try:
                self.session.say(line.text)
                self._said.append(line.id)
            except Refused as refused:
                problem = refused.message
        self._tell(models.Receipt(line.id, problem))

    # Lessons and the review

    @property
    def _course(self) -> Course:
        game = self.session.scene.status.options.rules.game
        if game.name not in self._courses:
            self._courses[game.name] = Course(game, ProgressFile(), date.today(), self._warn)
        return self._courses[game.name]

    def _warn(self, text: Text) -> None:
        self._tell(models.Notice(text))

    def _open_lesson(self, number: int) -> None:
        course = self._course
        if not self.session.scene.match and 0 <= number < len(
            course.contents[: course.puzzles_chapter]
        ):
            course.open(number)
            self._study = LessonStudy(course)

    @property
    def _reviewable(self) -> bool:
        match = self._last_match
        return bool(match and match.over and match.seat is not None and match.rules.game.coach)

    def _open_review(self) -> None:
        if self._last_match and self._reviewable:
            self._review = self._review or ReviewStudy(self._last_match, self._draw)
            self._study = self._review

    def _end_studies(self) -> None:
        if self._review:
            self._review.cancel()
        self._study = self._review = None
