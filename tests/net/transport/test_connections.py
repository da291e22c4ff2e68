"""Real sockets on loopback: the handshake, and each end surviving a bad other end."""

import asyncio
import socket
import ssl
from contextlib import AsyncExitStack, suppress
from types import SimpleNamespace

import pytest

from engine.match import Rules
from net import limits
from net.crypto.keys import Identity
from net.errors import Ended, OchoError, Refused
from net.guest.dial import dial
from net.guest.scene import Scene
from net.hosting import host_headless, host_table
from net.joining import join_table, tables_to_return_to
from net.lan.address import Address
from net.protocol import messages as m
from net.protocol.code import Guesses
from net.protocol.handshake import Caller, HostHandshake
from net.protocol.options import TableOptions
from net.reasons import because
from net.store.tables import ListenOptions
from net.transport.frames import frame
from net.transport.link import LinkLost, StreamLink
from net.transport.listener import Listener, listen
from net.transport.tls import guest_context, host_context

PATIENCE = 30
MALLORY = Identity(b"mallory")


@pytest.fixture
async def stack():
    async with AsyncExitStack() as stack:
        yield stack


@pytest.fixture
def table(stack):
    async def open_table(code=None, bots=0, **options):
        listening = ListenOptions("127.0.0.1", 0, code)
        host = await host_headless("host", TableOptions(sealed=False, **options), bots, listening)
        stack.push_async_callback(host.close, False)
        return host.addresses[0]

    return open_table


@pytest.fixture
def join(stack):
    async def join(*arguments, **options):
        session = await join_table(*arguments, **options)
        stack.push_async_callback(session.leave)
        return session

    return join


@pytest.fixture
def bad_host(stack):
    """Opens a table that lets anyone in, and then sends these bytes."""

    async def open_table(sent, table=bytes(16)):
        async def serve(link, _hello):
            link._writer.write(frame(m.Welcome(None)) + sent)
            with suppress(OchoError):
                await link.receive(m.FromGuest)

        sock = listen("127.0.0.1", 0)
        listener = Listener(MALLORY, HostHandshake(MALLORY.public, table, None, bool), serve)
        await listener.start(sock)
        stack.callback(listener.stop)
        return Address(*sock.getsockname())

    return open_table


@pytest.fixture
def admitted(stack):
    async def admitted(address, watch=True, known=None, **claims):
        """A bare link past the handshake."""
        line = await dial(address)
        stack.push_async_callback(line.link.wait_closed)
        stack.callback(line.link.close)
        caller = Caller(MALLORY, "mallory", watch=watch)
        await caller.introduce(line.link, line.fingerprint, line.greeting, known, False, **claims)
        line.link.admit()
        return line.link

    return admitted


async def until(session, wanted):
    async with asyncio.timeout(PATIENCE):
        async for update in session:
            if isinstance(update, Scene) and wanted(update):
                return update
    raise AssertionError("the session ended")


async def read_to_the_end(link):
    messages = []
    async with asyncio.timeout(PATIENCE):
        with suppress(LinkLost):
            while True:
                messages.append(await link.receive(m.FromHost))
    return messages


async def test_only_tls_1_3_is_spoken(table):
    address, context = await table(), guest_context()
    context.minimum_version = context.maximum_version = ssl.TLSVersion.TLSv1_2
    with pytest.raises((ssl.SSLError, ConnectionError)):
        await asyncio.open_connection(address.host, address.port, ssl=context)


@pytest.mark.parametrize(("hosts", "advice"), [(0, "The host must"), (m.PROTOCOL + 1, "You must")])
async def test_a_guest_is_told_which_side_must_upgrade(stack, hosts, advice):
    def greet(_, writer):
        writer.write(frame({"protocol": hosts, "all else": "has changed"}))
        writer.close()

    server = await asyncio.start_server(greet, "127.0.0.1", 0, ssl=host_context(MALLORY))
    stack.callback(server.close)
    with pytest.raises(Refused, match=f"{advice} upgrade"):
        await join_table("ana", Address(*server.sockets[0].getsockname()))


async def test_a_guest_of_protocol_2_is_greeted_in_a_way_that_it_answers_then_told_and_logged(
    stack,
):
    host, notes = await host_headless("den", TableOptions(), 0, ListenOptions("127.0.0.1", 0)), []
    stack.push_async_callback(host.close, keep=False)
    host.take_notes(notes.append)
    for _ in range(2):
        line = await dial(host.addresses[0])
        stack.callback(line.link.close)
        assert line.greeting.protocol == 2
        line.link.send({"type": "hello", "protocol": 2, "name": "ana\x1b"})
        assert await line.link.receive(dict) == {
            "type": "refusal",
            "code": "version",
            "message": "You must upgrade Ocho: the host speaks protocol 3, and you speak 2.",
        }
    assert notes == [
        "ana was turned away: their Ocho speaks protocol 2 and this one 3, so they must upgrade"
    ]


