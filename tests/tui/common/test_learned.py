"""Progress in lessons and puzzles."""

from datetime import date

import pytest

from engine.catalog import GAMES
from tui.common.config.learned import (
    DailyResult,
    Learned,
    ProgressFile,
    first_time,
    learned,
    remember,
)
from tui.common.controllers.course import Course

OCHO, OTAVA = GAMES["ocho"], GAMES["otava"]


def test_format_1_is_as_it_was_written(home):
    remember(OTAVA, Learned(frozenset({"runs", "groups"}), 3))
    stored = b'{"format":1,"games":{"otava":{"lessons":["groups","runs"],"puzzles":3}}}\n'
    assert (home / "learned.json").read_bytes() == stored


def test_two_terminals_add_to_each_others_progress():
    remember(OTAVA, Learned(frozenset({"runs"}), 3))
    remember(OTAVA, Learned(frozenset({"groups"}), 1))
    assert learned(OTAVA) == Learned(frozenset({"runs", "groups"}), 3)


def test_help_and_daily_puzzles_are_added_to_what_release_1_1_stored(home):
    home.mkdir()
    path = home / "learned.json"
    path.write_text('{"format":1,"games":{"ocho":{"lessons":["xray"],"puzzles":3}}}')
    more = Learned(helped={4}, daily={"2027-01-31": DailyResult(2, solved=True)})
    assert remember(OCHO, more) == learned(OCHO) == Learned(frozenset({"xray"}), 3) | more
    assert learned(OCHO).solved == 3
    assert path.read_text() == (
        '{"format":1,"games":{"ocho":{"daily":{"2027-01-31":{"misses":2,"solved":true}},'
        '"helped":[4],"lessons":["xray"],"puzzles":3}}}\n'
    )


def test_lessons_are_offered_once_and_not_to_someone_who_has_begun():
    remember(OCHO, Learned(frozenset({"matching"})))
    assert [first_time(game) for game in (OCHO, OTAVA, OTAVA)] == [False, True, False]


def test_opening_a_lesson_is_beginning_them():
    Course(OTAVA, ProgressFile(), date(2027, 1, 31), pytest.fail).open(0)
    assert not first_time(OTAVA)


@pytest.mark.parametrize(
    ("stored", "cause"),
    [(b'{"format": 2}', "newer release"), (b"\xff{", "damaged"), (b"[" * 5000, "damaged")],
    ids=["newer", "garbled", "deep"],
)
def test_a_file_that_cannot_be_used_is_named_once_and_left_alone(home, stored, cause):
    home.mkdir()
    (home / "learned.json").write_bytes(stored)
    warnings = []
    course = Course(OTAVA, ProgressFile(), date(2027, 1, 31), warnings.append)
    course.open(0)
    assert course.judge(course.attempt.answer).right
    assert str(course.contents[0].state) == "done"
    [warning] = map(str, warnings)
    assert cause in warning and "learned.json" in warning
    assert not first_time(OCHO)
    assert (home / "learned.json").read_bytes() == stored
