"""The feed."""

from msgspec.structs import replace

from tests.engine.positions import ocho, round_after
from tests.tui.common.test_words import MATCH
from tui.common.presenters.story import story


def test_a_turn_of_many_draws_is_one_short_line_and_leaves_room_for_earlier_ones():
    position = ocho("r1 r2 | g7", "r5", stock="b2 b3 b4 b6 r9") | {"options": {"draw_until": True}}
    view = round_after(position, "0 play r1", *["1 draw"] * 5, "1 play r9").view(0)
    lines = story(replace(MATCH, view=view), 2)
    told = ["".join(part.text for part in line) for line in lines]
    assert told == ["You played Red 1", "ben drew 5 cards and played Red 9"]
    assert [part.card for line in lines for part in line if part.card] == ["r1", "r9"]
