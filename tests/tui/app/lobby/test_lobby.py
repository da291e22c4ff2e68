import asyncio

import pytest
from textual import events

from engine.catalog import LEVELS
from engine.match import Rules
from net.errors import Refused
from net.hosting import host_table
from net.joining import join_table
from net.protocol import messages as m
from net.protocol.evening import Evening, Tallied
from net.protocol.options import TableOptions
from net.reasons import because
from tests.tui.app.stories import LOOPBACK, PRIVATE, fill, lobby, reach, soak, tap
from tests.tui.scenes import app_at, identity, text, until
from tui.common.text import qr


async def test_the_owner_arranges_a_real_table_by_keys():
    host = await host_table("ana", TableOptions(), 0, LOOPBACK)
    guest = await join_table("mina", host.host.addresses[0])
    async with app_at(host).run_test() as pilot:
        await until(pilot, "2 mina")
        for key, shown in [
            ("b", "3 owl   normal bot"),
            ("l", "3 owl   hard bot"),
            ("u", "2 owl"),
            ("s", "Sealing is turned"),
            ("down", "3 mina"),
            ("x", "3 free"),
        ]:
            await pilot.press(key)
            await until(pilot, shown)

        await pilot.press("c", "o")
        assert pilot.app.clipboard == host.host.invitation
        await reach(pilot, "OptionsScreen")
        await fill(pilot, game=1, rounds="5")
        await pilot.press("enter")
        await until(pilot, "Otava takes 3 to 6 players")
        assert host.scene.status.options == TableOptions(Rules("otava", rounds=5), sealed=False)
    await guest.leave()
    await host.leave()


@pytest.mark.parametrize("size", [(80, 24), soak((44, 46)), soak((96, 18))])
async def test_the_owner_can_do_it_all_by_taps(size):
    session = lobby(options=TableOptions())
    session.host = None  # The first guest of a table that has no seat for its host.
    async with app_at(session).run_test(size=size) as pilot:
        for words in ("owl", "Level", "Add bot", "u Up", "Remove", "s Unseal", "enter Start"):
            await tap(pilot, words)
    assert session.requests == [
        m.SetLevel(3, LEVELS[(LEVELS.index("hard") + 1) % len(LEVELS)]),
        m.AddBot(),
        m.SwapSeats(3, 2),
        m.Remove(2),
        m.Configure(TableOptions(sealed=False)),
        m.Begin(),
    ]


async def test_a_guest_can_only_look_and_talk():
    session = lobby(seat=1)
    async with app_at(session).run_test() as pilot:
        await until(pilot, "Waiting for ana to start")
        assert "Add bot" not in text(pilot.app)
        await pilot.press(*"bxsocpfa", "enter", "1")
    assert session.requests == [m.Say("Nice!")]


async def test_typing_in_the_chat_works_nothing_else():
    session = lobby()
    async with app_at(session).run_test() as pilot:
        await until(pilot, "q leave")
        for key in "tqbst":  # Faster than the app can answer, as in a paste.
            pilot.app.post_message(events.Key(key, key))
        await pilot.press("enter")
        await tap(pilot, "stop typing")
        await pilot.press("enter")
    assert session.requests == [m.Say("qbst"), m.Begin()]


async def test_the_lobby_says_what_it_is_waiting_for():
    session = lobby(seat=1)
    seats = session.scene.status.seats
    reading = (m.Chair("ana", identity(0), None, ready=False), *seats[1:])
    async with app_at(session).run_test() as pilot:
        session.change_status(seats=reading)
        await until(pilot, "Still reading the scores: ana.")
        session.change_status(seats=seats, options=TableOptions(players=6))
        await until(pilot, "starts by itself with 2 more players")
        teams = TableOptions(Rules("ocho", {"teams": True}), sealed=True)
        session.change_status(seats=(*seats[:3], m.Chair("owl", None, "easy")), options=teams)
        await until(pilot, "cannot be partners")
        session.change(connected=False)
        await until(pilot, "Reconnecting")


async def test_a_table_for_browsers_shows_its_link_and_its_cost():
    pytest.importorskip("segno")
    url = "http://192.168.1.5:8809/"
    async with app_at(lobby(web_url=url), ascii_only=True).run_test() as pilot:
        await until(pilot, url)
        assert "unencrypted" in text(pilot.app)
        await tap(pilot, "QR code")
        await until(pilot, "Scan this")
        assert all(line in text(pilot.app) for line in qr.qr_lines(url))


