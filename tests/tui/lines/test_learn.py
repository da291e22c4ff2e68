"""`ocho learn --plain`."""

import pytest

from engine.catalog import GAMES
from engine.learn.lessons import lessons
from tests.commands import ocho
from tui.common.config.learned import learned
from tui.common.text.language import render_aloud


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_every_lesson_can_be_played(game):
    exercises = [each for lesson in lessons(game) for each in lesson.exercises]
    done = ocho("learn", game.name, stdin="".join(f"{each.answer}\n\n" for each in exercises))
    assert (done.returncode, done.stderr) == (0, "")
    for exercise in exercises:
        assert f"{render_aloud(exercise.task)}\n" in done.stdout
        assert f"Right. {render_aloud(exercise.moral)}" in done.stdout
    assert "That was the last lesson" in done.stdout
    assert len(learned(game).lessons) == len(lessons(game))


def test_a_learner_chooses_a_game_goes_wrong_takes_a_hint_and_solves_a_puzzle():
    typed = (
        "chess\nOtava\nplay 2 of clubs\n7 of clubs\nlesson 99\npuzzles\nhint\n3c 2c Ad\nlessons\n"
    )
    said = ocho("learn", "--plain", stdin=typed).stdout
    assert said.count("Which game") == 2
    assert "The 2 of clubs does not fit: the 7 of diamonds takes any 7" in said
    assert "Try again. That is allowed, but you draw a card for it." in said
    assert "a number from 1 to 7" in said
    assert "Hint: play 3 of clubs, 2 of clubs, Ace of diamonds." in said
    assert said.endswith("1 solved.\n")
