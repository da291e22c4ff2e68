"""The one thing most worth saying."""

import pytest

from tests.engine.positions import ocho, round_after
from tui.common.presenters.situation import in_play


@pytest.mark.parametrize(
    ("play_on", "moves", "going"),
    [(False, 0, True), (False, 1, False), (True, 1, True), (True, 2, False)],
)
def test_a_round_played_for_places_goes_on_until_one_seat_is_left(play_on, moves, going):
    position = ocho("r1 | r2 | g1", "r5") | {"options": {"play_on": play_on}}
    round_ = round_after(position, *["0 play r1", "1 play r2"][:moves])
    assert in_play(round_.view(0)) == going