async def test_the_owner_goes_through_the_presets_that_the_table_can_play():
    own = Rules(options={"multiples": True})
    session = lobby(options=TableOptions(own, sealed=True))
    async with app_at(session).run_test() as pilot:
        await until(pilot, "q leave")
        await pilot.press(*"ppp")
    asked = [request.options.rules for request in session.requests]
    assert asked == [Rules(), Rules.of_preset("ocho", "classic"), own]


async def test_the_owner_shuffles_the_seats_and_chooses_a_partner():
    session = lobby()
    async with app_at(session).run_test() as pilot:
        await tap(pilot, "3 mina")
        await pilot.press("a", "up")  # She is the partner already.
        await tap(pilot, "Make my partner")
        await tap(pilot, "Shuffle")
    assert session.requests == [m.Partner(0, 1), m.ShuffleSeats()]


async def test_a_guest_sees_the_house_rules_and_the_tally():
    session = lobby(seat=1, options=TableOptions())
    async with app_at(session).run_test() as pilot:
        await until(pilot, "Be first")
        tally = (Tallied("mina", identity(2), 2, 3), Tallied("owl", None, 1, 3))
        rules = Rules.of_preset("ocho", "classic")
        session.change_status(
            options=TableOptions(rules, hints=False), evening=Evening(tally=tally)
        )
        await until(pilot, "No stacking. Only a Shield")
        for shown in ("Classic", "first to 500", "challenge", "no hints", "mina 2, owl 1"):
            assert shown in text(pilot.app)
        await pilot.press("question_mark")
        await until(pilot, "These house rules outrank")


async def test_the_roster_is_shown_whole_when_asked_for_and_follows_the_seats():
    session = lobby(seat=1, options=TableOptions(), host_dealt=None)

    def is_shown():
        words = session.scene.roster.split()
        rows = (" ".join(words[at : at + 6]) for at in range(0, 24, 6))
        return len(words) == 24 and all(row in text(app) for row in rows)

    app = app_at(session)
    async with app.run_test() as pilot:
        await until(pilot, "Sealed: ")
        assert "oster" not in text(app)
        await pilot.press("r")
        await until(pilot, is_shown)
        assert "reads these words out" in text(app)
        session.change_status(seats=session.scene.status.seats[:3])
        await until(pilot, is_shown)


async def test_a_lobby_that_is_handed_over_invites_to_its_new_host():
    old = await host_table("mina", TableOptions(), 0, PRIVATE)
    heir = await join_table("ana", old.host.addresses[0], PRIVATE.code)
    async with app_at(heir).run_test() as pilot:
        await until(pilot, "mina's table")
        await until(pilot, lambda: old.scene.heirs)
        assert "Invite" not in text(pilot.app)
        handing = asyncio.create_task(old.hand_over(heir.scene.me))
        await until(pilot, "mina asks you to host the table")
        await tap(pilot, "No, thanks")
        with pytest.raises(Refused, match="ana would rather not host"):
            await handing
        handing = asyncio.create_task(old.hand_over(heir.scene.me))
        await tap(pilot, "Host it")
        await handing
        await until(pilot, "ana's table")
        await until(pilot, f"{heir.host.addresses[0]} --code {PRIVATE.code}")
        await tap(pilot, "Add bot")
        await until(pilot, "normal bot")
    await old.leave()
    await heir.leave()


async def test_the_owner_lets_a_removed_player_back_in():
    session = lobby(barred=(m.Person("eve", identity(4)), m.Person("fay", identity(5))))
    async with app_at(session).run_test() as pilot:
        await until(pilot, "Let someone back in")
        await pilot.press("i")
        await until(pilot, "Let fay in")
        await pilot.click("#person-1")
        await until(pilot, lambda: session.requests == [m.LetIn(identity(5))])


async def test_a_guest_who_runs_the_lobby_is_warned_and_is_not_idle_while_reading():
    session = lobby(seat=1, owner=identity(1))
    first, me, *rest = session.scene.status.seats
    async with app_at(session).run_test() as pilot:
        warned = m.Chair(me.name, me.identity, None, notice=because("idle-soon"))
        session.change_status(seats=(first, warned, *rest))
        await until(pilot, "Are you still there?")
        await pilot.press("question_mark")
        await until(pilot, lambda: session.requests == [m.Wake(), m.ReadingRules()])
