"""Progress in lessons and puzzles."""

import pytest

from engine.catalog import GAMES
from tui.common.config.learned import Learned, first_time, learned, remember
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


def test_lessons_are_offered_once_and_not_to_someone_who_has_begun():
    remember(OCHO, Learned(frozenset({"matching"})))
    assert [first_time(game) for game in (OCHO, OTAVA, OTAVA)] == [False, True, False]


@pytest.mark.parametrize(
    ("stored", "cause"),
    [(b'{"format": 2}', "newer release"), (b"\xff{", "damaged"), (b"[" * 5000, "damaged")],
    ids=["newer", "garbled", "deep"],
)
def test_a_file_that_cannot_be_used_is_named_once_and_left_alone(home, stored, cause):
    home.mkdir()
    (home / "learned.json").write_bytes(stored)
    warnings = []
    course = Course(OTAVA, warnings.append)
    course.open(0)
    assert course.judge(course.attempt.answer).right
    assert str(course.chapters[0].state) == "done"
    [warning] = map(str, warnings)
    assert cause in warning and "learned.json" in warning
    assert not first_time(OCHO)
    assert (home / "learned.json").read_bytes() == stored
