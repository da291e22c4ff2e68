"""What a log means does not depend on today's defaults, nor on today's format."""

from pathlib import Path

import pytest
from msgspec import structs
from msgspec.structs import replace

from engine.catalog import GAMES
from engine.match import Rules
from net.errors import OchoError
from net.log import formats
from net.log.entries import HOST, Close, Deal, EntryBody, pack_body
from net.log.faults import Fault
from net.replica.record import write_record
from net.replica.replica import Replica
from net.replica.start import GENESIS, read_entry
from tests.net.replica.circle import Circle, verify_record

pytestmark = pytest.mark.usefixtures("same_deals")

RECORDS = Path(__file__).with_name("format-1") / "records"


def change_default(monkeypatch, option):
    game = GAMES["ocho"]
    changed = replace(game.options[option], default=not game.options[option].default)
    monkeypatch.setitem(GAMES, "ocho", replace(game, options={**game.options, option: changed}))


@pytest.mark.parametrize("option", ["teams", "specials"])
def test_a_changed_default_leaves_old_and_new_records_valid(monkeypatch, option):
    old, new = (RECORDS / "specials").read_bytes(), write_record(Circle().play().host.entries)
    change_default(monkeypatch, option)
    assert [verify_record(record).verdict for record in (old, new)] == ["ok", "ok"]
    monkeypatch.setattr(formats, "_UNSTATED_OPTIONS", {})
    assert verify_record(new).verdict == "ok"
    with pytest.raises(OchoError):
        verify_record(old)


def test_a_changed_length_leaves_an_old_record_valid(monkeypatch):
    monkeypatch.setitem(GAMES, "otava", replace(GAMES["otava"], rounds=5))
    assert verify_record((RECORDS / "otava-usual-length").read_bytes()).match.played == 3


@pytest.mark.parametrize("game", ["ocho", "otava"])
def test_every_option_says_what_it_was_in_logs_that_do_not_state_it(game):
    assert (
        formats.whole_rules(formats.StoredRules(game)).options.keys() == Rules(game).values.keys()
    )


def test_format_1_is_still_written_byte_for_byte():
    record = (RECORDS / "key-handed-over").read_bytes()
    entries = verify_record(record).entries
    assert write_record(entries) == record
    assert all(pack_body(read_entry(entry)) == entry[:-64] for entry in entries[1:])


def start_with(**changes):
    host = Circle().host
    return host.keyring.sign(EntryBody(HOST, True, GENESIS, structs.replace(host.start, **changes)))


def test_a_format_1_log_takes_nothing_newer():
    circle = Circle(format=1).play()
    assert (circle.host.logged, circle.host.can_change_host) == (None, False)
    assert write_record(circle.host.entries).startswith(b"ocho record 1\n")
    host = Circle(format=1).host
    for action in (Deal((0, 1, 2), early=True), Close(1)):
        with pytest.raises(Fault, match="format of this match"):
            host.append(host.sign(HOST, action))


@pytest.mark.parametrize("newer", [{"format": formats.FORMAT + 1}, {"revision": 99}])
def test_only_a_newer_log_asks_for_an_upgrade(newer):
    with pytest.raises(OchoError, match=r"^This match .*: upgrade\.$"):
        Replica(start_with(**newer))
