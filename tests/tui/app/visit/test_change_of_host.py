"""What people see when the host hands the table over, or is lost."""

import time

import pytest

from net.guest.scene import Obstacle, Outage, Voter
from net.hosting import host_table
from net.joining import join_table
from net.protocol.options import TableOptions
from tests.tui.app.board.player import STANDARD, TINY, seated
from tests.tui.app.board.positions import ocho
from tests.tui.app.stories import LOOPBACK, lobby, reach, tap
from tests.tui.scenes import app_at, soak, text, until

VOTERS = Voter(0, "ana", True, None), Voter(2, "owl", True, "carry on")


def lose_host(session, wait=0, **fields):
    outage = Outage("fox", 1, time.monotonic() + wait, not wait, voters=VOTERS, needed=2, **fields)
    return session.change(connected=False, outage=outage)


@pytest.mark.parametrize("size", [STANDARD, soak(TINY)])
async def test_a_countdown_then_the_question_which_goes_when_the_host_is_back(size):
    session = ocho("r1 r2")
    async with seated(session, size) as pilot:
        lose_host(session, wait=600)
        await until(pilot, "does not answer")
        assert "you can choose in" in text(pilot.app) or size == TINY
        lose_host(session)
        await until(pilot, "owl: carrying")
        await tap(pilot, "Carry on without them")
        await until(pilot, "✓ Carry on")
        session.change(connected=True, outage=None)
        await reach(pilot, "TableScreen")


async def test_where_it_cannot_work_it_says_why_and_offers_to_keep_the_match():
    session = ocho("r1 r2")
    async with seated(session) as pilot:
        lose_host(session, obstacle=Obstacle.TUNNEL)
        await until(pilot, "tunnel")
        assert "Carry on without" not in text(pilot.app)
        await pilot.press("escape")
        await until(pilot, "q for your choices")
        await pilot.press("q")
        await tap(pilot, "Keep the match")
        await until(pilot, lambda: session.requests == ["closed"])


async def test_the_lobby_asks_too():
    async with app_at(lose_host(lobby(seat=2), obstacle=Obstacle.NO_MATCH)).run_test() as pilot:
        await until(pilot, "No match is under way")


async def test_a_host_who_leaves_is_first_offered_to_hand_over_and_may_stay():
    host = await host_table("ana", TableOptions(players=2, turn_time=0), 0, LOOPBACK)
    guest = await join_table("bo", host.host.addresses[0], None)
    try:
        async with seated(host) as pilot:
            await until(pilot, lambda: host.scene.heirs and pilot.app.screen.hand.cards)
            cards = pilot.app.screen.hand.cards
            await pilot.press("q")
            await until(pilot, "Hand the table to bo")
            await pilot.press("enter")
            await until(pilot, lambda: guest.scene.offered)
            await guest.answer_offer(True)
            await until(pilot, "bo hosts")
            await tap(pilot, "Stay as a guest")
            await reach(pilot, "TableScreen")
            assert guest.host and not host.host
            assert pilot.app.screen.hand.cards == cards
    finally:
        await host.leave()
        await guest.leave()
