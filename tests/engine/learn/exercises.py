"""Every exercise of every lesson, by a name such as `ocho-xray-2`."""

from msgspec.structs import replace

from engine.catalog import GAMES
from engine.learn.attempt import Attempt
from engine.learn.lessons import lessons

EXERCISES = {
    f"{game.name}-{lesson.name}-{number}": exercise
    for game in GAMES.values()
    for lesson in lessons(game)
    for number, exercise in enumerate(lesson.exercises, 1)
}


def every_move(exercise):
    """The list of legal moves leaves out a play without its call, which is allowed too."""
    legal = Attempt(exercise).view.legal()
    return legal + [replace(move, call=False) for move in legal if move.call]
