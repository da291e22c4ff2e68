"""What is the same in both games: waits, seats, watchers, results and animation."""

import re
from types import SimpleNamespace

import pytest
from msgspec.structs import replace

from net.club.scene import ClubScene, Membership
from net.errors import Code, Refused
from net.guest.match_scene import Work
from net.protocol import messages as m
from net.protocol.evening import Evening, Tallied
from net.replica.results import Voided
from tests.tui.app.board.player import ROOMY, STANDARD, TINY, click, find, moved, seated, tap
from tests.tui.app.board.positions import ocho, ocho_crowded, ocho_teams, otava_won
from tests.tui.moments import MOMENTS
from tests.tui.scenes import WATCHER, FakeSession, countdown, lines, text, until
from tui.app.board.felt import Felt
from tui.app.board.flights import Flight, flights_between
from tui.app.board.prompt import TurnLine, on_screen
from tui.common.presenters.situation import status_line


@pytest.mark.parametrize(
    ("change", "said"),
    [
        (lambda s: s.change(connected=False), "Connection lost: reconnecting…"),
        (lambda s: s.change_status(paused=True), "Paused: z resumes"),
        (lambda s: s.change_chair(0, state="autopilot"), "Autopilot is on: press any key"),
        (lambda s: s.change_match(sitting_out=True), "A bot plays your seat until the next deal"),
        (lambda s: s.change_match(work=Work((), None)), "Your turn: play a card"),
        (lambda s: s.change_match(work=Work((1,), 0.5)), "Shuffling ██████░░░░░░"),
        (
            lambda s: s.change(countdown=countdown("grace", 9, 1)),
            "Waiting for fox: a bot takes over in 9 s",
        ),
        (
            lambda s: s.change(countdown=countdown("void", 9, 1, 2)),
            "Waiting for fox and owl: a new deal in 9 s",
        ),
    ],
)
def test_the_prompt_says_what_the_table_waits_for(change, said):
    scene = change(ocho("r1 r2")).scene
    assert str(on_screen(status_line(scene, scene.match), scene, lambda _: "z")) == said


async def test_the_clock_runs_down_and_then_stops_waking():
    session = ocho("r1 r2")
    async with seated(session) as pilot:
        prompt = pilot.app.screen.query_one(TurnLine)
        assert prompt._tick is None
        session.change(countdown=countdown("turn", 1.2, 0))
        await until(pilot, "0:00")
        await until(pilot, lambda: prompt._tick is None)


async def test_any_key_takes_the_autopilot_off():
    session = ocho("r1 r2")
    async with seated(session) as pilot:
        await pilot.press("x")
        assert session.requests == []
        session.change_chair(0, state="autopilot")
        await until(pilot, "Autopilot is on")
        await pilot.press("x", "t", "a", "escape", "?", "down")
        assert session.requests == [m.Wake()] * 6


async def test_nothing_is_played_while_the_window_is_too_small_to_see_it():
    session = ocho("r1 r2")
    async with seated(session) as pilot:
        await pilot.resize_terminal(30, 10)
        await until(pilot, "Ocho needs")
        await pilot.press("enter")
        await pilot.resize_terminal(80, 24)
        await until(pilot, "Nothing was played")
        await pilot.press("right", "enter")
        await until(pilot, lambda: session.moves == ["play r2"])


async def test_earlier_moves_can_be_read_where_there_is_no_side_panel():
    session = ocho(
        "r1 y1 y2 y3", "play r1", "draw", "pass", "play b1", "play y1", "play y+2", "draw"
    )
    async with seated(session) as pilot:
        assert "You played Red 1" not in text(pilot.app)
        await tap(pilot, "moves", "Felt")
        await until(pilot, "You played Red 1")
        await pilot.press("m")
        await until(pilot, "clockwise")
        await pilot.press("m", "enter")
        await until(pilot, lambda: session.moves and "clockwise" in text(pilot.app))


async def test_two_equal_names_are_told_apart_where_they_are_cut_short():
    names = ("ana", "Christopher Robin", "Christopher Robin 2", "elk", "owl", "lynx")
    position = {"game": "otava", "hands": ["2c", "3c", "4c", "5c", "6c", "7c"], "pile": "Ah"}
    async with seated(FakeSession(position, names=names)) as pilot:
        await until(pilot, "Christo…2")


async def test_the_owner_pauses_and_resumes():
    session = ocho("r1 r2")
    async with seated(session) as pilot:
        await pilot.press("z")
        session.change_status(paused=True)
        await tap(pilot, "resume", "TopBar")
        await until(pilot, lambda: session.requests == [m.Pause(True), m.Pause(False)])


