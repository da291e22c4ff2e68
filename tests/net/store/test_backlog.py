"""A disk that fills up, and a database that another process holds, in the middle of a match."""

import re
import sqlite3
import tempfile
import time
from contextlib import closing
from pathlib import Path

import pytest
from msgspec.structs import replace

from net.account import Account
from net.errors import Code, OchoError
from net.replica.start import read_entry
from net.store import backlog, database
from net.store.database import Database
from net.store.history import recent, record_of, remember
from net.store.summary import Finisher, Summary
from net.store.tables import restore_table, stored_log, stored_tables, unpack_table
from tests.net.replica.circle import verify_record
from tests.simulation.world import World

PLAYERS = (Finisher("ana", b"a", 1, True, 0), Finisher("elk", None, 0, False, 1))

pytestmark = pytest.mark.usefixtures("same_deals")


@pytest.fixture(autouse=True)
def losses(monkeypatch, tmp_path):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    monkeypatch.setattr(backlog, "losses", [])
    return backlog.losses


@pytest.fixture
def world(monkeypatch):
    """In mid-round. The host and its guests share a real file, each by a connection of its own."""
    opened = []

    def on_disk():
        opened.append(Database.open())
        opened[-1].hurry()
        return opened[-1]

    monkeypatch.setattr(Database, "in_memory", on_disk)
    world = World().sit_down()
    world.run(lambda: world.replica and len(world.replica.entries) > 12)
    yield world
    for db in opened:
        db.close()


def refuse_writes(world, refuse=True):
    for db in (world.db, *(person.db for person in world.people)):
        db.rows(f"PRAGMA query_only = {refuse}")


def play_a_little(world):
    length = len(world.replica.entries)
    world.run(lambda: len(world.replica.entries) > length + 3)


def on_disk(read, *arguments):
    with closing(Database.open()) as db:
        return read(db, *arguments)


def copy_named_in(line):
    return Path(re.search(r'ocho import "(.+)"', str(line))[1]).read_bytes()


def test_what_was_refused_is_stored_on_closing(world, losses):
    refuse_writes(world)
    play_a_little(world)
    assert on_disk(stored_log, world.id) != world.replica.entries
    refuse_writes(world, False)
    world.db.close()
    assert (on_disk(stored_log, world.id), losses) == (world.replica.entries, [])


def test_a_match_that_ended_meanwhile_is_stored_by_the_timer(world, monkeypatch):
    monkeypatch.setattr(backlog, "RETRY_SECONDS", 0.01)
    refuse_writes(world)
    world.play()
    assert on_disk(recent) == []
    refuse_writes(world, False)
    deadline = time.monotonic() + 30
    while not on_disk(recent) or on_disk(stored_tables)[0].under_way:
        assert time.monotonic() < deadline
        time.sleep(0.01)


def test_a_finished_match_that_is_never_stored_is_offered_as_a_record(world, losses):
    refuse_writes(world)
    world.play().db.close()
    [line] = losses
    assert "was not stored" in str(line)
    assert verify_record(copy_named_in(line)).entries == world.replica.entries


def test_so_is_an_unfinished_one_and_it_cannot_undo_later_play(world, losses):
    refuse_writes(world)
    play_a_little(world)
    world.db.close()
    [copy], log = map(copy_named_in, losses), world.replica.entries
    assert on_disk(restore_table, *unpack_table(copy))
    assert on_disk(stored_log, world.id) == log

    on_disk(Database.rows, "INSERT INTO entries VALUES (?, ?, x'00')", world.id, len(log))
    assert not on_disk(restore_table, *unpack_table(copy))
    assert len(on_disk(stored_log, world.id)) == len(log) + 1
    with pytest.raises(OchoError, match="cut short"):
        unpack_table(copy[:-1])


def test_nor_can_it_take_the_place_of_a_later_match(world):
    [state], later = on_disk(stored_tables), world.replica.entries
    first = read_entry(later[0])
    earlier = replace(first, action=replace(first.action, at=first.action.at - 1))
    with pytest.raises(OchoError, match="A later match"):
        on_disk(restore_table, state, [world.replica.keyring.sign(earlier)])
    assert on_disk(stored_log, world.id) == later


def test_a_lock_that_another_process_holds_is_waited_for_once(world, home, monkeypatch):
    monkeypatch.setattr(database, "BUSY_SECONDS_IN_PLAY", 0.02)
    everyones = [world.db, *(person.db for person in world.people)]
    for db in everyones:
        db.hurry()
    with closing(sqlite3.connect(home / "ocho.db", isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        world.play()
        assert [db.rows("PRAGMA busy_timeout") for db in everyones] == [[(0,)]] * 3
    assert [each.code for each in world.people[0].refusals] == [Code.DISK]
    assert sum("kept busy" in note for note in world.notes) == 1
    world.db.backlog.close()
    assert len(on_disk(recent)) == 1
    assert world.db.rows("PRAGMA busy_timeout") == [(20,)]


@pytest.mark.parametrize("mended", [False, True])
def test_a_match_played_with_no_database_is_stored_or_offered_on_closing(home, losses, mended):
    home.write_text("a file is in the way")
    with closing(Account()) as account:
        remember(account.db, Summary("abc", "ocho", 0, PLAYERS, 1, "ok", False), b"its record")
        if mended:
            home.unlink()
    if mended:
        assert (on_disk(record_of, "abc"), losses) == (b"its record", [])
    else:
        assert list(map(copy_named_in, losses)) == [b"its record"]
