"""Each guard of the web server, with no browser."""

import asyncio
import json
import re
import socket

import pytest
from filelock import FileLock

from net.store.tables import ListenOptions
from tests.commands import PATIENCE
from tests.tui.web.typings import PATH, typings
from tui.visitors.homes import Answers, Homes, remember
from tui.web.guards import PageAddress

aiohttp = pytest.importorskip("aiohttp", reason='the extra "web" is not installed')


async def ready(site, *args, **kwargs):
    page = await site.open(*args, **kwargs)
    await page.shows("Entrance")
    return page


@pytest.mark.parametrize(
    "host", ["192.168.1.5:8880", "[fd00::5]:8880", "localhost", "DEN.lan:1", "attic.local:8880"]
)
def test_addresses_and_the_machines_own_names_are_ours(host, monkeypatch):
    monkeypatch.setattr(socket, "gethostname", lambda: "Attic.home")
    assert PageAddress(ListenOptions("den.lan")).is_ours(host)


@pytest.mark.parametrize(
    "host",
    [
        "",
        "example.org",
        "127.0.0.1.example.org",
        "a@127.0.0.1",
        "127.0.0.1/;x",
        "127.0.0.1:1;x",
        "[",
    ],
)
def test_other_names_are_not(host):
    assert not PageAddress(ListenOptions()).is_ours(host)


async def test_a_rebound_name_gets_neither_page_nor_seat(site):
    assert (await site.get(Host="example.org")).status == 403
    with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
        await site.open(Host="example.org", Origin="http://example.org")


@pytest.mark.parametrize("origin", [None, "null", "http://example.org", "http://127.0.0.1:1"])
async def test_only_our_own_page_can_sit_down(site, origin):
    with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
        await site.open(Origin=origin)


async def test_the_page_fits_phones_and_has_all_its_parts_here(site):
    response = await site.get()
    html = await response.text()
    assert 'name="viewport"' in html
    policy = response.headers["Content-Security-Policy"]
    assert "default-src 'none'" in policy
    assert "unsafe" not in policy
    parts = set(re.findall(r'(?:src|href)="(.*?)"', html))
    assert {(await site.get(part)).status for part in parts} == {200}


@pytest.mark.parametrize(
    "path", ["/download/x", "/static/", "/models.d.ts", "/server.py", "/%2e%2e/server.py"]
)
async def test_nothing_else_is_served(site, path):
    assert (await site.get(path)).status == 404


async def test_a_cookie_is_random_hidden_from_scripts_and_kept(site):
    cookie = (await site.get()).cookies["ocho"]
    assert (cookie["httponly"], cookie["samesite"]) == (True, "Lax")
    assert await site.cookie() != cookie.value
    assert (await site.get(Cookie=f"ocho={cookie.value}")).cookies["ocho"].value == cookie.value


@pytest.mark.parametrize(
    "others",
    ["x=hello world", 'x={"a": 1}', "a@b=1", "; ".join(f"x{n}={'y' * 4000}" for n in range(4))],
    ids=["a space", "JSON", "an odd name", "16 KB"],
)
async def test_other_programs_cookies_do_no_harm(site, others):
    cookie = await site.cookie()
    header = f"{others}; ocho={cookie}"
    assert (await site.get(Cookie=header)).cookies["ocho"].value == cookie
    await ready(site, Cookie=header)


async def test_a_cookie_that_is_not_ours_starts_nothing(site, home):
    assert "Allow cookies" in (await (await site.open("../../home")).farewell())["title"]
    assert not (home / "visitors").exists()


async def test_each_visitor_has_a_home_of_their_own_that_does_not_give_the_cookie_away(site, home):
    pages = [await site.seat("den"), await site.seat("den")]
    profiles = list(home.glob("visitors/*/*/profiles/*.json"))
    assert len({path.parent for path in profiles}) == 2
    assert (
        len({chair.identity for chair in site.host.status.seats} - {site.host.identity.public}) == 2
    )
    assert not any(page.cookie[:16] in str(profiles) for page in pages)


@pytest.mark.parametrize(
    "message",
    [
        json.dumps({"ask": "Answer", "text": "x" * 5000}),
        "{",
        '{"ask": "Ping", "x": ' + "[" * 4000,
        r'{"ask": "Answer", "text": "\ud800"}',
        '{"ask": "Request", "request": {"type": "submit", "entry": ""}}',
    ],
    ids=["too long", "not JSON", "too deep", "not text", "not a request"],
)
async def test_a_bad_message_ends_only_its_own_page(site, message):
    page, other = await ready(site), await ready(site)
    await page.socket.send_str(message)
    assert await page.farewell() is None
    await other.settled()


async def test_a_flood_is_read_slowly(site):
    page, clock = await ready(site), asyncio.get_running_loop().time
    began = clock()
    await page.send("Answer", text="x" * 1024)
    await page.settled()
    assert clock() - began >= 0.2


async def test_the_thirteenth_visitor_is_told_but_a_player_gets_back_in(site):
    player, homes = await site.cookie(), Homes("den", site.host.state.id.hex())
    remember(homes.of(player), Answers("Ada", None, site.host.state.id.hex()))

    strangers = [await ready(site) for _ in range(12)]
    assert "already has 12" in (await (await site.open()).farewell())["text"]
    await (await site.open(player)).shows("Lobby")
    assert "already has 12" in (await strangers[0].farewell())["text"]
    assert [page.reading.done() for page in strangers] == [True] + [False] * 11


async def test_a_second_page_replaces_the_first(site):
    first = await site.seat()
    await (await site.open(first.cookie)).shows("Lobby")
    assert "another page" in (await first.farewell())["text"]
    assert [chair.name for chair in site.host.status.seats] == ["Ada"]


async def test_a_crash_ends_only_its_own_visit_and_leaves_a_log(site, home, monkeypatch):
    page, other = await site.seat("Ada"), await site.seat("Bo")
    monkeypatch.setattr("tui.common.controllers.lobby.LobbyController.obey", None)
    await page.send("Set", name="game", value="otava")
    assert (await page.farewell())["title"] == "Something went wrong"
    assert len(list(home.glob("visitors/*/*/crash-*.log"))) == 1
    await other.send("Say", id="a", text="still here")
    await other.shows("Chat", lambda chat: chat["lines"])


async def test_closing_the_table_frees_the_profiles_and_the_port(site, home):
    page, stranger = await site.seat(), await ready(site)
    await site.host.close(keep=False)
    assert (await page.farewell())["title"] == "The table has ended"
    assert (await stranger.farewell())["title"] == "The table has closed"
    [profile] = home.glob("visitors/*/*/profiles/*.json")
    with FileLock(profile.with_suffix(".lock"), blocking=False):
        pass
    with pytest.raises(aiohttp.ClientConnectionError):
        await site.get()


async def test_idle_connections_give_way_and_players_do_not(site, monkeypatch):
    monkeypatch.setattr("tui.web.site.MOST_CONNECTIONS", 3)
    page, idle = await ready(site), []
    for _ in range(8):
        reader, writer = await asyncio.open_connection("127.0.0.1", site.host.listening.web_port)
        writer.write(b"HEAD / HTTP/1.1\r\nHost: localhost\r\n\r\n")
        await reader.readuntil(b"\r\n\r\n")
        idle.append((reader, writer))
    assert await asyncio.wait_for(idle[0][0].read(), PATIENCE) == b""
    await page.settled()
    for _, writer in idle:
        writer.close()


def test_the_pages_types_are_those_of_what_it_is_sent():
    assert PATH.read_text(encoding="utf-8") == typings(), "run python -m tests.tui.web.typings"