async def test_a_watcher_sees_no_hand_and_can_ask_for_a_seat():
    session = ocho("r1 r2", seat=None)
    async with seated(session) as pilot:
        assert "R1" not in text(pilot.app)
        await tap(pilot, "48", "Felt")
        await pilot.press("enter", "d", "h", "j")
        assert (session.moves, session.requests) == ([], [m.TakeSeat()])
        session.change_status(watchers=(m.Chair("eve", WATCHER, None, wants_seat=True),))
        await until(pilot, "watching until a seat is free")


async def test_restarts_and_a_deal_without_you_are_shown():
    session = ocho("r1 r2").change_match(voided=(Voided(1, (1,)), Voided(1, (2,))), left_out=True)
    async with seated(session) as pilot:
        shown = text(pilot.app)
        assert "2 restarts" in shown
        assert "Round 1 was dealt again: no answer from owl" in shown
        assert "without your part in the shuffle" in shown


async def test_the_scores_show_cards_that_a_small_seat_has_no_room_for():
    session = ocho_teams()
    async with seated(session, TINY) as pilot:
        await pilot.press("s")
        await until(pilot, "3 unseen")
        await pilot.press("d", "escape", "d")
        await moved(pilot, session, "draw")


async def test_enter_goes_on_from_the_scores_of_a_round():
    session = otava_won()
    async with seated(session) as pilot:
        await pilot.press("enter")
        await until(pilot, "waiting for the others")
        assert session.requests == [m.Ready(1)]


async def test_enter_plays_again_after_the_match():
    session = ocho("r1")
    async with seated(session) as pilot:
        await pilot.press("enter")
        await until(pilot, "You won the match")
        await pilot.press("enter")
        await until(pilot, lambda: session.requests == [m.Again()])


async def test_a_key_or_a_tap_meant_for_the_cards_does_not_dismiss_the_scores(monkeypatch):
    monkeypatch.setattr("tui.app.shell.REACTION_TIME", 1000)
    session = ocho("r1")
    async with seated(session) as pilot:
        session.play("play r1")
        await until(pilot, "You won the match")
        await pilot.press("enter")
        for words in ("play again", "leave"):
            click(pilot.app, find(pilot.app, words, "Buttons"))
        await pilot.press("t")
        await until(pilot, lambda: pilot.app.screen.chatting)
        assert session.requests == []


async def test_a_tap_plays_again():
    session = ocho("r1")
    async with seated(session) as pilot:
        session.play("play r1")
        await tap(pilot, "play again", within="Buttons")
        await until(pilot, lambda: session.requests == [m.Again()])


async def test_a_failed_audit_is_in_sight_on_the_smallest_screen():
    session = otava_won()
    [result] = session.scene.match.results
    session.change_match(results=(replace(result, audit="failed", remark="Step 9: fox lied."),))
    async with seated(session, TINY) as pilot:
        assert "The audit failed" in text(pilot.app)
        assert "fox lied." in text(pilot.app)


async def test_help_and_leaving_are_one_key_away():
    async with seated(ocho("r1 r2")) as pilot:
        await pilot.press("question_mark")
        await until(pilot, lambda: type(pilot.app.screen).__name__ == "HelpScreen")
        await pilot.press("escape", "q")
        await until(pilot, "Leave the match?")


def test_a_returned_penalty_flies_after_its_shield():
    session = ocho_teams()
    before = session.scene.match
    session.play("play shield r", "draw")
    assert flights_between(before, session.scene.match) == [
        Flight(0, "pile", ("shield",)),
        Flight(0, 3, label="◈ +2"),
        Flight("stock", 3),
    ]


@pytest.mark.parametrize("animations", [True, False])
async def test_cards_fly_only_if_wanted_and_always_land(animations):
    session = ocho("r1 r2", turn=2)
    async with seated(session, animations=animations) as pilot:
        session.play("play r6")
        await until(pilot, "Your turn")
        assert bool(pilot.app.screen.query_one(Felt).flights) == animations
        await until(pilot, "▐ 6 ▌")


async def test_a_deal_that_is_false_is_said_at_once():
    session = ocho("r1 r2").change_match(fault="Step 10, the host: dealt one Red Skip too many.")
    async with seated(session) as pilot:
        assert "audit failed" in text(pilot.app) and "This deal is false" in text(pilot.app)
        await pilot.press("s")
        await until(pilot, "too many.")


async def test_the_roster_is_only_on_the_score_screen():
    session = ocho("r1 r2").change_match(sealed=True)
    async with seated(session) as pilot:
        assert "fox" in text(pilot.app) and "roster" not in text(pilot.app)
        await pilot.press("s")
        await until(pilot, lambda: session.scene.roster in " ".join(text(pilot.app).split()))


