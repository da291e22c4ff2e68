"""Every lesson can be played, and every other move in it is explained."""

import pytest

from engine.catalog import GAMES
from engine.errors import IllegalMove
from engine.learn.attempt import LEARNER, Attempt
from engine.learn.lessons import lessons
from tests.engine.learn.exercises import EXERCISES, every_move

every_exercise = pytest.mark.parametrize("exercise", EXERCISES.values(), ids=EXERCISES)


def test_lessons_keep_the_names_under_which_progress_is_stored():
    assert {name: [lesson.name for lesson in lessons(game)] for name, game in GAMES.items()} == {
        "ocho": [
            "matching",
            "stacking",
            "shield",
            "xray",
            "deadred",
            "booblue",
            "teams",
            "calling",
            "challenging",
            "jumping",
            "sevenzero",
        ],
        "otava": ["groups", "runs", "suits", "turning", "mixing", "drawing", "gathering"],
    }


@every_exercise
def test_the_answer_solves_it(exercise):
    attempt = Attempt(exercise)
    assert attempt.view.turn == LEARNER or attempt.view.twin
    assert attempt.judge(attempt.answer) == (True, exercise.moral)
    assert attempt.solved


@every_exercise
def test_each_other_move_is_explained_and_each_explanation_is_needed(exercise):
    told = set()
    for move in every_move(exercise):
        attempt = Attempt(exercise)
        before = attempt.view
        right, text = attempt.judge(move)
        if not right:
            told.add(text)
            assert (attempt.view, attempt.solved) == (before, False)
    assert told == set(exercise.wrong.values())


def test_a_move_against_the_rules_is_explained_by_the_rules():
    attempt = Attempt(EXERCISES["ocho-matching-1"])
    with pytest.raises(IllegalMove, match="Green 2 does not fit"):
        attempt.judge(attempt.game.read_move("play g2"))
