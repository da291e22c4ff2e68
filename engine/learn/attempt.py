"""Trying an exercise, and judging the learner's moves."""

from collections.abc import Iterable
from fnmatch import fnmatchcase
from random import Random
from typing import NamedTuple

from engine.exercise import Exercise
from engine.messages import Text
from engine.moves import Move
from engine.position import read_position
from engine.view import View

LEARNER = 0


class Judgement(NamedTuple):
    right: bool
    text: Text


class Attempt:
    """An exercise on the table. A wrong move is explained, and puts the cards back as they were."""

    def __init__(self, exercise: Exercise) -> None:
        self.exercise = exercise
        self.solved = False
        self._lay_out()
        self.answer = self.game.read_move(exercise.answer)

    @property
    def view(self) -> View:
        return self.round.view(LEARNER)

    @property
    def hint(self) -> Move | None:
        """The next move of the exercise's own solution; None if the learner has left it."""
        solution = [*map(self.game.read_move, self.exercise.line), self.answer]
        made = len(self.moves)
        return solution[made] if self.moves == solution[:made] and not self.solved else None

    def judge(self, move: Move) -> Judgement | None:
        """None for a step, after which it goes on. Raises `IllegalMove`, which explains itself."""
        exercise = self.exercise
        self.round.check(LEARNER, move)
        in_order = not exercise.steps or len(move.cards) == len(self.view.hand)
        if in_order and (move == self.answer or _pattern(move, exercise.also)):
            self._make(move, exercise.after)
            self.solved = True
            return Judgement(True, exercise.moral)
        if step := _pattern(move, exercise.steps):
            self._make(move, exercise.steps[step])
            return None
        self._lay_out()
        return Judgement(False, exercise.wrong[_pattern(move, exercise.wrong)])

    def _lay_out(self) -> None:
        self.game, self.round = read_position(self.exercise.position)
        self.moves: list[Move] = []
        """The learner's, so far."""
        self._chance = Random(0)
        self._in_turn(self.exercise.before)

    def _make(self, move: Move, replies: Iterable[str]) -> None:
        self.round.apply(LEARNER, move, self._chance)
        self.moves.append(move)
        self._in_turn(replies)

    def _in_turn(self, moves: Iterable[str]) -> None:
        for move in map(self.game.read_move, moves):
            self.round.apply(self.round.turn, move, self._chance)


def _pattern(move: Move, patterns: Iterable[str]) -> str:
    """The first that the move matches, or nothing."""
    return next((each for each in patterns if fnmatchcase(str(move), each)), "")
