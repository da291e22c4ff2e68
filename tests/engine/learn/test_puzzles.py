"""Puzzles have a solution, repeat from their number, and get harder."""

from itertools import pairwise

import pytest

from engine import load_position
from engine.learn.attempt import Attempt
from engine.otava.puzzles import MOST_CARDS, luck, puzzle


def luck_of(exercise):
    return luck(exercise.position["pile"].split(), exercise.position["hands"][0].split())


@pytest.mark.parametrize(
    "number",
    [1, 2, 3, 8, 15, 10**9, *(pytest.param(n, marks=pytest.mark.soak) for n in range(16, 100))],
)
def test_its_answer_goes_out_by_the_rules(number):
    exercise = puzzle(number)
    game = load_position(exercise.position)
    game.apply(0, exercise.answer)
    assert game.position()["winners"] == [0]
    assert len(exercise.answer.split()) - 1 <= MOST_CARDS


def test_a_number_is_the_same_puzzle_everywhere():
    assert puzzle(5).answer == "play 7h 8c 9s 8s 7d"


def test_luck_helps_less_and_less():
    chances = [luck_of(puzzle(number)) for number in (1, 5, 10, 15, 20)]
    assert all(easier > harder > 0 for easier, harder in pairwise(chances))


@pytest.mark.parametrize(
    ("hand", "chance"), [("5h 6h", 1), ("5h 7h", 0), ("4c 4s 5s", 0.5), ("3h 5h", 0)]
)
def test_luck_is_the_chance_of_going_out_blindly(hand, chance):
    assert luck(["4h"], hand.split()) == chance


def test_any_play_of_the_whole_hand_is_right_and_no_other():
    exercise = puzzle(4)
    size = len(Attempt(exercise).view.hand)
    for move in Attempt(exercise).view.legal():
        assert Attempt(exercise).judge(move).right == (len(move.cards) == size)
