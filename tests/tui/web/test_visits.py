"""Visitors at real tables, with no browser."""

import asyncio
import json
import os
import re
import shutil
import signal

import pytest

from engine.catalog import GAMES
from engine.match import Rules
from net.guest.scene import Role
from net.joining import join_table
from net.protocol.options import TableOptions
from net.store.tables import ListenOptions
from tests.formats.test_homes import COOKIE, HERE, KEPT, free_port
from tests.tui.web.visitors import Site
from tui.cli.front import servers
from tui.common.controllers.options import Proposal
from tui.common.opening.hosting import host_table


def names(lobby):
    return [chair["name"] for chair in lobby["chairs"]]


def field(lobby, name):
    return next(each for group in lobby["form"] for each in group["fields"] if each["name"] == name)


def my_turn(table):
    return table["my_turn"]


async def test_a_private_table_asks_once_and_leaving_lets_the_name_change(open_site):
    site = await open_site(code="123456")
    page = await site.open()
    await page.answer("name", " ")
    await page.answer("name", "$(Ada) [b]", problem="A name needs")
    await page.answer("code", "654321")
    await page.answer("code", "12345", problem="That code is wrong")
    assert "den" not in json.dumps(page.told["Entrance"]).replace("hidden", "")
    await page.answer("code", "123 456", problem="six digits")
    await page.shows("Lobby")

    page = await site.open(page.cookie)
    [chair] = (await page.shows("Lobby"))["chairs"]
    assert (chair["name"], chair["notes"]) == ("$(Ada) [b]", ["you", "via host"])
    await page.send("LeaveTable")
    assert (await page.farewell())["title"] == "You have left the table"
    assert (await (await site.open(page.cookie)).shows("Entrance"))["value"] == "$(Ada) [b]"


async def test_a_visitor_watches_a_full_table(site):
    seats = [await join_table(name, site.host.addresses[0]) for name in "abcdef"]
    page = await site.seat()
    assert page.told["Lobby"]["watchers"].startswith("Watching: Ada")
    assert "you are watching" in (await page.shows("Notice"))["text"]
    for seat in seats:
        await seat.leave()


async def test_a_reload_in_the_lobby_keeps_seat_ownership_and_options(site):
    ada, bo = await site.seat("Ada"), await site.seat("Bo")
    await ada.send("Set", name="preset", value="party")
    await ada.press("Add a bot", ada.told["Lobby"]["seating"])
    before = await ada.shows("Lobby", lambda lobby: len(lobby["chairs"]) == 3)
    await bo.shows("Lobby", lambda lobby: "owl" in names(lobby))
    await ada.socket.close()
    await bo.settled()

    assert await (await site.open(ada.cookie)).shows("Lobby") == before
    assert field(before, "jump_in")["value"] == "on"
    assert (names(bo.told["Lobby"]), bo.told["Lobby"]["form"]) == (["Ada", "Bo", "owl"], [])


async def test_a_page_that_stays_away_gives_up_its_seat_in_the_lobby(site, monkeypatch):
    monkeypatch.setattr("tui.web.visitor.LINGER_IN_LOBBY", 0.01)
    monkeypatch.setattr("net.limits.SEAT_HELD", 0.01)
    ada, bo = await site.seat("Ada"), await site.seat("Bo")
    await ada.socket.close()
    await bo.shows("Lobby", lambda lobby: names(lobby) == ["Bo"] and lobby["form"])
    back = await (await site.open(ada.cookie)).shows("Lobby")
    assert back["state"]["text"] == "Bo runs the table now, since you were away."


async def test_in_a_match_a_closed_page_is_a_dropped_link_and_not_a_goodbye(open_site, monkeypatch):
    monkeypatch.setattr("tui.web.visitor.LINGER_IN_MATCH", 0.01)
    site = await open_site(players=2)
    ada, bo = await site.seat("Ada"), await site.seat("Bo", "Table")
    hand = (await ada.shows("Table", lambda table: table["hand"]["cards"]))["hand"]["cards"]
    await ada.socket.close()
    await bo.shows("Table", lambda table: "away" in table["seats"][0]["notes"])
    back = await (await site.open(ada.cookie)).shows("Table", lambda table: table["hand"]["cards"])
    assert [held["id"] for held in back["hand"]["cards"]] == [held["id"] for held in hand]


async def test_a_watcher_whose_page_was_closed_a_while_still_waits_for_a_seat(
    open_site, monkeypatch
):
    monkeypatch.setattr("tui.web.visitor.LINGER_IN_MATCH", 0.01)
    site = await open_site(players=2, bots=1, turn_time=0)
    await site.seat("Ada", "Table")
    bo = await site.seat("Bo", "Table")
    await bo.send("Request", request={"type": "takeseat"})
    await bo.shows("Table", lambda table: "until a seat is free" in json.dumps(table))
    await bo.socket.close()
    async with asyncio.timeout(10):
        while site.host.status.watchers:
            await asyncio.sleep(0.01)
    assert [person.name for person in site.host.status.waiting] == ["Bo"]
    back = await (await site.open(bo.cookie)).shows("Table")
    assert "until a seat is free" in json.dumps(back)


