"""A hosted table on disk: its state and the log of its latest match."""

import sqlite3
import time
from collections.abc import Sequence
from contextlib import suppress

import msgspec
from msgspec import field
from msgspec.structs import replace

from engine.match import Rules
from engine.messages import msg
from net.crypto.keys import digest
from net.errors import OchoError
from net.log.entries import Player, Start
from net.log.faults import Objection
from net.log.formats import whole_rules
from net.protocol.evening import Evening, Tallied
from net.protocol.messages import Chat, Person, Standby
from net.protocol.options import TableOptions
from net.replica.start import read_entry
from net.store.database import UNDECODABLE, Database, Warn

FILE_HEADER = b"ocho table 1\n"
_FILE = msgspec.msgpack.Decoder(tuple[bytes, list[bytes]])


class ListenOptions(msgspec.Struct, frozen=True):
    """How a table is reached."""

    bind: str | None = field(name="bind", default=None)
    """None is every address."""
    port: int | None = field(name="port", default=None)
    """None is the usual port or the next free one, and 0 is any."""
    code: str | None = field(name="code", default=None)
    """Set for a private table."""
    web: bool = field(name="web", default=False)
    web_port: int | None = field(name="web_port", default=None)
    web_url: str | None = field(name="web_url", default=None)
    """Where a reverse proxy serves the page."""
    ssh: bool = field(name="ssh", default=False)
    ssh_port: int | None = field(name="ssh_port", default=None)
    club: bytes | None = field(name="club", default=None)
    """The id of the club whose table it is."""

    @property
    def takes_visitors(self) -> bool:
        return self.web or self.ssh

    @property
    def https(self) -> bool:
        return (self.web_url or "").startswith("https:")


class TableState(msgspec.Struct, frozen=True):
    id: bytes = field(name="id")
    host: str = field(name="host")
    """The name of the profile that hosts it."""
    salt: bytes = field(name="salt")
    options: TableOptions = field(name="options")
    listening: ListenOptions | None = field(name="door")
    """None for a table with no network."""
    headless: bool = field(name="headless", default=False)
    bots: int = field(name="bots", default=0)
    """How many sit in an empty lobby."""
    opened_with: TableOptions | None = field(name="opened_with", default=None)
    """The options of an empty lobby; None until the table is first stored."""
    seats: tuple[Player, ...] = field(name="seats", default=())
    chat: tuple[Chat, ...] = field(name="chat", default=())
    under_way: bool = field(name="under_way", default=False)
    left: tuple[int, ...] = field(name="left", default=())
    """The seats whose people left the match on purpose."""
    whole_rules: tuple[Rules, ...] = field(name="whole_rules", default=())
    """Only on disk: the rules of `options` and `opened_with`, with every default written out."""
    identity: bytes | None = field(name="identity", default=None)
    """Of the profile that hosts it. Format 1 has that only in the log."""
    inherited: bool = field(name="inherited", default=False)
    """It had another host, who may keep it in this same database, so its `key` differs."""
    absent: tuple[int, ...] = field(name="absent", default=())
    """The seats that are not waited for."""
    standbys: tuple[Standby, ...] = field(name="standbys", default=())
    tally: tuple[Tallied, ...] = field(name="tally", default=())
    """Only on disk, up to format 2. It is now part of the evening."""
    evening: Evening = field(name="evening", default=Evening())
    checkpoint: bytes | None = field(name="checkpoint", default=None)
    """How far the log has been checked, so that resuming need not prove it all again."""
    paused: bool = field(name="paused", default=False)
    """By a person, so only a person ends it."""
    waiting: tuple[Person, ...] = field(name="waiting", default=())
    barred: tuple[Person, ...] = field(name="barred", default=())

    @property
    def unfinished(self) -> bool:
        """Whether a match or an evening is under way."""
        return self.under_way or self.evening.unfinished

    @property
    def key(self) -> bytes:
        """What it is stored under."""
        return digest("kept", self.id, self.identity or b"")[:16] if self.inherited else self.id