@pytest.mark.parametrize(("speaks", "advice"), [(None, "The host must"), (4, "You must")])
async def test_a_guest_whose_host_comes_back_with_another_protocol_is_told(
    table, join, monkeypatch, speaks, advice
):
    ana = await join("ana", await table())

    def greet(table, challenge, private):
        return m.Greeting(2, table, challenge, private, speaks)

    monkeypatch.setattr(m.Greeting, "ours", greet)
    ana._link.close()
    with pytest.raises(Ended, match=f"{advice} upgrade") as ended:
        async with asyncio.timeout(PATIENCE):
            async for _ in ana:
                pass
    assert ended.value.code == "version"


async def test_nobody_gets_in_under_anothers_identity(table):
    line = await dial(await table())
    hello = Caller(MALLORY, "ana").hello(line.fingerprint, line.greeting, None)
    hello.identity = Identity(b"ana").public
    line.link.send(hello)
    assert [message.code for message in await read_to_the_end(line.link)] == ["identity"]
    line.link.close()


@pytest.mark.parametrize("resigns", [False, True])
async def test_a_relay_with_its_own_certificate_cannot_get_into_a_private_table(
    table, stack, resigns
):
    """It passes on every message. If it `resigns`, it gives the hello as its own."""
    address, from_host = await table(code="123456"), []

    async def relay(reader, writer):
        line = await dial(address)
        victim = StreamLink(reader, writer)
        victim.send(line.greeting)
        hello = await victim.receive(m.Hello)
        own = Caller(MALLORY, "mallory", "000000").hello(line.fingerprint, line.greeting, None)
        line.link.send(own if resigns else hello)
        while reply := await line.link.receive(dict):
            from_host.append(reply["type"])
            victim.send(reply)
            if reply["type"] != "codeask":
                break
            line.link.send(await victim.receive(dict))
        for link in (victim, line.link):
            link.close()

    server = await asyncio.start_server(relay, "127.0.0.1", 0, ssl=host_context(MALLORY))
    stack.callback(server.close)
    with pytest.raises(Refused):
        await join_table("ana", Address(*server.sockets[0].getsockname()), "123456")
    assert from_host == (["codeask", "refusal"] if resigns else ["refusal"])


async def test_a_guest_with_a_code_does_not_sit_at_a_table_that_has_none(table):
    with pytest.raises(Refused, match="has no code"):
        await join_table("ana", await table(), "123456")


async def test_wrong_codes_are_limited_but_a_seated_player_gets_back_in(table, join):
    address = await table(code="123456", players=2, bots=1)
    seated = await join("ana", address, "123456")
    await until(seated, lambda scene: scene.match)
    codes = []
    for code in ["000000"] * limits.WRONG_CODES_PER_ADDRESS + ["123456"]:
        with pytest.raises(Refused) as refused:
            await join_table("ben", address, code)
        codes.append(refused.value.code)
    assert codes == ["code"] * 5 + ["wait"]
    seated._link.close()
    await until(seated, lambda scene: not scene.connected)
    await until(seated, lambda scene: scene.connected)


def test_wrong_codes_are_also_counted_for_the_whole_table_and_forgotten_after_a_minute():
    guesses = Guesses()
    for guesser in range(limits.WRONG_CODES_PER_TABLE):
        guesses.allow(str(guesser), 0)
        guesses.wrong(str(guesser), 0)
    with pytest.raises(Refused, match="wait 1 s"):
        guesses.allow("new", 59)
    guesses.allow("new", 60)


@pytest.mark.parametrize("admit", [False, True])
async def test_a_frame_over_the_limit_drops_the_peer_unread(table, admitted, admit):
    address = await table()
    link = await admitted(address) if admit else (await dial(address)).link
    limit = limits.FRAME if admit else limits.FRAME_BEFORE_ADMISSION
    link._writer.write((limit + 1).to_bytes(4))
    started = asyncio.get_running_loop().time()
    await read_to_the_end(link)
    link.close()
    assert asyncio.get_running_loop().time() - started < limits.SILENCE


async def test_a_handshake_that_takes_too_long_is_dropped(table, monkeypatch):
    monkeypatch.setattr(limits, "HANDSHAKE_TIME", 0.01)
    address = await table()
    reader, writer = await asyncio.open_connection(address.host, address.port)
    with suppress(ConnectionError):
        assert await asyncio.wait_for(reader.read(), PATIENCE) == b""
    writer.close()


async def test_idle_connections_cannot_keep_a_player_out(table, join, stack):
    address = await table()
    idle = [await dial(address) for _ in range(limits.CONNECTIONS)]
    for line in idle:
        stack.callback(line.link.close)
    assert [message.code for message in await read_to_the_end(idle[0].link)] == ["busy"]
    assert (await join("ana", address)).scene.seat == 0


