"""Lessons and puzzles on the real table."""

from datetime import date
from types import SimpleNamespace

import pytest

from engine.catalog import GAMES
from engine.learn.lessons import lessons
from engine.learn.puzzles import daily_puzzle
from tests.tui.app.stories import app_on, reach, running
from tests.tui.scenes import text, until
from tui.app.start import Learning
from tui.common.config.learned import Learned, learned, remember


async def begin(pilot):
    await reach(pilot, "LearnScreen")
    await pilot.press("enter")
    await reach(pilot, "LessonScreen")


async def make(pilot, move):
    """With the keys that a learner has, and no help."""
    hand = pilot.app.screen.hand
    if move.call:
        await pilot.press("c")
    if hand.match.may_jump:
        await pilot.press("j")
        return
    for card in move.cards:
        hand.action_point(hand.cards.index(card))
        if hand.state.ui.chains:
            await pilot.press("space")
    await pilot.press({"play": "enter", "draw": "d", "pass": "p", "challenge": "x"}[move.verb])
    if move.swap:
        await pilot.press(*["right"] * (move.swap - 1), "enter")
    await pilot.press(*(move.colour or ""))


async def solve(pilot, game, *moves):
    for move in map(game.read_move, moves):
        step = pilot.app.screen.match.step
        await make(pilot, move)
        await until(pilot, lambda step=step: pilot.app.screen.match.step > step)
    await until(pilot, "Right.")


def shown(pilot):
    return " ".join(text(pilot.app).split())


@pytest.mark.soak
@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
async def test_every_lesson_can_be_read_whole_and_played_at_80_by_24(game):
    async with running(app_on(Learning(game.name))) as pilot:
        await begin(pilot)
        for exercise in (each for lesson in lessons(game) for each in lesson.exercises):
            await until(pilot, lambda task=str(exercise.task): task in shown(pilot))
            await pilot.press("enter", "enter", "space", "space", "space", "enter")
            assert "Right." not in shown(pilot), "The cursor gave the answer away."
            await pilot.press("a")
            await solve(pilot, game, exercise.answer)
            assert str(exercise.moral) in shown(pilot)
            await pilot.press("enter")
        await reach(pilot, "TableScreen")
    assert learned(game).lessons == {lesson.name for lesson in lessons(game)}


async def test_a_wrong_move_is_explained_and_the_right_one_is_remembered():
    async with app_on(Learning("otava")).run_test() as pilot:
        await begin(pilot)
        assert "(space picks a card, enter lays them.)" in shown(pilot)
        await pilot.press("d")
        await until(pilot, "Try again. You may draw first")
        assert learned(GAMES["otava"]) == Learned()
        await solve(pilot, GAMES["otava"], "play 7c 7h 7s")
        await pilot.press("enter")
        await until(pilot, "Lesson 2 of 7: Runs")
        await pilot.press("q")
        await until(pilot, lambda: "Groups done" in shown(pilot))


async def test_after_the_lessons_come_the_puzzles_from_where_they_were_left():
    otava = GAMES["otava"]
    remember(otava, Learned(frozenset(lesson.name for lesson in lessons(otava)), 4))
    async with app_on(Learning("otava")).run_test() as pilot:
        await begin(pilot)
        await until(pilot, "Puzzle 5")
        await solve(pilot, otava, "play 7h 8c 9s 8s 7d")
        await pilot.press("enter")
        await until(pilot, "Puzzle 6")
        await pilot.press("l", "enter")
        await until(pilot, "You had help, so it does not count.")
    assert (learned(otava).puzzles, learned(otava).solved) == (6, 5)


async def test_enter_alone_does_not_pass_the_first_lesson():
    async with app_on(Learning("ocho")).run_test() as pilot:
        await begin(pilot)
        await pilot.press("enter")
        await until(pilot, "does not fit")


async def test_one_key_after_the_last_lesson_starts_one_quick_round():
    *others, last = lessons(otava := GAMES["otava"])
    remember(otava, Learned(frozenset(lesson.name for lesson in others)))
    async with running(app_on()) as pilot:
        await pilot.press("right", "e")
        await begin(pilot)
        for exercise in last.exercises:
            await until(pilot, lambda task=str(exercise.task): task in shown(pilot))
            await pilot.press("h")
            await until(pilot, "Hint:")
            await pilot.press("p" if exercise.answer == "pass" else "enter")
            await until(pilot, "do it again")
            await pilot.press("enter")
        await reach(pilot, "TableScreen")
        rules = pilot.app.session.scene.match.rules
        assert (rules.changed, rules.length) == ({"quick": True}, 1)
    assert last.name not in learned(otava).lessons


async def test_the_daily_puzzle_ends_in_a_line_to_copy(monkeypatch):
    today = SimpleNamespace(today=lambda: date(2027, 1, 31))
    monkeypatch.setattr("tui.app.learn.screen.date", today)
    puzzle = daily_puzzle(GAMES["ocho"], "2027-01-31")
    line = "Ocho daily 2027-01-31: solved in 1 try. Streak: 1 day."
    async with app_on(Learning("ocho", daily=True)).run_test() as pilot:
        await reach(pilot, "LessonScreen")
        await solve(pilot, GAMES["ocho"], *puzzle.line, puzzle.answer)
        assert line in shown(pilot)
        await pilot.press("enter")
        await until(pilot, lambda: pilot.app.clipboard == line)
    async with app_on(Learning("ocho")).run_test() as pilot:
        await until(pilot, lambda: "Daily puzzle done, streak: 1 day" in shown(pilot))
