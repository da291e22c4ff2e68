"""A turn is told as one sentence."""

import pytest

from engine.catalog import GAMES
from engine.events import Drew, Passed, Played, Reshuffled
from engine.ocho.events import PlayedWild, TookPenalty
from engine.story import last_lines

TELLER = GAMES["ocho"].teller(["Ana", "Ben"], 1)
RED_7 = ("r7",)


@pytest.mark.parametrize(
    ("events", "lines"),
    [
        ([Drew(0, 1), Drew(0, 1), Played(0, RED_7)], ["Ana drew 2 cards and played Red 7"]),
        ([Drew(1, 1), Drew(1, 1)], ["You drew 2 cards"]),
        ([Drew(1, 0), Passed(1)], ["You found nothing to draw and passed"]),
        ([Played(0, RED_7), Drew(0, 1)], ["Ana played Red 7 and drew a card"]),
        ([Played(0, RED_7), Drew(1, 1)], ["Ana played Red 7", "You drew a card"]),
        (
            [Drew(1, 1), PlayedWild(1, ("wild",), "g")],
            ["You drew a card and played Ocho Wild and named green"],
        ),
        (
            [TookPenalty(0, 2), Played(0, RED_7)],
            ["Ana took the penalty: 2 cards", "Ana played Red 7"],
        ),
    ],
)
def test_a_draw_and_its_play_make_one_line(events, lines):
    assert [str(line.text) for line in last_lines(events, TELLER, 9)] == lines


def test_only_the_last_lines_are_told_each_with_its_events():
    events = [Played(1, RED_7), Reshuffled(), Drew(0, 1), Passed(0)]
    assert [line.events for line in last_lines(events, TELLER, 2)] == [range(1, 2), range(2, 4)]