async def test_the_form_refuses_sealed_and_bad_values_with_the_reason(site):
    page = await site.seat()
    await page.send("Set", name="sealed", value="on")
    await page.shows("Lobby", lambda lobby: "choose one" in field(lobby, "sealed")["problem"])
    await page.send("Set", name="hand_size", value="99")
    await page.shows("Lobby", lambda lobby: "3 to 15" in field(lobby, "hand_size")["problem"])
    await page.send("Set", name="teams", value="on")
    await page.shows("Lobby", lambda lobby: "teams" in field(lobby, "play_on")["unavailable"])


async def test_every_value_that_the_form_offers_is_taken(site):
    page = await site.seat()
    for game in GAMES:
        await page.send("Set", name="game", value=game)
        lobby = await page.shows("Lobby", lambda lobby, g=game: field(lobby, "game")["value"] == g)
        for group in lobby["form"]:
            for each in (each for each in group["fields"] if not each["unavailable"]):
                for value, _ in each["choices"]:
                    proposal = Proposal.at(site.host.status, stored=False)
                    proposal.set(each["name"], value)
                    assert not proposal.refused


async def test_only_the_owner_can_run_the_lobby(site):
    ada, bo = await site.seat("Ada"), await site.seat("Bo")
    await bo.press("Add a bot", ada.told["Lobby"]["seating"])
    await bo.shows("Notice")
    assert len(site.host.status.seats) == 2


async def test_a_line_that_is_sent_twice_is_said_once(site):
    page = await site.seat()
    for id, text in [("a", "hello"), ("a", "hello"), ("b", "x" * 301)]:
        await page.send("Say", id=id, text=text)
    assert "over 300" in (await page.shows("Receipt", lambda got: got["id"] == "b"))["problem"]
    await page.send("Say", id="c", text="bye")
    chat = await page.shows("Chat", lambda chat: len(chat["lines"]) > 1)
    assert [(line["text"], line["mine"]) for line in chat["lines"]] == [("hello", 1), ("bye", 1)]


async def test_a_page_is_sent_no_card_of_another_hand(open_site):
    site = await open_site(rules=Rules("otava"), players=3)
    pages = [await site.seat("Ada"), await site.seat("Bo"), await site.seat("Cy", "Table")]
    pages.append(await site.seat("Di", "Table"))
    tables = [await page.shows("Table", lambda table: table["middle"]) for page in pages]
    assert [len(table["hand"]["cards"]) for table in tables] == [7, 7, 7, 0]
    for page, table in zip(pages, tables, strict=True):
        sent = json.dumps([each for each in page.heard if each["type"] == "Table"])
        known = {held["card"] for held in table["hand"]["cards"]} | {*table["middle"]["pile"]}
        assert set(re.findall(r'"((?:\d\d?|[JQKA])[cdhs])\b', sent)) == known


async def test_a_kept_match_is_waited_for(open_site):
    site = await open_site(players=2, bots=1)
    page = await site.seat(screen="Table")
    await site.host.close(keep=True)
    farewell = await page.farewell()
    assert (farewell["title"], farewell["afterwards"]) == ("The table is closed for now", "wait")


async def test_after_a_change_of_host_the_page_says_who_hosts_and_what_to_do(client):
    listening = ListenOptions("127.0.0.1", 0, web=True, web_port=0)
    den = await host_table("den", TableOptions(), 0, listening, servers)
    site = Site(client, den.host.web_url)
    fox = await join_table("fox", den.host.addresses[0], role=Role.CARRY_ON)
    page = await site.seat()
    async for _ in den:
        if den.scene.heirs:
            break
    [heir] = den.scene.heirs
    await den.hand_over(heir.identity)
    farewell = await page.farewell()
    assert farewell["title"] == "The table has a new host"
    assert re.match(r"fox .* 127\.0\.0\.1:\d+.* from a terminal", farewell["text"])
    assert await (await site.open(page.cookie)).farewell() == farewell  # As on a locked phone.
    await den.leave()
    await fox.leave()
    with pytest.raises(OSError, match="Cannot connect"):
        await site.get()


