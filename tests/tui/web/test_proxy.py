"""The page behind a reverse proxy. `test_matches.py` plays a whole match through one."""

import socket

import pytest

from net import limits
from net.errors import Refused
from net.store.tables import ListenOptions
from tests.commands import free_port, ocho, one_line_failure
from tests.tui.web.proxy import caddy
from tests.tui.web.visitors import Site
from tui.common.opening.web_url import check_web_url
from tui.common.presenters.lobby import web_warning
from tui.web.guards import PageAddress

aiohttp = pytest.importorskip("aiohttp", reason='the extra "web" is not installed')

URL = "https://cards.example/ocho/"
OURS = {"Host": "cards.example", "Origin": "https://cards.example"}


@pytest.mark.parametrize(
    ("typed", "url"),
    [
        (" HTTPS://Cards.Example:443/Ocho/ ", "https://cards.example/Ocho/"),
        ("https://cards.example:8443", "https://cards.example:8443"),
        ("http://[FD00::5]:80/a/b.c", "http://[fd00::5]/a/b.c"),
        ("https://bücher.example/", "https://xn--bcher-kva.example/"),
    ],
)
def test_an_address_is_spelt_as_a_browser_spells_it(typed, url):
    assert check_web_url(typed) == url


@pytest.mark.parametrize(
    "typed",
    [
        *("cards.example", "ftp://cards.example", "https://", "https://a b", "https://a;b"),
        *("https://me@a", "https://a:0", "https://a:x", "https://a..b", "https://a/?x"),
        *("https://a/#x", 'https://a/"', "https://a/../b", "https://a//b", "https://a/{x}"),
    ],
)
def test_other_addresses_are_refused_with_an_example(typed):
    with pytest.raises(Refused, match="such as https://"):
        check_web_url(typed)


@pytest.mark.parametrize(
    ("url", "peer", "forwarded", "address"),
    [
        (URL, "127.0.0.1", ["192.0.2.7"], "192.0.2.7"),
        (URL, "::ffff:127.0.0.1", ["192.0.2.1", "192.0.2.2, 2001:db8::7"], "2001:db8::7"),
        (URL, "10.0.0.5", ["192.0.2.7"], "192.0.2.7"),
        (URL, "10.0.0.6", ["192.0.2.7"], "10.0.0.6"),
        (URL, "127.0.0.1", ["192.0.2.7, unknown"], "127.0.0.1"),
        (URL, "127.0.0.1", [], "127.0.0.1"),
        (None, "127.0.0.1", ["192.0.2.7"], "127.0.0.1"),
    ],
)
def test_a_forwarded_address_is_believed_only_from_the_proxy(url, peer, forwarded, address):
    page = PageAddress(ListenOptions(web_url=url))
    assert page.visitor_address(peer, "10.0.0.5", forwarded) == address


async def test_only_that_name_and_origin_are_allowed(open_site):
    site = await open_site(web_url=URL)
    assert site.host.web_url == URL
    for path in ("/", "/ocho", "/ocho/", "/page.js", "/ocho/page.js"):
        assert (await site.get(path, **OURS)).status == 200
    for name in ("127.0.0.1", "localhost", "other.example", "cards.example.other.example"):
        assert (await site.get(Host=name)).status == 403
    for origin in ("http://cards.example", "https://cards.example:8443", "https://other.example"):
        with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
            await site.open("0" * 64, **OURS | {"Origin": origin})

    response = await site.get(**OURS)
    cookie = response.cookies["ocho"]
    assert (cookie["secure"], cookie["httponly"], cookie["path"]) == (True, True, "/ocho")
    assert "'self' wss://cards.example;" in response.headers["Content-Security-Policy"]
    entrance = await (await site.open(cookie.value, **OURS)).shows("Entrance")
    assert "encrypted" not in str(entrance)


async def test_plain_http_says_that_it_is_not_encrypted(site):
    entrance = await (await site.open()).shows("Entrance")
    assert "This page is not encrypted." in entrance["small_print"]
    assert "unencrypted" in str(web_warning(site.url))
    assert "unencrypted" not in str(web_warning(URL))


@pytest.mark.skipif(not hasattr(socket, "AF_NETLINK"), reason="only Linux has 127.0.0.2")
async def test_through_caddy_wrong_codes_count_against_the_real_address(open_site, tmp_path):
    port = free_port()
    host = (await open_site(code="123456", web_url=f"https://localhost:{port}")).host

    def client_at(address):
        connector = aiohttp.TCPConnector(ssl=trust, family=socket.AF_INET, local_addr=(address, 0))
        return aiohttp.ClientSession(connector=connector, cookie_jar=aiohttp.DummyCookieJar())

    async def tries(client, code, claim):
        page = await Site(client, host.web_url).open(**{"X-Forwarded-For": claim})
        await page.answer("name", "Ada")
        await page.answer("code", code)
        return page

    async with (
        caddy(tmp_path, port, host.listening.web_port) as trust,
        client_at("127.0.0.2") as forgetful,
        client_at("127.0.0.3") as friend,
    ):
        for n in range(limits.WRONG_CODES_PER_ADDRESS):
            page = await tries(forgetful, "654321", f"127.0.1.{n}")
            await page.shows("Entrance", lambda entrance: "wrong" in entrance["problem"])
        page = await tries(forgetful, "123456", "127.0.0.3")
        await page.shows("Entrance", lambda entrance: "Too many" in entrance["problem"])
        await (await tries(friend, "123456", "127.0.0.2")).shows("Lobby")


def test_the_address_is_shown_and_comes_back_with_the_table(processes):
    host = processes.host("--web-url", URL, "--web-port", 0)
    assert host.line() == f"Web on {URL}"
    host.kill()
    host = processes.start("host", "--resume")
    assert host.line("Web on") == f"Web on {URL}"
    host.kill()
    direct = processes.start("host", "--resume", "--web-url", "").line("Web on")
    assert direct.startswith("Web on http://127.0.0.1:")


def test_a_bad_address_is_wrong_usage(home):
    done = ocho("host", "--headless", "--bind", "127.0.0.1", "--web-url", "cards.example")
    assert "--web-url takes" in one_line_failure(done, 2)
    assert not home.exists()
