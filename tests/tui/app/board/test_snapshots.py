"""Pictures of the table. After a change that is meant, run with --snapshot-update and look."""

import pytest

from tests.tui.app.board.player import LARGE, ROOMY, SIDEWAYS, STANDARD, TINY, UPRIGHT, table_is_up
from tests.tui.app.board.positions import ocho, ocho_crowded, ocho_teams, otava_run, otava_won
from tests.tui.evenings import after_match
from tests.tui.scenes import app_at

PICTURES = {
    "thirty_cards": (ocho_crowded, STANDARD, "", {}),
    "teams": (ocho_teams, STANDARD, "", {"theme": "daylight"}),
    "colour_picker": (ocho_teams, STANDARD, "end enter", {"colour_blind": True}),
    "roomy": (otava_run, ROOMY, "space space", {"theme": "felt", "four_colour": True}),
    "large": (lambda: ocho_crowded(9), LARGE, "", {}),
    "upright": (lambda: ocho_crowded(12), UPRIGHT, "", {}),
    "sideways": (otava_run, SIDEWAYS, "l", {"theme": "paper"}),
    "tiny": (lambda: ocho_crowded(12), TINY, "", {}),
    "ascii": (otava_run, STANDARD, "l", {"ascii_only": True}),
    "score_sheet": (otava_won, STANDARD, "", {}),
    "match_won": (lambda: ocho("r5", "play r5"), STANDARD, "", {"theme": "ember"}),
    "evening": (lambda: after_match(2), STANDARD, "", {}),
    "podium": (lambda: after_match(3), STANDARD, "enter", {}),
}


@pytest.mark.parametrize("name", PICTURES)
def test_picture(snap_compare, name):
    session, size, keys, settings = PICTURES[name]

    async def story(pilot):
        await table_is_up(pilot)
        await pilot.press(*keys.split())

    assert snap_compare(app_at(session(), **settings), terminal_size=size, run_before=story)