@pytest.mark.parametrize(
    ("headless", "killed"),
    [
        pytest.param(False, True, id="seated and killed"),
        pytest.param(True, True, id="headless and killed", marks=pytest.mark.soak),
        pytest.param(False, False, id="seated and asleep", marks=pytest.mark.soak),
        pytest.param(True, False, id="headless and asleep", marks=pytest.mark.soak),
    ],
)
async def test_after_an_election_the_page_says_where_the_table_went(
    client, processes, headless, killed
):
    flags = ["--bind", "127.0.0.1", "--port", port := free_port(), "--web-port", web := free_port()]
    flags += ["--name", "den", "--grace", 1, "--turn-time", 0, "--players", 4 - headless]
    den = processes.start("host", "--headless" if headless else "--plain", *flags)
    den.line(f"127.0.0.1:{web}")
    fox, _elk = (
        processes.seat(f"127.0.0.1:{port}", "--name", name, "--carry-on", plays=False)
        for name in ("fox", "elk")
    )
    site = Site(client, f"http://127.0.0.1:{web}")
    page = await site.seat(screen="Table")
    table = await page.shows("Table", lambda table: table["middle"] and table["if_host_is_lost"])
    await asyncio.to_thread(fox.next, "view")
    den.kill() if killed else os.kill(den.process.pid, signal.SIGSTOP)
    address = (await asyncio.to_thread(fox.next, "host"))["address"]
    assert f"the new host is fox, at {address} or elk, at" in table["if_host_is_lost"]["text"]

    if killed:
        processes.start("host", "--resume", "--name", "den", *([] if headless else ["--plain"]))
    else:
        os.kill(den.process.pid, signal.SIGCONT)
    while not (farewell := await page.farewell()):
        page = await site.open_once_up(page.cookie)
    assert farewell["title"] == "The table has a new host"
    assert farewell["text"].startswith(f"fox hosts this table now, at {address}.")


@pytest.mark.soak
async def test_a_killed_host_resumes_with_its_visitors(client, processes):
    host = processes.host("--web-port", 0, "--players", 2, "--bots", 1, "--turn-time", 0)
    announced = host.line()
    site = Site(client, announced.removeprefix("Web on "))
    page = await site.seat(screen="Table")
    before = await page.shows("Table", my_turn)

    host.kill()
    assert await page.farewell() is None
    assert processes.start("host", "--resume").line("Web on") == announced
    assert (await (await site.open(page.cookie)).shows("Table", my_turn))["hand"] == before["hand"]


@pytest.mark.usefixtures("extra")
async def test_a_visitor_of_the_first_release_gets_their_seat_back(client, processes, home):
    shutil.copytree(HERE / "format-1" / "kept-web" / "host", home)
    host = processes.host("--resume", "--port", free_port(), "--web-port", free_port())
    page = await Site(client, host.line().removeprefix("Web on ")).open(COOKIE)
    table = await page.shows("Table", lambda table: table["hand"]["cards"])
    assert table["seats"][table["me"]]["name"] == "ben"
    hand = sorted(held["card"] for held in table["hand"]["cards"])
    assert hand == sorted(KEPT["format-1/kept-web"][2].split())


async def test_a_third_game_that_the_page_has_never_heard_of_can_be_played(tiny, open_site):
    site = await open_site(rules=Rules(tiny.name, rounds=1), bots=1)
    page = await site.seat()
    await page.send("StartMatch")
    for _ in range(500):
        table = await page.shows("Table", lambda t: t["my_turn"] or t["between_rounds"])
        if table["between_rounds"]:
            break
        assert {held["card"] for held in table["hand"]["cards"]} <= {*page.told["Deck"]["faces"]}
        buttons = [each["ask"] for each in table["hand"]["buttons"][1:]]
        cards = [held["tap"] for held in table["hand"]["cards"] if not held["dim"]]
        if ask := next(filter(None, [*buttons[-1:], *cards, *buttons]), None):
            await page.socket.send_json(ask)
        await page.settled()
    assert "fair" in table["sheet"]["remarks"][-1]["text"]


async def test_the_owner_sets_a_level_chooses_a_partner_and_pauses_while_a_watcher_asks_in(site):
    ada, _bo = await site.seat("Ada"), await site.seat("Bo")
    await ada.send("Set", name="teams", value="on")
    for _ in range(2):
        await ada.press("Add a bot", ada.told["Lobby"]["seating"])
    lobby = await ada.shows("Lobby", lambda lobby: len(lobby["chairs"]) == 4)
    await ada.press("Expert", lobby["chairs"][3]["levels"])
    await ada.shows("Lobby", lambda lobby: "expert bot" in lobby["chairs"][3]["notes"])
    await ada.press("Partner", lobby["chairs"][1]["tools"])
    await ada.shows(
        "Lobby", lambda lobby: abs(names(lobby).index("Bo") - names(lobby).index("Ada")) == 2
    )

    await ada.send("StartMatch")
    await ada.press("Pause", (await ada.shows("Table"))["menu"])
    await ada.shows("Table", lambda table: "paused" in json.dumps(table))
    cy = await site.seat("Cy", "Table")
    await cy.press("Ask for a seat", cy.told["Table"]["hand"]["buttons"])
    await cy.shows("Table", lambda table: "until a seat is free" in json.dumps(table))
