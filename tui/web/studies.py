"""What a visitor can do on the page while no match needs them: the lessons, and a review.

Each drives a controller of `tui.common`, and lays its position out as a table.
"""

import asyncio
from collections.abc import Callable
from contextlib import closing

from engine.match import Rules
from engine.messages import Text, msg, pmsg, sentences
from net import Database, MatchScene, OchoError, Scene, load_replay, record_of
from tui.common.controllers.course import Course
from tui.common.controllers.hand import HandController, HandDriver
from tui.common.controllers.review import Retry, ReviewController
from tui.common.intents.hand import AtStep
from tui.common.models.parts import Button, Remark
from tui.common.presenters.situation import status_line
from tui.common.presenters.table import scene_of
from tui.common.process.background import in_background
from tui.web import intents, models
from tui.web.hand import laid_out
from tui.web.screens.study import study

REVIEW = pmsg("of a match", "Review")
_AGAIN = Button(pmsg("button", "Again"), intents.StudyAgain(), key="a")


class LessonStudy:
    """The course must have been opened at a lesson."""

    def __init__(self, course: Course) -> None:
        self._course, self._driver = course, HandDriver(course, course.hand)

    @property
    def rules(self) -> Rules:
        return self._course.match.rules

    async def obey(self, ask: AtStep | intents.StudyIntent) -> bool:
        """Returns whether the study goes on."""
        match ask:
            case AtStep():
                await _play(self._driver, ask)
            case intents.StudyAgain():
                self._course.again()
            case intents.StudyStep() if self._course.attempt.solved:
                return self._course.go_on()
        return not isinstance(ask, intents.CloseStudy)

    def page(self, room: Scene, by_suit: bool) -> models.TablePage:
        course = self._course
        self._driver.catch_up()
        hand, caption = laid_out(course.hand, by_suit, hints=True), [Remark(course.task)]
        match course.verdict:
            case (True, text):
                caption = [Remark(msg("✓ Right."), "good"), Remark(text)]
                hand.buttons = [_AGAIN, Button(msg("Go on"), intents.StudyStep(), True, "n")]
            case (False, text):
                caption = [Remark(msg("✗ Try again."), "warning"), Remark(text), *caption]
        if course.attempt.moves and not course.attempt.solved:
            hand.buttons.insert(0, _AGAIN)
        return study(room, course.match, hand, msg("Lessons"), course.heading, caption)


class ReviewStudy:
    """A seat's review of one match. It is made once, however often it is opened."""

    def __init__(self, match: MatchScene, draw: Callable[[], None]) -> None:
        self.rules, self._match, self._draw = match.rules, match, draw
        self._state: ReviewController | None = None
        self._progress: Text = ""
        self._retry: tuple[Retry, HandDriver] | None = None
        self._finding = asyncio.create_task(self._find())
        self._finding.add_done_callback(lambda task: draw())

    def cancel(self) -> None:
        self._finding.cancel()

    async def _find(self) -> None:
        try:
            self._state = await in_background(lambda: _read_review(self._match), self._show)
        except OchoError as error:
            self._progress = error.message
        else:
            await self._state.find(self._note_progress)

    def _note_progress(self, done: int, count: int) -> None:
        self._show(msg("Move {number} of {total}", number=done + 1, total=count))

    def _show(self, progress: Text) -> None:
        self._progress = progress
        self._draw()

    async def obey(self, ask: AtStep | intents.StudyIntent) -> bool:
        """Returns whether the study goes on."""
        state = self._state
        match ask, self._retry:
            case intents.CloseStudy(), None:
                return False
            case intents.CloseStudy(), _:
                self._retry = None
            case AtStep() as move, (_, driver):
                await _play(driver, move)
            case intents.StudyAgain(), _ if state and state.finding:
                retry = Retry(state.review, state.finding)
                self._retry = retry, HandDriver(retry)
            case intents.StudyStep(way), None if state:
                state.step(way)
        return True

    def page(self, room: Scene, by_suit: bool) -> models.TablePage:
        if self._finding.done():
            self._finding.result()  # A crash while judging is raised here, where it is reported.
        if self._retry:
            return _retry_page(room, *self._retry, by_suit)
        state, shown = self._state, HandController()
        shown.follow(match := state.match if state else self._match)
        status, buttons = msg("Reviewing"), []
        if state is None or state.findings is None:
            caption = [Remark(self._progress)]
        elif state.finding is None:
            status = msg("Review of {name}'s moves", name=state.review.name)
            caption = [Remark(state.review.headline(state.findings))]
        else:
            said = state.review.present(state.finding)
            shown.propose(state.finding.example.better)
            number, total = state.at + 1, len(state.findings)
            status = msg(
                "{number} of {total}. {place}", number=number, total=total, place=said.place
            )
            caption = [
                Remark(said.played, "warning"),
                Remark(sentences(said.cost, said.repeats)),
                Remark(said.better, "good"),
                Remark(sentences(said.why, said.advice)),
            ]
            back, on = (intents.StudyStep(way) if state.can_step(way) else None for way in (-1, 1))
            buttons = [
                Button(pmsg("button: the move before", "Back"), back, key="b"),
                Button(pmsg("button: the move after", "Next"), on, key="n"),
                Button(pmsg("button", "Try again"), intents.StudyAgain(), True, "a"),
            ]
        hand = laid_out(shown, by_suit, hints=False)
        hand.buttons = buttons
        return study(room, match, hand, REVIEW, status, caption)


def _retry_page(room: Scene, retry: Retry, driver: HandDriver, by_suit: bool) -> models.TablePage:
    driver.catch_up()
    hand, match = laid_out(driver.hand, by_suit, hints=True), retry.match
    match retry.verdict:
        case (True, text):
            caption = [Remark(msg("✓ Good move."), "good"), *([Remark(text)] if text else [])]
        case (False, text):
            caption = [Remark(text, "warning")]
        case _:
            caption = [Remark(retry.task)]
    if retry.outcome:
        back = Button(msg("Back to the review"), intents.CloseStudy(), True, "n")
        hand.buttons = [_AGAIN, back]
    elif retry.verdict and not retry.verdict.good:
        hand.buttons[0] = _AGAIN  # In place of the hint, since the caption has just given one.
    status = retry.outcome or status_line(scene_of(match), match).text
    return study(room, match, hand, REVIEW, status, caption)


def _read_review(match: MatchScene) -> ReviewController:
    with closing(Database.open()) as db:
        return ReviewController(load_replay(record_of(db, match.id)), match.seat or 0)


async def _play(driver: HandDriver, intent: AtStep) -> None:
    await driver.obey(intent)
    await driver.make_forced_moves()
