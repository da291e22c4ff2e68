"""Every lesson can be played, and every other move in it is explained."""

import pytest

from engine.catalog import GAMES
from engine.errors import IllegalMove
from engine.learn.attempt import LEARNER, Attempt
from engine.learn.lessons import lessons

EXERCISES = {
    f"{game.name}-{lesson.name}-{number}": exercise
    for game in GAMES.values()
    for lesson in lessons(game)
    for number, exercise in enumerate(lesson.exercises, 1)
}
every_exercise = pytest.mark.parametrize("exercise", EXERCISES.values(), ids=EXERCISES)


def test_lessons_keep_the_names_under_which_progress_is_stored():
    assert {name: [lesson.name for lesson in lessons(game)] for name, game in GAMES.items()} == {
        "ocho": ["matching", "stacking", "shield", "xray", "deadred", "booblue", "teams"],
        "otava": ["groups", "runs", "suits", "turning", "mixing", "drawing"],
    }


@every_exercise
def test_the_answer_solves_it(exercise):
    attempt = Attempt(exercise)
    assert attempt.view.turn == LEARNER
    assert attempt.judge(attempt.answer) == (True, exercise.moral)
    assert attempt.solved


@every_exercise
def test_each_other_move_is_explained_and_each_explanation_is_needed(exercise):
    told = set()
    for move in Attempt(exercise).view.legal():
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


def test_the_other_seats_do_what_the_moral_says():
    attempt = Attempt(EXERCISES["ocho-shield-1"])
    attempt.judge(attempt.answer)
    assert attempt.view.counts == [3, 3, 5]