def store_table(
    db: Database, state: TableState, first: int, entries: Sequence[bytes], changed: bool = True
) -> None:
    """Store the entries from step `first` on in place of any there, and the state if `changed`."""
    with db.transaction() as connection:
        if changed:
            connection.execute(
                "INSERT INTO tables VALUES (?, ?, ?) ON CONFLICT (id)"
                " DO UPDATE SET touched = excluded.touched, state = excluded.state",
                (state.key, time.time(), _encode(state)),
            )
        connection.execute(
            "DELETE FROM entries WHERE table_id = ? AND step >= ?", (state.key, first)
        )
        connection.executemany(
            "INSERT INTO entries VALUES (?, ?, ?)",
            [(state.key, step, entry) for step, entry in enumerate(entries, first)],
        )


def stored_tables(db: Database, warn: Warn | None = None) -> list[TableState]:
    """The latest first."""
    sql = "SELECT lower(substr(hex(id), 1, 8)), state FROM tables ORDER BY touched DESC"
    return db.each(sql, _decode, lambda id: msg("The kept table {id}", id=id), warn)


def _encode(state: TableState) -> bytes:
    whole = tuple(each.rules.in_full() for each in (state.options, state.opened_with) if each)
    return msgspec.msgpack.encode(replace(state, whole_rules=whole))


def _decode(stored: bytes) -> TableState:
    state = msgspec.msgpack.decode(stored, type=TableState)
    if state.tally:
        state = replace(state, tally=(), evening=Evening(tally=state.tally))
    stated = iter(state.whole_rules)

    def as_meant(options: TableOptions) -> TableOptions:
        """The options as stored, or with their rules in full if a default has changed since."""
        whole = whole_rules(next(stated, options.rules))
        whole.check()
        return options if options.rules.in_full() == whole else replace(options, rules=whole)

    options = as_meant(state.options)
    opened_with = state.opened_with and as_meant(state.opened_with)
    return replace(state, options=options, opened_with=opened_with, whole_rules=())


def stored_log(db: Database, table: bytes) -> list[bytes]:
    rows = db.rows("SELECT entry FROM entries WHERE table_id = ? ORDER BY step", table)
    return [entry for (entry,) in rows]


def rename_host(db: Database, connection: sqlite3.Connection, old: str, new: str) -> None:
    for state in stored_tables(db):
        if state.host.casefold() == old.casefold():
            renamed = _encode(replace(state, host=new))
            connection.execute("UPDATE tables SET state = ? WHERE id = ?", (renamed, state.key))


def host_of(db: Database, state: TableState) -> bytes | None:
    """The identity that hosts a table, unless it is a lobby of format 1."""
    rows = db.rows("SELECT entry FROM entries WHERE table_id = ? AND step = 0", state.key)
    if not state.identity and (start := _start_of([entry for (entry,) in rows])):
        return start.host
    return state.identity


def _start_of(log: Sequence[bytes]) -> Start | None:
    """Unchecked. None for a lobby, and for a first entry that cannot be read."""
    with suppress(Objection):
        if log and isinstance(start := read_entry(log[0]).action, Start):
            return start
    return None


def pack_table(state: TableState, entries: Sequence[bytes]) -> bytes:
    """A table as a file, for when the database cannot take it."""
    return FILE_HEADER + msgspec.msgpack.encode((_encode(state), entries))


def unpack_table(packed: bytes) -> tuple[TableState, list[bytes]]:
    try:
        stored, entries = _FILE.decode(packed.removeprefix(FILE_HEADER))
        return _decode(stored), entries
    except UNDECODABLE:
        raise OchoError(msg("The table in it is cut short or damaged.")) from None


def restore_table(db: Database, state: TableState, entries: list[bytes]) -> bool:
    """Store a table from a file, unless this machine has since gone as far, or another way."""
    here = stored_log(db, state.key)
    if here[:1] == entries[:1] and here != entries[:-1][: len(here)]:
        return False
    under_way = any(each.key == state.key and each.under_way for each in stored_tables(db))
    if under_way and _began(here) > _began(entries):
        raise OchoError(msg("A later match of that table is kept here: finish or end it first."))
    store_table(db, state, 0, entries)
    return True


def _began(log: Sequence[bytes]) -> int:
    """0 for a lobby, and for a log whose format has no times."""
    start = _start_of(log)
    return start.at if start and start.at else 0


def drop_table(db: Database, table: bytes) -> None:
    with db.transaction() as connection:
        connection.execute("DELETE FROM tables WHERE id = ?", (table,))
