"""What counts in a course, with no front end and no disk."""

from datetime import date, timedelta

import pytest

from engine.catalog import GAMES
from engine.learn.lessons import lessons
from engine.match import Rules
from engine.moves import DRAW
from net.errors import Refused
from tests.pseudo import pseudo_language, unmarked
from tui.common.config.learned import Learned
from tui.common.controllers.course import Course
from tui.common.controllers.hand import HandDriver
from tui.common.intents.hand import AskHint, PickLongest

OCHO, OTAVA = GAMES["ocho"], GAMES["otava"]
DAY = date(2027, 2, 27)


class Memory:
    learned = Learned()

    def load(self, game):
        return self.learned

    def add(self, game, more):
        self.learned |= more
        return self.learned


@pytest.fixture
def store():
    return Memory()


def course_at(chapter, store, game=OTAVA, days=0):
    course = Course(game, store, DAY + timedelta(days), pytest.fail)
    course.open(getattr(course, f"{chapter}_chapter") if isinstance(chapter, str) else chapter)
    return course


def solve(course):
    while move := course.attempt.hint:
        verdict = course.judge(move)
    assert verdict.right
    return str(verdict.text)


async def ask(course, intent):
    await HandDriver(course, course.hand).obey(intent(course.match.step))


helps = pytest.mark.parametrize("help_", [AskHint, PickLongest])


@helps
async def test_a_lesson_counts_once_it_is_done_with_no_help(store, help_):
    course = course_at(0, store)
    await ask(course, help_)
    assert "do it again with no help" in solve(course)
    assert store.learned == Learned()
    course.again()
    assert "help" not in solve(course)
    assert store.learned.lessons == {"groups"}


def test_a_lesson_with_an_exercise_skipped_is_not_done(store):
    course = course_at(1, store)
    course.go_on()
    solve(course)
    assert store.learned == Learned()


@helps
async def test_a_puzzle_that_had_help_does_not_count_even_after_a_restart(store, help_):
    await ask(course_at("puzzles", store), help_)
    course = course_at("puzzles", store)
    assert "does not count" in solve(course)
    course.go_on()
    assert (str(course.heading), store.learned.solved) == ("Puzzle 2", 0)
    solve(course)
    assert store.learned.solved == 1


async def test_skipped_puzzles_do_not_count_and_help_after_a_solve_costs_nothing(store):
    course = course_at("puzzles", store)
    course.go_on()
    solve(course)
    course.again()
    await ask(course, AskHint)
    course.go_on()
    assert (str(course.heading), store.learned.solved) == ("Puzzle 3", 1)


def test_the_streak_is_the_days_in_a_row_and_a_missed_day_ends_it(store):
    for days in range(3):
        said = solve(course_at("daily", store, days=days))
    assert said.endswith("\nOtava daily 2027-03-01: solved in 1 try. Streak: 3 days.")
    states = [str(course_at(0, store, days=days).contents[-1].state) for days in (2, 3, 4)]
    assert states == ["done, streak: 3 days", "streak: 3 days", ""]
    assert solve(course_at("daily", store, days=4)).endswith("Streak: 1 day.")


@helps
async def test_help_with_the_daily_puzzle_ends_the_streak(store, help_):
    solve(course_at("daily", store))
    await ask(course_at("daily", store, days=1), help_)
    assert solve(course_at("daily", store, days=1)).endswith("2027-02-28: solved with help.")
    assert [store.learned.streak(DAY + timedelta(days)) for days in (1, 2)] == [0, 0]


async def test_tries_add_up_across_sittings_until_the_first_solve(store):
    course_at("daily", store).judge(DRAW)
    solve(course := course_at("daily", store))
    line = course.line_to_share
    assert "solved in 2 tries. Streak: 1 day." in str(line)
    course.again()
    course.judge(DRAW)
    await ask(course, AskHint)
    assert str(course.task).endswith(str(line))


def test_taking_moves_back_is_a_try(store):
    course = course_at("daily", store, OCHO)
    course.again()
    course.judge(course.attempt.hint)
    course.again()
    assert "solved in 2 tries" in solve(course)


async def test_off_the_known_solution_a_hint_is_refused_and_is_no_help(store):
    course = course_at("puzzles", store, OCHO)
    plays = [move for move in course.attempt.view.legal() if move.cards != ("g7",)]
    assert course.judge(next(move for move in plays if move != course.attempt.hint)) is None
    with pytest.raises(Refused, match="Start again"):
        await course.hint()
    assert store.learned == Learned()


@pytest.mark.parametrize(("game", "options"), [(OCHO, {}), (OTAVA, {"quick": True})])
def test_the_last_lesson_leads_to_one_short_round(store, game, options):
    course = course_at(len(lessons(game)) - 1, store, game)
    while not course.first_match:
        said = solve(course)
        course.go_on()
    assert said.endswith("not followed by a draw.") == bool(options)
    assert lessons(game)[-1].name in store.learned.lessons
    assert course.first_match.rules == Rules(game.name, options, rounds=1)


def test_the_learners_seat_is_named_in_their_language(store):
    with pseudo_language():
        match = course_at(0, store).match
    assert not unmarked(match.chairs[match.seat].name)
