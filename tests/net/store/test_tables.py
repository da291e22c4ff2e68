from contextlib import closing

import msgspec
import pytest
from msgspec.structs import replace

from engine.catalog import GAMES
from engine.match import Rules
from net.account import Account
from net.protocol.options import TableOptions
from net.store.bookmarks import Bookmark, save_bookmark
from net.store.database import Database
from net.store.tables import TableState, store_table, stored_tables


def table(id, **rules):
    options = TableOptions(Rules(**rules))
    return TableState(id * 16, "ana", bytes(32), options, None, opened_with=options)


@pytest.fixture
def db():
    with closing(Database.open()) as opened:
        yield opened


@pytest.mark.parametrize(
    "spoilt", [b"\xc1", b"", 7, msgspec.msgpack.encode(table(b"a", name="bridge"))], ids=repr
)
def test_a_kept_table_that_cannot_be_read_is_named_and_the_others_are_kept(db, spoilt):
    for id in (b"a", b"b"):
        store_table(db, table(id), 0, [])
    db.rows("UPDATE tables SET state = ? WHERE id = ?", spoilt, b"a" * 16)
    warnings = []
    assert stored_tables(db, warnings.append) == [table(b"b")]
    assert ["table 61616161" in str(warning) for warning in warnings] == [True]

    store_table(db, table(b"c"), 0, [])
    assert db.rows("SELECT state FROM tables WHERE id = ?", b"a" * 16) == [(spoilt,)]
    assert len(stored_tables(db)) == 2


def test_so_is_a_bookmark(db):
    good, bad = (Bookmark(b"me", "ana", id * 16, b"host", "den:8808") for id in (b"a", b"b"))
    for bookmark in (good, bad):
        save_bookmark(db, bookmark)
    db.rows("UPDATE bookmarks SET state = x'c1' WHERE table_id = ?", bad.table)
    with closing(Account()) as account:
        assert account.bookmarks == [good]
        assert ["table 62626262" in str(warning) for warning in account.warnings] == [True]


@pytest.mark.parametrize("first_format", [False, True])
def test_a_kept_table_keeps_its_rules_when_a_default_changes(db, monkeypatch, first_format):
    store_table(db, table(b"a"), 0, [])
    if first_format:
        db.rows("UPDATE tables SET state = ?", msgspec.msgpack.encode(table(b"a")))
    ocho = GAMES["ocho"]
    options = ocho.options | {"stacking": replace(ocho.options["stacking"], default=False)}
    monkeypatch.setitem(GAMES, "ocho", replace(ocho, options=options, rounds=5))
    [kept] = stored_tables(db)
    for rules in (kept.options.rules, kept.opened_with.rules):
        assert (rules.changed, rules.length) == ({"stacking": True}, 1)
