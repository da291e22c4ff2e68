"""The table's presenter and its controller, which every front end shares."""

from types import SimpleNamespace

import pytest
from msgspec.structs import replace

from engine.match import Rules
from net.errors import Code, Ended
from net.protocol import messages as m
from net.protocol.options import TableOptions
from net.replica.results import Voided
from tests.tui.app.board.positions import ocho, otava_won
from tests.tui.scenes import WATCHER, FakeSession
from tui.common.controllers.table import TableController
from tui.common.presenters.sheet import present_sheet
from tui.common.presenters.table import present_table, story
from tui.common.text.language import spans

STACKING = Rules("ocho", {"multiples": True}, 3)


def test_a_turn_of_many_draws_is_one_short_line_and_leaves_room_for_earlier_ones():
    position = {"game": "ocho", "hands": ["r1 r2", "g7"], "pile": "r5", "stock": "b2 b3 b4 b6 r9"}
    position["options"] = {"draw_until": True}
    lines = story(FakeSession(position, "play r1", *["draw"] * 5, "play r9").scene.match, 2)
    assert [*map(str, lines)] == ["You played Red 1", "fox drew 5 cards and played Red 9"]
    assert [span.card for line in lines for span in spans(line) if span.card] == ["r1", "r9"]


def test_a_fair_deal_is_marked_once_and_restarts_are_said_in_words():
    scene = otava_won().change_match(voided=(Voided(1, ()),)).scene
    facts = [(str(fact.text), str(fact.short)) for fact in present_table(scene).facts]
    assert facts[0] == ("round 1 of 3", "1/3") and facts[2:] == [("1 restart", "1 restart")]
    assert [each.tone for each in present_sheet(scene).remarks].count("good") == 1


def test_a_watcher_can_ask_for_a_seat_between_rounds_and_the_players_see_who_waits():
    session = otava_won()
    assert [b.action for b in present_table(session.change_match(seat=None).scene).buttons] == [
        "ask for a seat"
    ]
    session = otava_won().change_status(waiting=(m.Person("eve", WATCHER),))
    assert str(present_sheet(session.scene).remarks[-1].text) == "eve is waiting for a seat."


def _dealt(session, rules, id="next"):
    match = replace(ocho("r1 r2", seat=1).scene.match, id=id, rules=rules)
    return replace(session.scene, match=match)


def _lobby(session, rules):
    return replace(session.change_status(options=TableOptions(rules)).scene, match=None)


@pytest.mark.parametrize("glimpse", [False, True])
def test_rules_that_changed_while_the_scores_were_read_are_told_once_at_the_deal(glimpse):
    session = ocho("r1", "play r1", seat=1)
    table = TableController(session)
    assert not table.unseen_rules(session.scene)
    if glimpse:
        assert not table.unseen_rules(_lobby(session, STACKING))
    told = table.unseen_rules(_dealt(session, STACKING))
    assert str(told) == "This match: Ocho, 3 rounds, multiples."
    assert not table.unseen_rules(_dealt(session, STACKING))
    assert not table.unseen_rules(_dealt(session, STACKING, "the one after"))


def test_house_rules_are_told_to_a_guest_who_never_saw_the_lobby_and_not_to_one_who_did():
    session = ocho("r1", seat=1)
    assert TableController(session).unseen_rules(_dealt(session, STACKING))
    table = TableController(session)
    table.unseen_rules(_lobby(session, STACKING))
    assert not table.unseen_rules(_dealt(session, STACKING))


@pytest.mark.parametrize(
    ("host", "command"),
    [
        (SimpleNamespace(invitation=None), "ocho play --resume"),
        (SimpleNamespace(invitation="ocho join den:8808"), "ocho host --resume"),
        (None, "ocho join 192.168.1.5:8808 --code 314159 --wait"),
    ],
)
async def test_whoever_keeps_a_match_is_given_the_line_that_brings_them_back(host, command):
    session = ocho("r1 r2").change_status(code="314159")
    session.host = host
    await (table := TableController(session)).leave("keep")
    assert session.requests == ["closed"]
    assert str(table.way_back).endswith(f": {command}")


def test_a_guest_is_given_that_line_only_if_the_host_kept_the_match():
    table = TableController(ocho("r1 r2", seat=None))
    kept, closed = Ended(Code.KEPT, "Kept."), Ended(Code.CLOSED, "Closed.")
    line = "Kept. Come back with: ocho join 192.168.1.5:8808 --watch --wait"
    assert (str(table.explained(kept)), table.explained(closed)) == (line, closed)