async def test_a_peer_that_reads_nothing_is_dropped_and_slows_nobody(stack):
    served = asyncio.Queue()

    async def serve(link, _hello):
        await served.put(link)
        with suppress(LinkLost):
            await link.receive(m.FromGuest)
        await served.put(None)

    sock = listen("127.0.0.1", 0)
    listener = Listener(MALLORY, HostHandshake(MALLORY.public, bytes(16), None, bool), serve)
    await listener.start(sock)
    stack.callback(listener.stop)
    line = await dial(Address(*sock.getsockname()))
    stack.callback(line.link.close)
    line.link.send(Caller(MALLORY, "mallory").hello(line.fingerprint, line.greeting, None))
    link = await served.get()
    assert link._writer.get_extra_info("socket").getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY)
    line.link._writer.transport.pause_reading()
    for _ in range(500):  # Far more than the system's own buffers hold.
        link.send(m.Submit(bytes(100_000)))
        assert link._unsent <= limits.UNSENT + 101_000
    assert await asyncio.wait_for(served.get(), limits.SILENCE - 1) is None


async def test_a_guest_that_sends_rubbish_is_dropped_and_the_others_play_on(table, join, admitted):
    address = await table()
    ana, link = await join("ana", address), await admitted(address)
    link.send({"type": "say", "text": ["not", "text"]})
    assert (await read_to_the_end(link))[-1].code == "protocol"
    ana.say("still here")
    await until(ana, lambda scene: scene.chat and not scene.status.watchers)


STATUS = m.Status("mallory", TableOptions(), ())


@pytest.mark.parametrize(
    "rubbish",
    [
        b"\xff\xff\xff\xff",
        frame({"type": "status", "host": "x", "options": {"rules": {"name": "?"}}, "seats": []}),
        frame(m.Entries(bytes(32), 0, (b"not an entry",))),
        frame(m.Entries(bytes(32), 7, (b"a gap",))),
        frame(m.Submit(b"the wrong way")),
    ],
    ids=["oversized", "unknown game", "bad entry", "gap", "wrong way"],
)
async def test_a_guest_leaves_a_host_that_sends_rubbish_and_says_why(bad_host, join, rubbish):
    address = await bad_host(frame(STATUS) + rubbish)
    with pytest.raises(Ended, match="The host"):
        await until(await join("ana", address), lambda _: False)


@pytest.mark.parametrize(("refusals", "patience"), [(0, 0.05), (300, PATIENCE)])
async def test_a_guest_leaves_a_host_that_never_shows_its_table(
    bad_host, join, monkeypatch, refusals, patience
):
    address = await bad_host(frame(m.Refusal("slow", because("no-match"))) * refusals)
    monkeypatch.setattr("net.session.limits", SimpleNamespace(HANDSHAKE_TIME=patience))
    with pytest.raises(Ended, match="did not show you the table"):
        await asyncio.wait_for(join("ana", address), PATIENCE - 1)


async def test_a_restarted_guest_refuses_its_table_under_another_key(table, bad_host, join):
    address = await table(players=2)
    ana, _ = await join("ana", address), await join("ben", address)
    await until(ana, lambda scene: scene.match and scene.match.view)
    await ana.leave()
    [bookmark] = (each for each in tables_to_return_to() if each.name == "ana")
    with pytest.raises(OchoError, match="poses as the table"):
        await join("ana", await bad_host(frame(STATUS), bookmark.table))
    assert bookmark in tables_to_return_to()


async def test_the_hosts_own_screen_is_not_dropped_for_a_held_key_and_comes_back_if_cut(stack):
    session = await host_table("ana", TableOptions(), 5, None)
    stack.push_async_callback(session.leave)
    link = session._link
    for _ in range(100):
        session.request(m.AddBot())
    session.request(m.Remove(5))
    await until(session, lambda scene: len(scene.status.seats) == 5)
    assert session._link is link
    link.close()
    await until(session, lambda scene: scene.connected and session._link is not link)


async def test_a_watcher_who_has_sat_down_comes_back_as_a_player(table, join):
    wes = await join("wes", await table(), watch=True)
    wes.request(m.TakeSeat())
    await until(wes, lambda scene: scene.seat == 0)
    wes._link.close()
    await until(wes, lambda scene: not scene.connected)
    assert (await until(wes, lambda scene: scene.connected)).seat == 0


async def test_being_done_with_the_scores_is_said_again_after_a_reconnect(table, join):
    address = await table(rules=Rules(rounds=2), players=2, bots=1, pace=0.001)
    ana = await join("ana", address)
    while not (match := ana.scene.match) or not match.between_rounds:
        if match and match.my_move and not match.pending:
            await ana.move(match.view.legal()[0])
        await until(ana, lambda _: True)
    ana._link.close()
    ana.ready()
    await until(ana, lambda scene: scene.match.round == 2)


def test_with_no_port_given_the_next_free_one_is_taken():
    with listen("127.0.0.1", 0) as taken:
        usual = taken.getsockname()[1]
        with listen("127.0.0.1", None, usual) as sock:
            assert usual < sock.getsockname()[1] < usual + 50


async def test_only_so_many_who_came_for_a_log_stay_connected(table, join, admitted):
    address = await table(bots=1, players=2)
    await until(ana := await join("ana", address), lambda scene: scene.match)
    known = m.Known(ana._guest.tracker.replica.id, 0)
    first, *_ = [
        await admitted(address, known=known, log_only=True) for _ in range(limits.SEATS + 1)
    ]
    assert {type(message) for message in await read_to_the_end(first)} == {m.Entries}
