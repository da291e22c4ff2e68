import pytest

from engine.match import Rules
from net.protocol.options import TableOptions
from net.store.tables import ListenOptions
from tests.engine.tiny import tiny  # noqa: F401
from tests.tui.web.phones import Phone, launched
from tests.tui.web.tour import Tour
from tests.tui.web.visitors import Site
from tui.cli.front import servers
from tui.common.opening.hosting import host_headless


@pytest.fixture
def extra():
    pytest.importorskip("aiohttp", reason='the extra "web" is not installed')


@pytest.fixture
async def client(extra):
    from aiohttp import ClientSession, DummyCookieJar

    async with ClientSession(cookie_jar=DummyCookieJar()) as client:
        yield client


@pytest.fixture
async def open_site(client):
    """Opens a table in this process, and gives its site."""
    hosts = []

    async def open_site(code=None, bind="127.0.0.1", web_port=0, web_url=None, bots=0, **options):
        listening = ListenOptions(bind, 0, code, web=True, web_port=web_port, web_url=web_url)
        options = TableOptions(**{"rules": Rules("ocho"), "pace": 0} | options)
        hosts.append(await host_headless("den", options, bots, listening, servers))
        behind_the_proxy = web_url and f"http://{bind}:{hosts[-1].listening.web_port}"
        site = Site(client, behind_the_proxy or hosts[-1].web_url)
        site.host = hosts[-1]
        return site

    yield open_site
    for host in hosts:
        await host.close(keep=False)


@pytest.fixture
async def site(open_site):
    return await open_site()


@pytest.fixture
def stage(site, monkeypatch):
    """Seats the next visitor at a stand-in session, which shows a fixed position."""
    monkeypatch.setattr("tui.visitors.admission._CLOSING_TIME", 0)

    def stage(session):
        async def join_table(*args, **kwargs):
            return session

        monkeypatch.setattr("tui.visitors.visitor.join_table", join_table)
        return site

    return stage


@pytest.fixture
async def browser(extra):
    async with launched() as browser:
        yield browser


@pytest.fixture
async def phone(browser):
    phone = await Phone.held(browser, ignore_https_errors=True)  # A test makes its own certificate.
    yield phone
    assert phone.errors == []


@pytest.fixture
def tour(phone, open_site, stage):
    return Tour(phone, open_site, stage)
