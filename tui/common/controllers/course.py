"""A game's lessons and then its puzzles, as any front end takes a learner through them."""

from collections.abc import Callable
from typing import NamedTuple

from engine.game import Game
from engine.learn.attempt import LEARNER, Attempt, Judgement
from engine.learn.lessons import lessons
from engine.match import Rules
from engine.messages import Text, msg, nmsg, pmsg, sentences
from engine.moves import Move
from net.errors import OchoError
from net.guest.match_scene import MatchScene
from net.protocol.messages import Chair
from tui.common.config.learned import Learned, learned, remember
from tui.common.controllers.hints import Hint

_NAMES = ("you", "owl", "fox", "elk")


class Chapter(NamedTuple):
    title: Text
    state: Text
    """Such as "done"; empty if it has not been taken."""


class Course:
    """Its chapters are the lessons and, if the game has them, the puzzles, which never end.

    It is `Playable`, so a hand is played at it as at a table.
    """

    def __init__(self, game: Game, warn: Callable[[Text], None]) -> None:
        self.game = game
        self.attempt: Attempt
        self.verdict: Judgement
        """On the last move."""
        self._lessons, self._puzzle = lessons(game), game.puzzle
        self._warn, self._warned = warn, False
        self._chapter = self._exercise = self._step = self._tries = 0
        self._learned = Learned()
        try:
            self._learned = learned(game)
        except OchoError as error:
            self._complain(error)

    @property
    def about(self) -> Text:
        if not self._lessons:
            return msg("{game} has no lessons.", game=self.game.title)
        return msg(
            "{blurb}. In each lesson you make the move. Together they take about five minutes.",
            blurb=self.game.blurb,
        )

    @property
    def chapters(self) -> list[Chapter]:
        done, solved = self._learned.lessons, self._learned.puzzles
        chapters = [
            Chapter(each.title, pmsg("of a lesson", "done") if each.name in done else "")
            for each in self._lessons
        ]
        if self._puzzle:
            state = nmsg("{count} solved", "{count} solved", solved) if solved else ""
            chapters.append(Chapter(msg("Puzzles: go out in one play"), state))
        return chapters

    @property
    def next_chapter(self) -> int:
        """The first lesson not yet done; after those the puzzles, or else the beginning again."""
        left = (n for n, each in enumerate(self._lessons) if each.name not in self._learned.lessons)
        return next(left, len(self._lessons) if self._puzzle else 0)

    @property
    def at_start(self) -> bool:
        return self._chapter == self._exercise == 0

    @property
    def heading(self) -> Text:
        if self._at_puzzles:
            return msg("Puzzle {number}", number=self._exercise + 1)
        lesson = self._lessons[self._chapter]
        heading = msg(
            "Lesson {number} of {total}: {title}",
            number=self._chapter + 1,
            total=len(self._lessons),
            title=lesson.title,
        )
        if (parts := len(lesson.exercises)) == 1:
            return heading
        part = self._exercise + 1
        return msg("{heading} ({part} of {parts})", heading=heading, part=part, parts=parts)

    @property
    def farewell(self) -> Text:
        return sentences(
            msg("That was the last lesson of {game}.", game=self.game.title),
            msg("Now try the puzzles, or a match.") if self._puzzle else msg("Now try a match."),
        )

    @property
    def match(self) -> MatchScene:
        """The exercise, as a match that a table can show."""
        round_ = self.attempt.round
        return MatchScene(
            id=f"exercise {self._tries}",
            rules=Rules(self.game.name, dict(round_.options), rounds=1),
            sealed=False,
            chairs=tuple(Chair(name, None, None) for name in _NAMES[: round_.seats]),
            seat=LEARNER,
            round=1,
            scores=(0,) * round_.seats,
            view=self.attempt.view,
            step=self._step,
            my_move=not self.attempt.solved,
        )

    def open(self, chapter: int) -> None:
        self._chapter = chapter
        self._set(self._learned.puzzles if self._at_puzzles else 0)

    def again(self) -> None:
        self._set(self._exercise)

    async def move(self, move: Move, step: int) -> None:
        self.verdict = self.judge(move)

    async def hint(self) -> Hint:
        return Hint(self.attempt.answer)

    def judge(self, move: Move) -> Judgement:
        """Raises `IllegalMove`."""
        verdict = self.attempt.judge(move)
        self._step += 1
        if verdict.right and self._at_puzzles:
            self._remember(Learned(self._learned.lessons, self._exercise + 1))
        elif verdict.right and self._ends_lesson:
            done = self._learned.lessons | {self._lessons[self._chapter].name}
            self._remember(Learned(done, self._learned.puzzles))
        return verdict

    def go_on(self) -> bool:
        """Set the next exercise. False once the last lesson is over."""
        if self._at_puzzles or not self._ends_lesson:
            self._set(self._exercise + 1)
        elif self._chapter + 1 < len(self._lessons):
            self.open(self._chapter + 1)
        else:
            return False
        return True

    @property
    def _at_puzzles(self) -> bool:
        return self._chapter == len(self._lessons)

    @property
    def _ends_lesson(self) -> bool:
        return self._exercise + 1 == len(self._lessons[self._chapter].exercises)

    def _set(self, exercise: int) -> None:
        self._exercise = exercise
        self._tries += 1
        self._step += 1
        if self._puzzle and self._at_puzzles:
            self.attempt = Attempt(self._puzzle(exercise + 1))
        else:
            self.attempt = Attempt(self._lessons[self._chapter].exercises[exercise])

    def _remember(self, now: Learned) -> None:
        self._learned = now
        try:
            remember(self.game, now)
        except OchoError as error:
            self._complain(error)

    def _complain(self, error: OchoError) -> None:
        if not self._warned:
            self._warned = True
            self._warn(error.message)
