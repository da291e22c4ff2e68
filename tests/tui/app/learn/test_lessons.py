"""Lessons and puzzles on the real table."""

import pytest

from engine.catalog import GAMES
from engine.learn.lessons import lessons
from tests.tui.app.stories import app_on, reach
from tests.tui.scenes import text, until
from tui.app.start import Learning
from tui.common.config.learned import Learned, learned, remember


async def begin(pilot):
    await reach(pilot, "LearnScreen")
    await pilot.press("enter")
    await reach(pilot, "LessonScreen")


async def follow_the_hint(pilot, move):
    await pilot.press("h")
    await until(pilot, "Hint:")
    await pilot.press(*(["enter", *(move.colour or "")] if move.cards else [move.verb[0]]))
    await until(pilot, "Right.")


def shown(pilot):
    return " ".join(text(pilot.app).split())


@pytest.mark.soak
@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
async def test_every_lesson_can_be_read_whole_and_played_at_80_by_24(game):
    async with app_on(Learning(game.name)).run_test() as pilot:
        await begin(pilot)
        for exercise in (each for lesson in lessons(game) for each in lesson.exercises):
            await until(pilot, lambda task=str(exercise.task): task in shown(pilot))
            await follow_the_hint(pilot, game.read_move(exercise.answer))
            assert str(exercise.moral) in shown(pilot)
            await pilot.press("enter")
        await reach(pilot, "LearnScreen")
    assert learned(game).lessons == {lesson.name for lesson in lessons(game)}


async def test_a_wrong_move_is_explained_and_the_right_one_is_remembered():
    async with app_on(Learning("otava")).run_test() as pilot:
        await begin(pilot)
        assert "(space picks a card, enter lays them.)" in shown(pilot)
        await pilot.press("d")
        await until(pilot, "Try again. You may draw first")
        assert learned(GAMES["otava"]) == Learned()
        await follow_the_hint(pilot, GAMES["otava"].read_move("play 7c 7h 7s"))
        await pilot.press("enter")
        await until(pilot, "Lesson 2 of 6: Runs")
        await pilot.press("q")
        await until(pilot, lambda: "Groups done" in shown(pilot))


async def test_after_the_lessons_come_the_puzzles_from_where_they_were_left():
    otava = GAMES["otava"]
    remember(otava, Learned(frozenset(lesson.name for lesson in lessons(otava)), 4))
    async with app_on(Learning("otava")).run_test() as pilot:
        await begin(pilot)
        await until(pilot, "Puzzle 5")
        await follow_the_hint(pilot, otava.read_move("play 7h 8c 9s 8s 7d"))
        await pilot.press("enter")
        await until(pilot, "Puzzle 6")
    assert learned(otava).puzzles == 5
