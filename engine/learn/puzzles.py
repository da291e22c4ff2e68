"""Which puzzle is which. Each is the same for everyone."""

from engine.exercise import Exercise
from engine.game import Game

DAILY_LEVEL = 14


def numbered_puzzle(game: Game, number: int) -> Exercise:
    """Numbers count from 1, and the puzzles get harder."""
    assert game.puzzle
    return game.puzzle(number, f"puzzle {number}")


def daily_puzzle(game: Game, day: str) -> Exercise:
    """`day` is a date, such as `2027-01-31`."""
    assert game.puzzle
    return game.puzzle(DAILY_LEVEL, f"daily {day}")