async def test_a_resumed_table_says_whom_it_waits_for_and_how_to_go_on():
    session = ocho("r1 r2").change_status(paused=True, awaited=(1,))
    async with seated(session) as pilot:
        assert "fox" in text(pilot.app) and "z goes on without them" in text(pilot.app)
        await pilot.press("z")
        assert session.requests == [m.Pause(False)]


async def test_the_final_sheet_has_the_tally_and_who_used_hints():
    session = ocho("r1").change_status(evening=Evening(tally=(Tallied("ana", None, 2, 3),)))
    async with seated(session) as pilot:
        await pilot.press("h")
        await until(pilot, "Hint: play Red 1")
        await pilot.press("enter")
        await until(pilot, "Matches won here: ana 2")
        assert "You used hints" in text(pilot.app)


async def test_the_owner_can_give_a_seat_back_after_a_warning():
    session = ocho("r1 r2").change_status(watchers=(m.Chair("fox 2", WATCHER, None, namesake=1),))
    async with seated(session) as pilot:
        assert "fox 2 is watching: u gives them their seat" in text(pilot.app)
        await pilot.press("u")
        await until(pilot, "make sure that it is them")
        await pilot.press("right", "enter")
        await until(pilot, lambda: session.requests == [m.GiveSeat(1, WATCHER)])


async def test_a_small_seat_shows_whole_marks_or_fewer_of_them():
    session = ocho_crowded(8).change_chair(1, hinted=True)
    async with seated(session) as pilot:
        assert " away " in text(pilot.app) and "away hints" not in text(pilot.app)
        await pilot.resize_terminal(160, 46)
        await until(pilot, "away · used hints")


@pytest.mark.parametrize("size", [STANDARD, TINY])
async def test_the_top_line_has_words_for_a_restart_and_no_mark_for_a_fair_deal(size):
    async with seated(otava_won().change_match(voided=(Voided(1, ()),)), size) as pilot:
        top = lines(pilot.app)[0]
        assert ("1 restart" in top or size == TINY) and not set("↻✓") & set(top)


async def test_a_solo_game_has_no_chat(monkeypatch):
    session = ocho("r1 r2")
    session.host = SimpleNamespace(invitation=None)
    async with seated(session, ROOMY) as pilot:
        await pilot.press("t", "1", "enter")
        await moved(pilot, session, "play r1")
        assert session.requests == []
        assert not re.search("chat|spoken|Say something", text(pilot.app))
        listed = []
        monkeypatch.setattr(pilot.app, "show_help", lambda _, actions, __: listed.extend(actions))
        await pilot.press("question_mark")
        await until(pilot, lambda: "draw" in listed)
        assert not {"chat", "react_1"} & set(listed)


async def test_the_side_panel_stands_beside_the_table():
    async with seated(ocho("r1 r2"), ROOMY) as pilot:
        play, side = (pilot.app.screen.query_one(each).region for each in ("#play", "#side"))
        assert (play.right, play.height) == (side.x, side.height)


async def test_whoever_runs_the_table_waits_or_deals_again():
    session = MOMENTS["a held deal"]()
    async with seated(session) as pilot:
        await until(pilot, "z wait, or deal again")
        await pilot.press("z")
        await until(pilot, "Keep waiting")
        await tap(pilot, "Deal again", within="Panel")
        await until(pilot, lambda: len(session.requests) == 2)
        assert session.requests == [m.WaitForLost(True), m.WaitForLost(False)]

        await pilot.press("z")
        await until(pilot, "Keep waiting")
        session.change_status(held=())  # They are back, so the question goes.
        await until(pilot, lambda: "Keep waiting" not in text(pilot.app))


async def test_the_top_bar_tells_who_waits_for_a_seat_and_how_far_the_club_has_caught_up():
    session = ocho("r1 r2").change_status(club="Thursday", waiting=(m.Person("eve", WATCHER),))
    session.change(club=ClubScene("Thursday", Membership.MEMBER, fetched=12, wanted=90))
    async with seated(session) as pilot:
        await until(pilot, "↓12/90 · +eve")
        await pilot.resize_terminal(160, 46)
        await until(pilot, "Catching up: 12 of 90 matches · eve (wants a seat)")
        session.change(club=ClubScene("Thursday", Membership.MEMBER, fetched=90, wanted=90))
        await until(pilot, "Ocho · eve (wants a seat)")


async def test_going_on_from_a_table_that_has_just_been_left_is_refused_in_words():
    async def refuse():
        raise Refused(Code.CLOSED, "You have left the table.")

    session = ocho("r1", "play r1")
    session.again = refuse
    async with seated(session) as pilot:
        await pilot.press("enter")
        await until(pilot, "You have left the table.")
