"""Clubs on screen, and the screens of past matches in the pseudo-language."""

import re
from contextlib import closing

from net.club.scene import ClubScene, Membership
from net.crypto.keys import short
from net.store.clubs import own_clubs
from net.store.database import Database
from tests.net.club.members import THURSDAY, ids
from tests.pseudo import pseudo_language
from tests.tui.app.stories import app_on, lobby, store_past
from tests.tui.app.test_language import SIZE, english
from tests.tui.cli.test_club import be_member
from tests.tui.scenes import app_at, text, until


async def test_the_leaderboard_opens_at_the_club_and_a_club_can_be_left():
    store_past(2)
    be_member(1)
    async with app_on().run_test() as pilot:
        await pilot.press("l")
        await until(pilot, "sorted by wins, then by rating")
        assert ("Thursday" in text(pilot.app), "mina" in text(pilot.app)) == (True, False)
        await pilot.press("c")
        await until(pilot, "mina")
        await pilot.press("w", "w")
        await until(
            pilot, lambda: "this month" in text(pilot.app) and "mina" not in text(pilot.app)
        )
        await pilot.press("escape", "c")
        await until(pilot, "Clubs of this machine")
        await pilot.press("x")
        await until(pilot, "Stay")
        await pilot.press("tab", "enter")
        await until(pilot, "in no club")
    with closing(Database.open()) as db:
        assert own_clubs(db) == []


async def test_every_screen_of_records_can_be_translated():
    be_member(1)
    allowed = ["ben", "Thursday", *ids(1), *re.findall("[a-z]+", short(THURSDAY.id))]
    steps = (
        *("l LeaderboardScreen", "enter PlayerScreen", "escape w LeaderboardScreen"),
        *("w c LeaderboardScreen", "escape y HistoryScreen", "c HistoryScreen", "x Confirm"),
        *("escape i Prompt", "escape escape c ClubsScreen", "x Confirm"),
    )
    with pseudo_language():
        async with app_on().run_test(size=SIZE) as pilot:
            assert not await english(pilot, *steps, allowed=allowed)


async def test_the_lobby_follows_a_catching_up_to_its_end():
    session = lobby(1, club="Thursday")
    async with app_at(session).run_test() as pilot:
        await until(pilot, "ana's table, for the club Thursday")
        for fetched, line in (25, "Catching up: 25 of 90 matches"), (90, "90 matches have come"):
            session.change(club=ClubScene("Thursday", Membership.MEMBER, (), fetched, 90))
            await until(pilot, line)
