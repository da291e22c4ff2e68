"""Which of a club's records this machine holds or has deleted, in a form that is quick to compare.

Each record has a checksum, and falls into one of 256 buckets by its id. A bucket's digest is the
exclusive or of its checksums, and is kept up to date as records come. Two members therefore learn
from 2 KiB that they hold the same records, however many those are.

A deleted match stays in the index, so it is neither fetched again nor seen as a difference.
"""

import sqlite3
from typing import NamedTuple

from net import limits
from net.crypto.keys import digest
from net.protocol.club import BUCKETS, Listed
from net.store.database import Database
from net.store.summary import Summary


class Usage(NamedTuple):
    matches: int
    size: int


def checksum(record: bytes) -> int:
    """63 bits, which SQLite can hold."""
    return int.from_bytes(digest("club record", record)[:8]) >> 1


def note_record(connection: sqlite3.Connection, match: Summary, record: bytes) -> None:
    """Inside the transaction that stores the record. It replaces any other of the same match."""
    if match.club is None or match.abandoned:
        return
    key, new = (match.club, match.id), checksum(record)
    sql = "SELECT checksum FROM club_records WHERE (club, id) = (?, ?)"
    [old] = connection.execute(sql, key).fetchone() or [0]
    row = *key, new, match.rated_at, len(record)
    connection.execute("REPLACE INTO club_records VALUES (?, ?, ?, ?, ?, FALSE)", row)
    connection.execute(
        """INSERT INTO club_digests VALUES (?, ?, ?) ON CONFLICT (club, bucket)
        DO UPDATE SET digest = (digest | excluded.digest) & ~(digest & excluded.digest)""",
        (match.club, int(match.id[:2], 16), old ^ new),
    )


def note_deleted(connection: sqlite3.Connection, match: Summary) -> None:
    sql = "UPDATE club_records SET deleted = TRUE WHERE (club, id) = (?, ?)"
    connection.execute(sql, (match.club, match.id))


def digests(db: Database, club: bytes) -> tuple[int, ...]:
    stored = dict(db.rows("SELECT bucket, digest FROM club_digests WHERE club = ?", club))
    return tuple(stored.get(bucket, 0) for bucket in range(BUCKETS))


def listing(db: Database, club: bytes, bucket: int) -> tuple[Listed, ...]:
    rows = db.rows(
        """SELECT id, checksum, rated_at, size FROM club_records
        WHERE club = ? AND id BETWEEN ? AND ? AND NOT deleted LIMIT ?""",
        club,
        f"{bucket:02x}",
        f"{bucket:02x}g",
        limits.CLUB_LISTING,
    )
    return tuple(Listed(*row) for row in rows)


def lacks(db: Database, club: bytes, listed: Listed) -> bool:
    """Whether a record is not here, and its match was not deleted here."""
    sql = "SELECT 1 FROM club_records WHERE (club, id) = (?, ?) AND (deleted OR checksum = ?)"
    return not db.rows(sql, club, listed.id, listed.checksum)


def part_of_record(db: Database, club: bytes, id: str, offset: int) -> bytes:
    """Empty unless the match is that club's. This is the only way by which a record is shared."""
    rows = db.rows(
        """SELECT substr(CAST(record AS BLOB), ?, ?) FROM club_records JOIN records USING (id)
        WHERE (club, id) = (?, ?) AND NOT deleted""",
        offset + 1,
        limits.LOG_PIECE,
        club,
        id,
    )
    return rows[0][0] if rows else b""


def usage(db: Database, club: bytes) -> Usage:
    sql = "SELECT count(*), coalesce(sum(size), 0) FROM club_records WHERE club = ? AND NOT deleted"
    return Usage(*db.rows(sql, club)[0])
