"""What a visitor gets: the real table, in a terminal of their own."""

import re
import signal
import sys

import pytest

from engine.match import Rules
from net.joining import join_table
from net.text import fit_name
from tests.pseudo import PSEUDO, unmarked
from tests.tui.ssh.clients import until


async def test_mouse_chat_rules_and_resizing(table):
    ana, bo = await table.on_screen("ana"), await table.in_lines("bo")
    await ana.shows("host's program holds your cards")
    assert "host's program holds your cards" in bo.text
    await ana.click("Add bot", "normal bot")
    await ana.press("tčao [/]\r", "ana")
    await bo.shows("ana says: čao [/]")
    await ana.press("\x1b", "t chat")
    await ana.press("?", "How to play Ocho")
    ana.resize(120, 40)
    await until(lambda: "close" in ana.screen.display[39])


async def test_a_match_with_hints_and_its_review(open_table):
    table = await open_table(rules=Rules("ocho", rounds=1), bots=1, turn_time=0)
    ana = await table.on_screen("ana")
    await ana.press("\r", "hint")
    await ana.shows("Your turn")
    await ana.press("h", "Hint")

    # The rest of the match is quicker in lines. The same key then comes back to the scores.
    lines = await table.in_lines("ana")
    for _ in range(400):
        await until(lambda: "Type again" in lines.text or "1: " in lines.text, lambda: lines.text)
        if "Type again" in lines.text:
            break
        lines.output = ""
        lines.send("1\n")
    ana = table.ssh("ana", size=(80, 24))
    await ana.click("review", "next seat")
    await table.host.close(keep=True)
    assert await ana.exit() == 1 and "The table has closed" in ana.text


async def test_each_visitor_has_their_own_theme_and_keys_and_keeps_them(table):
    ana, bo = await table.on_screen("ana"), await table.on_screen("bo")
    usual = bo.screen.buffer[22][0].bg
    await ana.press("\x1bOQ", "midnight")
    await ana.press("\x1b[D", "daylight")
    await ana.press("k", "Type an action")
    await ana.press("chat = q\r", "clashes with leave")
    ana.send("\x7ff9\r")
    await until(lambda: "Type an action" not in ana.text)
    await ana.press("\x1b", "f9 chat")

    ana = await table.on_screen("ana")
    await bo.press("b", "t chat")
    assert "f9 chat" in ana.text
    assert ana.screen.buffer[22][0].bg != usual == bo.screen.buffer[22][0].bg


async def test_each_terminal_gets_the_colours_and_symbols_that_it_has(table):
    full = await table.on_screen("ana", COLORTERM="truecolor", LANG="en_GB.UTF-8")
    fewer = await table.on_screen("bo")
    old = await table.on_screen("cy", TERM="xterm", LANG="C")
    grey = await table.on_screen("di", COLORTERM="truecolor", NO_COLOR="1")
    assert "48;2;" in full.output and "╭" in full.text
    assert "48;5;" in fewer.output and "48;2;" not in fewer.output and "╭" in fewer.text
    assert "48;" not in old.output and old.output.isascii() and "+--" in old.text
    assert all(r == g == b for r, g, b in re.findall(r"8;2;(\d+);(\d+);(\d+)", grey.output))


@pytest.mark.parametrize(
    ("offered", "name"),
    [
        ("Đorđe", "Đorđe"),
        ("مینا", "مینا"),
        ("ana maria", "ana maria"),
        ("x" * 99, fit_name("x" * 99)),
    ],
)
async def test_any_login_name_will_do(table, offered, name):
    await table.in_lines(offered, key="ana")
    assert table.seats[0].name == name


async def test_a_dumb_terminal_gets_lines(table):
    client = table.ssh("ana", size=(80, 24), TERM="dumb")
    await client.shows("Type help")
    assert "\x1b" not in client.output


async def test_visitors_leave_the_process_as_it_was(table):
    def state():
        names = signal.SIGINT, signal.SIGTERM, signal.SIGTSTP, signal.SIGWINCH
        return sys.stdout, sys.stderr, [signal.getsignal(each) for each in names]

    before = state()
    visitors = [await table.on_screen("ana"), await table.on_screen("bo")]
    visitors.append(await table.in_lines("cy"))
    assert state() == before
    for client, keys in zip(visitors, ["q", "q", "quit\n"], strict=True):
        client.send(keys)
        assert await client.exit() == 0
    assert state() == before


async def test_at_a_full_table_a_visitor_watches(open_table):
    table = await open_table(players=2)
    guests = [await join_table(name, table.host.addresses[0]) for name in ("fox", "elk")]
    await table.ssh("ana").shows("watching")
    for guest in guests:
        await guest.leave()


@pytest.mark.parametrize("size", [None, (80, 24)])
async def test_a_kept_table_sends_nobody_to_a_command_that_they_lack(open_table, size):
    table = await open_table(bots=1, players=2)
    client = table.ssh("ana", size=size)
    await client.shows("hint" if size else "Your hand")
    await table.host.close(keep=True)
    assert await client.exit() == 1
    assert "Come back the way that you came" in client.output
    assert "ocho join" not in client.output and "ocho learn" not in client.output


async def test_a_visitor_reads_their_own_language(table, monkeypatch):
    monkeypatch.setattr("tui.ssh.server.load_language", lambda tag: PSEUDO)
    client = table.ssh("ana", "-q", key=None, size=(120, 40))
    await client.shows("seat-")
    await client.shows("f2")
    await until(lambda: table.seats and "1 ana" in client.text)
    await client.press("\x1bOQ", " k ")
    client.send("k")
    await client.shows("draw = f")
    ticket = re.findall(r"[a-z]+", re.search(r"seat-[\w-]+", client.output)[0])
    assert unmarked(client.text, ["OCHO", "English", "ssh", "esc", "draw", "enter", *ticket]) == []
