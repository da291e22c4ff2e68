"""The end of a match, the podium, and a replay that plays by itself."""

import pytest

from net.guest.replay import Replay
from net.protocol import messages as m
from net.replica.record import write_record
from tests.pseudo import pseudo_language, unmarked
from tests.simulation.world import World
from tests.tui.app.board.player import SIDEWAYS, STANDARD, TINY, UPRIGHT, seated, tap
from tests.tui.app.board.positions import ocho
from tests.tui.app.stories import app_on, reach
from tests.tui.evenings import after_match
from tests.tui.scenes import NAMES, identity, text, until
from tui.app.draw.lettering import lettering
from tui.app.start import Replaying


def test_a_name_is_as_large_as_fits_and_is_never_misspelt():
    assert [len(lettering("Ana", 80, height)) for height in (9, 4, 2)] == [5, 3, 0]
    assert [len(lettering(name, 80, 9)) for name in ("Bartholomew", "Ђорђе", "Čeda", "")] == [
        3,
        5,
        0,
        0,
    ]


async def test_the_felt_stays_until_the_last_card_has_landed():
    session = ocho("r5")
    async with seated(session, animations=True) as pilot:
        screen = pilot.app.screen
        session.play("play r5")
        screen.show(session.scene)
        assert screen.query_one("Felt").display
        await until(pilot, lettering("ana", 80, 5)[2])


async def test_the_owner_waits_at_the_scores_or_changes_the_game():
    session = after_match(1)
    async with seated(session) as pilot:
        assert all(each in text(pilot.app) for each in ("1031 +31", "Points after 1 of 3 matches"))
        await pilot.press("enter")
        session.change_status(rematch=(identity(0),))
        await until(pilot, "waiting for the others")
        await pilot.press("e")
        assert session.requests == [m.Rematch(), m.HoldLobby(), m.Again()]


@pytest.mark.parametrize("size", [STANDARD, UPRIGHT, SIDEWAYS, TINY])
async def test_the_podium_shows_every_award_and_copies_the_recap(size):
    async with seated(after_match(3, seats=6), size) as pilot:
        await tap(pilot, "podium", "Buttons")
        await until(pilot, "You win the evening")
        shown = ("1st", "3rd", "Đorđe", "Biggest stack", "Fullest hand", "recap", "leave")
        assert [each for each in shown if each not in text(pilot.app)] == []
        await pilot.press("s")
        await until(pilot, "You won the match")
        await pilot.press("s", "w")
        assert pilot.app.clipboard.startswith("🏆 ana wins the evening")


async def test_the_podium_is_translated():
    session = after_match(3)
    session.ready()
    with pseudo_language():
        async with seated(session, (120, 36)) as pilot:
            assert unmarked(text(pilot.app), ("enter", *NAMES)) == []
            await pilot.press("w")
            await reach(pilot, "Confirm")
            assert unmarked(text(pilot.app), ("enter", *NAMES)) == []


@pytest.mark.usefixtures("same_deals")
async def test_a_replay_jumps_between_highlights_and_plays_by_itself_to_the_end(monkeypatch):
    monkeypatch.setattr("tui.app.records.replay.MOVE_TIME", 0.01)
    world = World(bots=1, game="otava", rules={"quick": True}).sit_down().play()
    replay = Replay(record := write_record(world.replica.entries))
    stops = sorted({moment.frame for moment in replay.moments})
    async with app_on(Replaying(Replay(record))).run_test() as pilot:
        await reach(pilot, "ReplayScreen")
        screen, shown = pilot.app.screen, ""
        for frame in stops:
            await pilot.press("n")
            assert screen.frame == frame
            shown += text(pilot.app)
        assert "Longest run: " in shown
        await pilot.press("b")
        assert screen.frame == stops[-2]

        screen.action_go(-5)
        await pilot.press("p")
        await until(
            pilot, lambda: "won the match" in text(pilot.app) and "p play" in text(pilot.app)
        )
        assert screen.frame == len(replay) - 1
