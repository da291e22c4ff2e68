"""No visitor, however slow, hasty or broken, holds up the table."""

import asyncio
import gc
import socket
import time
import weakref

import pytest

from tests.commands import PATIENCE
from tests.tui.ssh.clients import until
from tui.visitors.admission import Visitors


def visitor(table):
    [only] = Visitors.of(table.host).present.values()
    return only


async def test_browsers_and_ssh_share_one_limit_on_visitors(open_table, monkeypatch):
    aiohttp = pytest.importorskip("aiohttp")
    from tests.tui.web.visitors import Site

    monkeypatch.setattr("tui.visitors.admission.MOST_VISITORS", 2)
    table = await open_table(web=True)
    async with aiohttp.ClientSession(cookie_jar=aiohttp.DummyCookieJar()) as http:
        await Site(http, table.host.web_url).seat()
        await table.in_lines("ana")
        late = table.ssh("bo")
        assert await late.exit() == 1 and "which is its limit" in late.text
        assert "You have a seat" in (await table.in_lines("ana")).text


async def test_idle_handshakes_cannot_keep_a_player_out(table, monkeypatch):
    monkeypatch.setattr("tui.ssh.server.MOST_HANDSHAKES", 3)
    idle = [await asyncio.open_connection("127.0.0.1", table.port) for _ in range(3)]
    for reader, _ in idle:
        assert await reader.readline() == b"SSH-2.0-Ocho\r\n"
    await table.in_lines("ana")
    assert await idle[0][0].read() == b"" and not idle[2][0].at_eof()
    for _, writer in idle:
        writer.close()


async def test_a_connection_that_never_asks_for_the_table_is_closed(table, monkeypatch):
    seated = await table.in_lines("bo")
    monkeypatch.setattr("tui.ssh.server.HANDSHAKE_TIME", 0.5)
    assert await table.ssh("ana", "-N").exit() == 255
    await seated.press("bot\n", "owl")


async def test_a_huge_window_is_drawn_at_the_largest_size(table):
    client = await table.on_screen("ana")
    client.send("\x1b[48;999;999;0;0t")  # A size may also be typed.
    client.resize(310, 110)
    await until(lambda: "q leave" in client.screen.display[99])
    assert visitor(table)._app.size == (300, 100)


async def test_a_flood_of_keys_waits_in_the_client(table, monkeypatch):
    from tui.app.input.gate import Gate
    from tui.app.input.remote_driver import EVENTS_A_SECOND

    ana, bo, taken = await table.on_screen("ana"), await table.in_lines("bo"), []
    monkeypatch.setattr(Gate, "put", lambda gate, event: taken.append(time.monotonic()))
    ana.send("z" * 3000)
    await until(lambda: len(taken) > 20)
    await bo.press("say hello\n", "bo says: hello")
    assert (len(taken) - 1) / (taken[-1] - taken[0]) <= EVENTS_A_SECOND * 1.1


async def test_a_paste_with_no_end_drops_the_connection(table, monkeypatch):
    monkeypatch.setattr("tui.app.input.remote_driver.LONGEST_PASTE", 1000)
    client = await table.on_screen("ana")
    client.send("\x1b[200~" + "z" * 2000)
    assert await client.exit() == 255


async def test_a_visitor_who_stops_reading_is_dropped_and_the_table_goes_on(table):
    ana = await table.in_lines("ana")
    slow = visitor(table)
    bo = await table.in_lines("bo")
    ana.stop_reading()
    for _ in range(64):  # Far more than the client and the sockets can hold.
        slow.tell("z" * 2**18)
        await asyncio.sleep(0)
    await until(slow.task.done)
    await bo.press("say still here\n", "bo says: still here")


async def test_a_crash_ends_only_that_visit_and_keeps_the_seat(table, home, monkeypatch, capsys):
    ana, bo = await table.on_screen("ana"), await table.on_screen("bo")
    monkeypatch.setattr("tui.app.lobby.screen.LobbyScreen.action_help", lambda self: 1 / 0)
    ana.send("?")
    assert await ana.exit() == 1
    assert "Something went wrong" in ana.output and "\x1b[?1049l" in ana.output
    assert str(home) not in ana.output and "Traceback" not in ana.output
    [log] = home.glob("visitors/*/*/crash-*.log")
    assert "ZeroDivisionError" in log.read_text() and capsys.readouterr() == ("", "")
    await bo.press("1", "bo Nice!")
    await table.on_screen("ana")
    assert [chair.name for chair in table.seats] == ["ana", "bo"]


@pytest.mark.soak  # It waits for cancelled timers to run out.
async def test_a_visitor_who_has_gone_leaves_no_app_in_memory(table):
    client = await table.on_screen("ana")
    app = weakref.ref(visitor(table)._app)
    await client.press("b", "normal bot")
    await client.press("\r", "hint")
    client.process.kill()
    await until(lambda: not Visitors.of(table.host).present)
    async with asyncio.timeout(PATIENCE):
        while app():
            await asyncio.sleep(1)
            gc.collect()


class Connection(asyncio.Protocol):
    """Stands in for asyncssh behind the throttle."""

    def connection_made(self, transport):
        from tui.ssh.throttle import Throttle

        self._transport, self.abort, self.received = transport, transport.abort, 0
        Throttle(self)

    def data_received(self, data):
        self.received += len(data)


@pytest.fixture
async def throttled(clients):
    ours, theirs = socket.socketpair()
    transport, connection = await asyncio.get_running_loop().create_connection(
        Connection, sock=ours
    )
    with theirs:
        yield connection, theirs
    transport.abort()


async def test_a_flood_of_bytes_waits_in_the_socket(throttled):
    connection, client = throttled
    began = time.monotonic()
    client.sendall(bytes(18 * 1024))
    await until(lambda: connection.received == 18 * 1024)
    assert time.monotonic() - began >= 0.49


async def test_a_client_that_takes_nothing_from_its_socket_is_dropped(throttled):
    transport = throttled[0]._transport
    transport.write(bytes(2**20))
    assert not transport.is_closing()
    transport.write(bytes(2**22))
    assert transport.is_closing()
