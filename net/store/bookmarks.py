"""What a guest remembers of a table, so that it can come back, and not be fooled when it does."""

import sqlite3
import time

import msgspec
from msgspec import field

from engine.messages import msg
from net.protocol.election import DiskFault
from net.protocol.messages import Known, Standby
from net.store.database import Database, StorageError, Warn
from net.store.sqlite import code_of

KEPT_FOR = 30 * 86_400
_DISK_FAULTS: dict[int, DiskFault] = {sqlite3.SQLITE_FULL: "full", sqlite3.SQLITE_BUSY: "locked"}


class MatchPlace(msgspec.Struct, frozen=True):
    """How far a guest has followed a match. It refuses any log that does not pass through here."""

    match: bytes = field(name="match")
    salt: bytes = field(name="salt")
    length: int = field(name="length")
    head: bytes = field(name="head")
    over: bool = field(name="over", default=False)
    final: bool = field(name="final", default=False)
    """It is over, and no election can overrule that."""
    offered: bytes | None = field(name="offered", default=None)
    """A move that was signed and is not yet in the log. No other is made in its place."""
    scores_read: bool = field(name="scores_read", default=False)
    watching: bool = field(name="watching", default=False)
    """This guest has no seat in the match."""
    term: int = field(name="term", default=0)
    winner: bytes = field(name="winner", default=b"")
    """Of the election of that term."""
    voted: int = field(name="voted", default=0)
    """The last term in which this guest voted. It votes once in each."""
    voted_for: bytes | None = field(name="voted_for", default=None)
    pledged: bool = field(name="pledged", default=False)
    voters: tuple[bytes, ...] = field(name="voters", default=())
    """Who can elect a host whose log this guest must then accept in place of its own."""
    checkpoint: bytes | None = field(name="checkpoint", default=None)
    """How far the log has been checked, so that rejoining need not prove it all again."""

    @property
    def known(self) -> Known:
        return Known(self.match, self.length, self.term, self.over, self.winner)


class Bookmark(msgspec.Struct, frozen=True):
    identity: bytes = field(name="identity")
    name: str = field(name="name")
    table: bytes = field(name="table")
    fingerprint: bytes = field(name="fingerprint")
    address: str = field(name="address")
    host: str = field(name="host", default="")
    place: MatchPlace | None = field(name="place", default=None)
    given_up: tuple[bytes, ...] = field(name="given_up", default=())
    """Matches that the host broke off. If one comes back, it has been rolled back."""
    told_of: bytes | None = field(name="told_of", default=None)
    """Another key that has answered at this address, and that the player was warned of."""
    standbys: tuple[Standby, ...] = field(name="standbys", default=())
    first_address: str = field(name="first_address", default="")
    """Where the player last typed that the table was, which it may since have left."""
    held: bytes = field(name="held", default=b"")
    """The log and the status, kept while the host is lost."""

    @property
    def unfinished(self) -> bool:
        return self.place is not None and not self.place.over


def save_bookmark(db: Database, bookmark: Bookmark, durable: bool = False) -> None:
    with db.transaction(durable=durable) as connection:
        connection.execute(
            "REPLACE INTO bookmarks VALUES (?, ?, ?, ?)",
            (bookmark.identity, bookmark.table, time.time(), msgspec.msgpack.encode(bookmark)),
        )


def disk_fault_in(error: StorageError) -> DiskFault:
    """As much of a failure as other players are told: the error itself names a private path."""
    cause = error.__cause__
    return _DISK_FAULTS.get(code_of(cause) if isinstance(cause, sqlite3.Error) else 0, "failing")


def drop_bookmark(db: Database, bookmark: Bookmark) -> None:
    """Forget a table, and with it any that have not been seen for a long time."""
    with db.transaction(durable=False) as connection:
        connection.execute(
            "DELETE FROM bookmarks WHERE (identity = ? AND table_id = ?) OR touched < ?",
            (bookmark.identity, bookmark.table, time.time() - KEPT_FOR),
        )


def bookmarks(db: Database, warn: Warn | None = None) -> list[Bookmark]:
    """The latest first."""
    sql = "SELECT lower(substr(hex(table_id), 1, 8)), state FROM bookmarks ORDER BY touched DESC"
    decode = msgspec.msgpack.Decoder(Bookmark).decode
    return db.each(sql, decode, lambda id: msg("Your place at table {id}", id=id), warn)
