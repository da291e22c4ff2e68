"""Trying an exercise, and judging the learner's moves."""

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
    """An exercise on the table. A wrong move is explained, and leaves the cards where they were."""

    def __init__(self, exercise: Exercise) -> None:
        self.exercise = exercise
        self.game, self.round = read_position(exercise.position)
        self.answer = self.game.read_move(exercise.answer)
        self.solved = False
        self._chance = Random(0)
        self._make(*exercise.before)

    @property
    def view(self) -> View:
        return self.round.view(LEARNER)

    def judge(self, move: Move) -> Judgement:
        """Raises `IllegalMove`, whose message is the explanation."""
        exercise, written = self.exercise, str(move)
        self.round.check(LEARNER, move)
        if move == self.answer or any(fnmatchcase(written, each) for each in exercise.also):
            self._make(written, *exercise.after)
            self.solved = True
            return Judgement(True, exercise.moral)
        return Judgement(
            False, next(why for like, why in exercise.wrong.items() if fnmatchcase(written, like))
        )

    def _make(self, *moves: str) -> None:
        for move in map(self.game.read_move, moves):
            self.round.apply(self.round.turn, move, self._chance)
