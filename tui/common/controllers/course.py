"""A game's lessons and then its puzzles, as any front end takes a learner through them."""

from collections.abc import Callable, Iterator
from datetime import date
from typing import NamedTuple

from engine.exercise import Exercise
from engine.game import Game
from engine.learn.attempt import LEARNER, Attempt, Judgement
from engine.learn.lessons import lessons
from engine.match import Rules
from engine.messages import Text, full_stop, joined, msg, pmsg, sentences
from engine.moves import Move
from net import USUAL_BOTS, Code, MatchScene, Refused, TableOptions
from net.protocol.messages import Chair
from tui.common.config.learned import Learned, ProgressStore
from tui.common.controllers.chapters import (
    Chapter,
    DailyChapter,
    LearnerProgress,
    LessonChapter,
    PuzzlesChapter,
)
from tui.common.controllers.hand import HandController
from tui.common.controllers.hints import Hint
from tui.common.intents.hand import AtStep, PickLongest
from tui.common.text.language import render

_YOU = pmsg("beside a name", "you")
_OPPONENTS = ("owl", "fox", "elk")


class ChapterRow(NamedTuple):
    title: Text
    state: Text


class LearnersHand(HandController):
    """It suggests no move, and reports having picked the longest play, which is help."""

    suggests = False

    def __init__(self, helped: Callable[[], None]) -> None:
        super().__init__()
        self._helped = helped

    def obey(self, intent: AtStep) -> Move | None:
        move = super().obey(intent)
        if isinstance(intent, PickLongest):
            self._helped()
        return move


class Course:
    """Its chapters are the lessons and, if the game has them, the puzzles and the daily puzzle.

    It is `Playable`, so its `hand` is played at it as at a table.
    """

    def __init__(
        self, game: Game, store: ProgressStore, today: date, warn: Callable[[Text], None]
    ) -> None:
        self.game = game
        self.hand = LearnersHand(lambda: self._chapter.note_help())
        self.attempt: Attempt
        self.verdict: Judgement | None = None
        """On the last move. None while an exercise of several moves goes on."""
        self._progress = progress = LearnerProgress(game, store, warn)
        written = lessons(game)
        self._lessons = [
            LessonChapter(lesson, number, len(written), progress)
            for number, lesson in enumerate(written, 1)
        ]
        self._chapters: list[Chapter] = [*self._lessons]
        self.puzzles_chapter = len(written) if game.puzzle else None
        self.daily_chapter = len(written) + 1 if game.puzzle else None
        if game.puzzle:
            self._chapters += PuzzlesChapter(game, progress), DailyChapter(game, today, progress)
        self._open = self._step = self._layouts = 0

    # The list of chapters

    @property
    def about(self) -> Text:
        if not self._lessons:
            return msg("{game} has no lessons.", game=self.game.title)
        return msg(
            "{blurb}. In each lesson you make the move. Together they take about five minutes.",
            blurb=self.game.blurb,
        )

    @property
    def contents(self) -> list[ChapterRow]:
        return [ChapterRow(each.title, each.state) for each in self._chapters]

    @property
    def next_chapter(self) -> int:
        """The first lesson not yet done; after those the puzzles, or else the beginning again."""
        left = (number for number, each in enumerate(self._lessons) if not each.done)
        return next(left, self.puzzles_chapter or 0)

    # The exercise on the table

    @property
    def at_start(self) -> bool:
        return self._chapter in self._lessons[:1] and self._lessons[0].part == 0

    @property
    def heading(self) -> Text:
        return self._chapter.heading

    @property
    def task(self) -> Text:
        return self._with_line_to_share(self.attempt.exercise.task)

    @property
    def line_to_share(self) -> Text | None:
        return self._chapter.line_to_share

    @property
    def first_match(self) -> TableOptions | None:
        """Once the last exercise of the last lesson is solved, the short match that follows it."""
        if self.attempt.solved and self._chapter in self._lessons[-1:] and self._lessons[-1].at_end:
            rules = Rules(self.game.name, dict(self.game.first_options), rounds=1)
            return TableOptions(rules, players=USUAL_BOTS + 1)
        return None

    @property
    def match(self) -> MatchScene:
        """The exercise, as a match that a table can show."""
        round_, view, open_ = self.attempt.round, self.attempt.view, not self.attempt.solved
        names = render(_YOU), *_OPPONENTS
        return MatchScene(
            id=f"exercise {self._layouts}",
            rules=Rules(self.game.name, dict(round_.options), rounds=1),
            sealed=False,
            chairs=tuple(Chair(name, None, None) for name in names[: round_.seats]),
            seat=LEARNER,
            round=1,
            scores=(0,) * round_.seats,
            view=view,
            step=self._step,
            my_move=open_ and view.turn == LEARNER,
            may_jump=open_ and view.twin is not None,
        )

    # Acting

    def open(self, chapter: int) -> None:
        self._open = chapter
        self._progress.add(Learned())  # Whoever has been here needs no offer of the lessons.
        self._lay_out(self._chapter.begin())

    def again(self) -> None:
        """Taking moves back is a miss, as playing them out to a dead end would be."""
        if self.attempt.moves and not self.attempt.solved:
            self._chapter.note_miss()
        self._chapter.note_restart()
        self._lay_out(self.attempt.exercise)

    def go_on(self) -> bool:
        """Set the next exercise. False after the last lesson, and after the daily puzzle."""
        if exercise := self._chapter.advance():
            self._lay_out(exercise)
        elif self._open + 1 < len(self._lessons):
            self.open(self._open + 1)
        else:
            return False
        return True

    async def move(self, move: Move, step: int) -> None:
        self.verdict = self.judge(move)

    async def hint(self) -> Hint:
        if not (move := self.attempt.hint):
            raise Refused(Code.TURN, msg("Start again, and the hint will show a way."))
        self._chapter.note_help()
        return Hint(move)

    def judge(self, move: Move) -> Judgement | None:
        """Raises `IllegalMove`."""
        under_way = bool(self.attempt.moves)
        verdict = self.attempt.judge(move)
        self._step += 1
        if verdict and verdict.right:
            text = sentences(verdict.text, self._chapter.note_solve(), *self._first_match_rules())
            return Judgement(True, self._with_line_to_share(text))
        if verdict:
            self._chapter.note_miss()
            self._layouts += under_way
        return verdict

    @property
    def _chapter(self) -> Chapter:
        return self._chapters[self._open]

    def _first_match_rules(self) -> Iterator[Text]:
        """Where the first match differs from the game that the lessons taught."""
        for name, value in self.game.first_options.items() if self.first_match else ():
            rule = full_stop(self.game.options[name].explain(value))
            yield sentences(msg("Your first round has a house rule."), rule)

    def _with_line_to_share(self, text: Text) -> Text:
        line = self.line_to_share
        return joined(text, line, separator="\n") if line else text

    def _lay_out(self, exercise: Exercise) -> None:
        self.attempt, self.verdict = Attempt(exercise), None
        self._layouts += 1
        self._step += 1
