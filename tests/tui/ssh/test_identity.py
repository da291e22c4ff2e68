"""Who a visitor is: their key, or a ticket, and never their name."""

import re
import shutil

import pytest

from net import limits
from net.errors import Code, Refused
from net.joining import join_table
from tests.tui.ssh.clients import new_key, until


async def playing(table, user, **how):
    client = await table.in_lines(user, **how)
    await client.press("bot\nstart\n", "Your hand")
    return client


async def drop(table, client):
    client.process.kill()
    await until(lambda: table.seats[0].state != "here")


async def test_a_key_gets_its_seat_back_under_any_name_and_a_name_gets_nothing(table):
    await drop(table, await playing(table, "ana"))
    seat = table.seats[0].identity

    for key in ("another", None):
        assert "You are watching" in (await table.in_lines("ana", key=key)).text
    assert table.seats[0].state != "here"

    assert "You have a seat" in (await table.in_lines("anita", key="ana")).text
    assert (table.seats[0].identity, table.seats[0].state) == (seat, "here")


async def test_a_key_is_the_same_player_at_the_hosts_next_table(open_table):
    known = []
    for user in ("ana", "anita"):
        table = await open_table()
        await table.in_lines(user, "-oHostKeyAlias=den", key="ana")
        [chair] = table.seats
        assert (chair.name, chair.browser) == (user, True)
        known.append((chair.identity, table.host.ssh.fingerprint))
        await table.host.close(keep=False)
    assert known[0] == known[1]
    assert (await open_table(name="fox")).host.ssh.fingerprint != known[0][1]


async def test_the_fingerprint_is_the_one_that_the_client_shows(table):
    client = await table.in_lines("ana", "-v")
    assert f"Server host key: ssh-ed25519 {table.host.ssh.fingerprint}" in client.text


async def test_someone_with_no_key_comes_back_with_their_ticket(table):
    client = await playing(table, "bo", key=None)
    [ticket] = re.findall(rf"ssh -p {table.port} (\S+)@127.0.0.1", client.text)
    await drop(table, client)

    mistyped = table.ssh(ticket[:-1], key=None)
    assert await mistyped.exit() == 1 and "No seat has that ticket" in mistyped.text

    assert "You have a seat" in (await table.in_lines(ticket.upper(), key=None)).text
    assert (table.seats[0].name, table.seats[0].state) == ("bo", "here")


async def test_the_public_half_of_a_key_is_not_its_owner(table, tmp_path):
    await drop(table, await playing(table, "ana"))
    shutil.copy(f"{new_key(tmp_path / 'ana')}.pub", tmp_path / "public")
    (tmp_path / "public").chmod(0o600)
    client = await table.in_lines("ana", "-v", key="public")
    assert "Server accepts key" in client.text
    assert "You have no SSH key" in client.text and "You are watching" in client.text


async def test_connecting_again_takes_the_place_of_a_connection_that_hangs(table):
    first = await playing(table, "ana")
    assert "You have a seat" in (await table.in_lines("ana")).text
    assert await first.exit() == 1 and "connected again" in first.text


async def test_a_private_table_asks_for_its_code_once(open_table):
    table = await open_table(code="314159")
    client = table.ssh("ana", size=(80, 24))
    await client.shows("Type its six-digit code")
    assert not table.seats and "den" not in client.text
    await client.press("271828\r", "wrong")
    await client.press("314 159\r", "1 ana")
    client.process.kill()
    assert "six-digit" not in (await table.in_lines("ana")).text


async def test_guesses_over_ssh_and_from_a_terminal_share_one_limit(open_table):
    table = await open_table(code="314159")
    client = table.ssh("ana")
    client.send("000000\n" * limits.WRONG_CODES_PER_ADDRESS + "314159\n")
    client.process.stdin.close()
    assert await client.exit() == 1
    assert "Too many" in client.text and not table.seats
    with pytest.raises(Refused) as refusal:
        await join_table("fox", table.host.addresses[0], "314159")
    assert refusal.value.code == Code.WAIT


async def test_one_visitors_guesses_do_not_keep_the_others_out(open_table):
    table = await open_table(code="314159")
    guesser = table.ssh("eve", "-b", "127.0.0.2")
    await guesser.press("000000\n" * (limits.WRONG_CODES_PER_ADDRESS + 1), "Too many")
    await table.ssh("ana").press("314159\n", "You have a seat")
