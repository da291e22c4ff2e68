"""The evening, as every front end is given it."""

import pytest
from msgspec.structs import replace

from engine.match import Rules
from net.protocol import messages as m
from net.protocol.evening import Evening, Tallied
from net.protocol.options import TableOptions
from tests.pseudo import pseudo_language, unmarked
from tests.tui.evenings import after_match
from tests.tui.scenes import NAMES, identity
from tui.common.controllers.options import Proposal
from tui.common.controllers.table import TableController
from tui.common.intents.table import ChangeGame, GoOn
from tui.common.presenters.evening import present_podium, recap, standings_line
from tui.common.presenters.leaving import leave_prompt
from tui.common.presenters.options import Occupancy
from tui.common.presenters.sheet import present_sheet
from tui.common.presenters.table import present_table
from tui.common.text.language import render
from tui.lines.evening import match_counted


def podium(*rows):
    """Each row is a name, wins and points."""
    tally = (
        Tallied(name, identity(n), wins, 3, points) for n, (name, wins, points) in enumerate(rows)
    )
    return present_podium(Evening(3, 3, tally=tuple(tally)))


def test_a_bot_with_the_most_points_is_shown_and_does_not_take_the_title():
    shown = present_podium(after_match(3).scene.status.evening, identity(1))
    assert (str(shown.title), shown.won) == ("ana wins the evening", False)
    places = [(row.name, row.place) for row in shown.steps + shown.others]
    assert places == [("ana", 1), ("fox", 2), ("owl", 3), ("elk", None)]
    assert str(shown.note) == "elk had more points, but the title is for people."


def test_equal_points_go_by_wins_and_else_share_the_title():
    assert podium(("ana", 2, 4), ("ben", 1, 4)).winners == ["ana"]
    assert str(podium(("ana", 1, 4), ("ben", 1, 4)).title) == "ana and ben share the evening"


def test_the_recap():
    assert str(recap(after_match(3).scene.status.evening)).splitlines() == [
        "🏆 ana wins the evening · 3 matches of Ocho and Otava",
        "🥇 ana 11 · 🥈 fox 7 · 🥉 owl 5 · elk (bot) 12",
        "⭐ Biggest stack: owl, +8",
        "⭐ Best Shield: elk, +6 sent back",
        "⭐ Longest run: ana, 9 cards",
        "⭐ Greatest comeback: ana, from 7 cards behind",
        "⭐ Fullest hand: fox, 19 cards",
    ]
    assert str(recap(after_match(2).scene.status.evening)).startswith("Points after 2 of 3 matches")


def test_the_sheet_has_ratings_and_standings_only_for_the_match_that_was_counted():
    session = after_match(2)
    sheet = present_sheet(session.scene)
    ratings = [(row.rating, row.change) for row in sheet.standings]
    assert ratings == [("1031", "+31"), ("1011", "+11"), ("991", "-9"), ("", "")]
    assert [(row.points, row.gain) for row in sheet.evening.rows[:2]] == [(12, 0), (11, 3)]
    sheet = present_sheet(session.change_match(id="another").scene)
    assert (sheet.evening, sheet.standings[0].rating) == (None, "")


async def test_going_on_asks_for_the_next_match_and_after_the_last_shows_the_podium():
    session = after_match(2)
    await TableController(session).obey(GoOn())
    await TableController(session).obey(ChangeGame())
    assert session.requests == [m.Rematch(), m.HoldLobby(), m.Again()]

    table = TableController(session := after_match(3))
    assert present_table(session.scene, table.scores_read).podium is None
    await table.obey(GoOn())
    assert present_table(session.scene, table.scores_read).podium.won
    assert m.Again() not in session.requests
    await table.obey(GoOn())
    assert session.requests[-1] == m.Again()


@pytest.mark.parametrize(("played", "can_keep"), [(2, True), (3, False)])
def test_a_host_who_leaves_between_matches_can_keep_the_evening(played, can_keep):
    assert ("keep" in leave_prompt(after_match(played).scene, hosting=True).choices) == can_keep


def test_a_line_up_names_games_and_presets_and_makes_the_evening_long_enough():
    proposal = Proposal(TableOptions(Rules("ocho", {"hand_size": 3})), Occupancy())
    proposal.set("lineup", " Otava quick,party ,, ocho")
    options = proposal.options
    assert (options.matches, options.rules) == (3, Rules("otava", {"quick": True}))
    assert options.lineup[1:] == (Rules.of_preset("ocho", "party"), Rules("ocho", {"hand_size": 3}))
    assert proposal.fields()["lineup"].value == "otava quick, ocho party, ocho"
    proposal.set("lineup", "none")
    assert proposal.options == replace(options, lineup=())


@pytest.mark.parametrize("stored", [True, False])
@pytest.mark.parametrize(
    ("typed", "why"), [("ocho, chess", "'chess'"), ("ocho, otava", "3 to 6"), ("ocho," * 51, "50")]
)
def test_a_line_up_that_the_table_cannot_play_is_refused(typed, why, stored):
    proposal = Proposal(TableOptions(players=2), Occupancy(), stored)
    proposal.set("lineup", typed)
    assert why in str(proposal.refused["lineup"].reason)
    assert proposal.options == TableOptions(players=2)


@pytest.mark.parametrize("played", [2, 3])
def test_what_is_read_out_and_shared_is_translated(played):
    scene = after_match(played).scene
    texts = *match_counted(scene), recap(scene.status.evening), standings_line(scene.status.evening)
    with pseudo_language():
        assert unmarked("\n".join(map(render, texts)), NAMES) == []


def test_a_guest_leaves_a_finished_match_unasked_before_the_host_has_counted_it():
    finished = after_match(1).change_status(under_way=True)
    assert leave_prompt(finished.scene, hosting=False) is None
    assert leave_prompt(finished.change(match=None).scene, hosting=False)
