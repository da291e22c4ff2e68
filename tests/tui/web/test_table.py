"""What the page is sent of the table and the score sheet."""

import json

import pytest
from msgspec.structs import replace

from engine.match import Rules
from tests.pseudo import pseudo_language, unmarked
from tests.tui.app.board.positions import ocho
from tests.tui.moments import MOMENTS, peoples_words
from tui.common.models.hand import Hand
from tui.common.models.parts import Remark
from tui.web.screens.table import table

NOT_SHOWN = {"type", "deal", "kind", "tone", "action", "ask", "key", "source", "target"}
CARDS = {"card", "cards", "seen", "pile", "tint"}


def shown(part):
    match part:
        case dict():
            skipped = NOT_SHOWN | CARDS
            return " ".join(shown(each) for name, each in part.items() if name not in skipped)
        case list():
            return " ".join(map(shown, part))
    return part if isinstance(part, str) else ""


@pytest.mark.parametrize("moment", MOMENTS)
def test_no_english_shows_in_another_language(moment, extra):
    from tui.web.tab import encode

    scene, hand = MOMENTS[moment]().scene, Hand([], [], False, Remark(""), [], None, None, None)
    with pseudo_language():
        sent = json.loads(encode(table(scene, scene.match, hand, False)))
    assert unmarked(shown(sent)) and unmarked(shown(sent), peoples_words(scene)) == []


async def test_rules_that_changed_under_the_scores_are_told_at_the_deal(stage):
    session = ocho("r5", "play r5", seat=1)
    page = await stage(session).seat(screen="Table")
    session.change(match=replace(ocho("r5", seat=1).scene.match, id="next", rules=Rules(rounds=7)))
    assert (await page.shows("Notice"))["text"] == "This match: Ocho, 7 rounds."
