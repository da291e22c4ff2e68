"""`ocho learn --plain`."""

from datetime import date
from types import SimpleNamespace

import pytest

from engine.catalog import GAMES
from engine.learn.lessons import lessons
from engine.learn.puzzles import daily_puzzle
from engine.match import Rules
from tests.commands import ocho
from tui.common.config.learned import learned
from tui.common.config.presets import last_rules
from tui.common.text.language import render_aloud
from tui.lines import learn


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_every_lesson_can_be_played(game):
    exercises = [each for lesson in lessons(game) for each in lesson.exercises]
    done = ocho("learn", game.name, stdin="\n\n".join(each.answer for each in exercises))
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
    assert "a number from 1 to 9" in said
    assert "Hint: play 3 of clubs, 2 of clubs, Ace of diamonds." in said
    assert "You had help, so it does not count." in said
    assert said.endswith("8: Puzzles; 9: Daily puzzle.\n")


def test_enter_after_the_last_lesson_starts_one_quick_round():
    answers = "\n\n".join(each.answer for each in lessons(GAMES["otava"])[-1].exercises)
    done = ocho("learn", "otava", stdin=f"lesson 7\n{answers}\n\n")
    assert (done.returncode, done.stderr) == (0, "")
    assert last_rules("otava").in_full() == Rules("otava", {"quick": True}, rounds=1)


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
async def test_the_daily_puzzle_ends_in_a_line_to_share(game, monkeypatch, capsys):
    puzzle = daily_puzzle(game, "2027-01-31")

    async def lines():
        for line in (*puzzle.line[:1], "table", *puzzle.line[1:], puzzle.answer):
            yield line

    monkeypatch.setattr("tui.lines.stdin.lines", lines)
    monkeypatch.setattr(learn, "date", SimpleNamespace(today=lambda: date(2027, 1, 31)))
    await learn.teach(game.name, daily=True)
    line = f"{game.title} daily 2027-01-31: solved in 1 try. Streak: 1 day."
    assert capsys.readouterr().out.splitlines()[-1] == line


def test_daily_with_no_game_is_ochos():
    said = ocho("learn", "--daily", stdin="").stdout
    assert "Daily puzzle, " in said and "before owl gets a turn" in said
