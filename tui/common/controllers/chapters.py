"""The chapters of a course: a lesson, the numbered puzzles, and the daily puzzle.

Each knows which exercise comes next, and what help, a wrong move and a solve do to the progress.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable
from datetime import date

from engine.exercise import Exercise
from engine.game import Game
from engine.learn.lessons import Lesson
from engine.learn.puzzles import daily_puzzle, numbered_puzzle
from engine.messages import Text, commas, msg, nmsg, pmsg, sentences
from net import OchoError
from tui.common.config.learned import DailyResult, Learned, ProgressStore

_HELPED = msg("You had help, so it does not count.")


class LearnerProgress:
    """A learner's progress in one game. If its store fails, it warns once and goes on in memory."""

    def __init__(self, game: Game, store: ProgressStore, warn: Callable[[Text], None]) -> None:
        self._game, self._store, self._warn, self._warned = game, store, warn, False
        self.learned = Learned()
        self._take(lambda: store.load(game))

    def add(self, more: Learned) -> None:
        self.learned |= more
        self._take(lambda: self._store.add(self._game, self.learned))

    def _take(self, stored: Callable[[], Learned]) -> None:
        try:
            self.learned = stored()
        except OchoError as error:
            if not self._warned:
                self._warned = True
                self._warn(error.message)


class Chapter(ABC):
    title: Text

    @property
    @abstractmethod
    def state(self) -> Text:
        """Such as "done"; empty if it has not been taken."""

    @property
    @abstractmethod
    def heading(self) -> Text: ...

    @abstractmethod
    def begin(self) -> Exercise: ...

    @abstractmethod
    def advance(self) -> Exercise | None:
        """The next exercise, whether or not this one was solved. None after the last."""

    @abstractmethod
    def note_help(self) -> None: ...

    @abstractmethod
    def note_solve(self) -> Text | None:
        """Returns what there is to add to the moral."""

    def note_miss(self) -> None:
        return

    def note_restart(self) -> None:
        return

    @property
    def line_to_share(self) -> Text | None:
        return None


class LessonChapter(Chapter):
    """It is done once every exercise has been solved with no help, if only at a second go."""

    def __init__(self, lesson: Lesson, number: int, total: int, progress: LearnerProgress) -> None:
        self._lesson, self._progress, self.title = lesson, progress, lesson.title
        self._heading = msg(
            "Lesson {number} of {total}: {title}", number=number, total=total, title=lesson.title
        )
        self.part, self._helped = 0, False
        self._earned: set[int] = set()

    @property
    def done(self) -> bool:
        return self._lesson.name in self._progress.learned.lessons

    @property
    def at_end(self) -> bool:
        return self.part + 1 == len(self._lesson.exercises)

    @property
    def state(self) -> Text:
        return pmsg("of a lesson", "done") if self.done else ""

    @property
    def heading(self) -> Text:
        if (parts := len(self._lesson.exercises)) == 1:
            return self._heading
        part = self.part + 1
        return msg("{heading} ({part} of {parts})", heading=self._heading, part=part, parts=parts)

    def begin(self) -> Exercise:
        return self._go_to(0)

    def advance(self) -> Exercise | None:
        return None if self.at_end else self._go_to(self.part + 1)

    def _go_to(self, part: int) -> Exercise:
        self.part, self._helped = part, False
        return self._lesson.exercises[part]

    def note_help(self) -> None:
        self._helped = True

    def note_restart(self) -> None:
        self._helped = False

    def note_solve(self) -> Text | None:
        if self._helped:
            return None if self.done else msg("To make it count, do it again with no help.")
        self._earned.add(self.part)
        if len(self._earned) == len(self._lesson.exercises):
            self._progress.add(Learned(frozenset({self._lesson.name})))
        return None


class PuzzlesChapter(Chapter):
    """Help is stored as it is given, so that starting again does not make a puzzle count."""

    title = msg("Puzzles")

    def __init__(self, game: Game, progress: LearnerProgress) -> None:
        self._game, self._progress, self._number = game, progress, 0

    @property
    def state(self) -> Text:
        solved = self._progress.learned.solved
        return nmsg("{count} solved", "{count} solved", solved) if solved else ""

    @property
    def heading(self) -> Text:
        return msg("Puzzle {number}", number=self._number)

    def begin(self) -> Exercise:
        self._number = self._progress.learned.puzzles + 1
        return numbered_puzzle(self._game, self._number)

    def advance(self) -> Exercise:
        self._progress.add(Learned(puzzles=self._number, helped={self._number}))
        return self.begin()

    def note_help(self) -> None:
        self._progress.add(Learned(helped={self._number}))

    def note_solve(self) -> Text | None:
        self._progress.add(Learned(puzzles=self._number))
        return _HELPED if self._number in self._progress.learned.helped else None


class DailyChapter(Chapter):
    title = msg("Daily puzzle")

    def __init__(self, game: Game, today: date, progress: LearnerProgress) -> None:
        self._game, self._today, self._progress = game, today, progress
        self._day = today.isoformat()

    @property
    def _result(self) -> DailyResult:
        return self._progress.learned.on(self._day)

    @property
    def _streak(self) -> int:
        return self._progress.learned.streak(self._today)

    @property
    def state(self) -> Text:
        streak = nmsg("streak: {count} day", "streak: {count} days", self._streak)
        done = pmsg("of a lesson", "done")
        return commas([done if self._result.solved else "", streak if self._streak else ""])

    @property
    def heading(self) -> Text:
        return msg("Daily puzzle, {date}", date=self._day)

    @property
    def line_to_share(self) -> Text | None:
        """It gives nothing of the answer away."""
        result, game, day = self._result, self._game.title, self._day
        if not result.solved:
            return None
        if result.helped:
            return msg("{game} daily {date}: solved with help.", game=game, date=day)
        return sentences(
            nmsg(
                "{game} daily {date}: solved in {count} try.",
                "{game} daily {date}: solved in {count} tries.",
                result.misses + 1,
                game=game,
                date=day,
            ),
            nmsg("Streak: {count} day.", "Streak: {count} days.", self._streak),
        )

    def begin(self) -> Exercise:
        return daily_puzzle(self._game, self._day)

    def advance(self) -> None:
        return None

    def note_help(self) -> None:
        self._note(DailyResult(helped=True))

    def note_miss(self) -> None:
        self._note(DailyResult(misses=self._result.misses + 1))

    def note_solve(self) -> Text | None:
        self._note(DailyResult(solved=True))
        return _HELPED if self._result.helped else None

    def _note(self, result: DailyResult) -> None:
        self._progress.add(Learned(daily={self._day: result}))
