"""Every match that was finished on this machine, or imported to it.

A match is kept as a short summary, which is all that a list reads, and its record. Matches are
numbered as they are listed: the latest is 1.

The ending that came first stays, unless it was not final and its table has given way to another.
"""

import re
import sqlite3
from collections.abc import Sequence
from itertools import compress

import msgspec

from engine.messages import msg
from net.errors import OchoError
from net.replica.record import read_entries
from net.store.club_index import note_deleted, note_record
from net.store.database import Database
from net.store.ratings import count_from, forget_unrated, name_person
from net.store.summary import Summary
from net.text import plain

_LATEST_FIRST = "ORDER BY finished DESC, rowid DESC"
_MOST_ROWS = 2**63 - 1
_NUMBER = re.compile(r"(?:match ?)?#?([1-9][0-9]{0,5})")


class NoSuchMatch(OchoError):
    def __init__(self, typed: str) -> None:
        super().__init__(
            msg(
                'No match has the number or id "{typed}". Run "ocho history" to list them.',
                typed=typed[:40],
            )
        )


class NoRecord(OchoError):
    def __init__(self, id: str) -> None:
        super().__init__(
            msg("Match {id} was abandoned before its end, so it has no record.", id=id)
        )


def remember(db: Database, summary: Summary, record: bytes) -> None:
    """Keep a match and count it, once, however many processes here played in it."""
    here = summary_of(db, summary.id)
    if here and not here.final and here.term < summary.term and not summary.abandoned:
        delete_match(db, here)  # The table that made it has given way.
    merge(db, [(summary, record)])


def merge(db: Database, matches: Sequence[tuple[Summary, bytes]]) -> list[bool]:
    """Keep matches, each counted in its place in time. Says which were new."""
    with db.transaction() as connection:
        new, changed = [], []
        for summary, record in matches:
            if (here := summary_of(db, summary.id)) and _completes(db, here, summary, record):
                connection.execute("DELETE FROM matches WHERE id = ?", (here.id,))
                changed.append(here)
            new.append(_insert(connection, summary, record))
        changed += (summary for summary, _ in compress(matches, new))
        if changed:
            count_from(db, connection, min(match.rated_at for match in changed))
    return new


def delete_match(db: Database, match: Summary) -> None:
    with db.transaction() as connection:
        connection.execute("DELETE FROM matches WHERE id = ?", (match.id,))
        note_deleted(connection, match)
        count_from(db, connection, match.rated_at)
        forget_unrated(connection)
        for (identity,) in db.rows("SELECT identity FROM people WHERE named = ?", match.finished):
            _restore_name(db, connection, identity)


def _restore_name(db: Database, connection: sqlite3.Connection, identity: bytes) -> None:
    """A name that came from a deleted match gives way to the one before."""
    connection.execute("UPDATE people SET named = 0 WHERE identity = ?", (identity,))
    sql = f"SELECT summary FROM matches WHERE instr(summary, ?) {_LATEST_FIRST} LIMIT 1"
    for match in db.decode(Summary, db.rows(sql, identity)):
        for _, person in match.people():
            if person.identity == identity:
                name_person(connection, identity, person.name, match.finished)


def recent(db: Database, limit: int | None = None, offset: int = 0) -> list[Summary]:
    """Summaries of past matches, newest first."""
    most = _MOST_ROWS if limit is None else min(limit, _MOST_ROWS)
    sql = f"SELECT summary FROM matches {_LATEST_FIRST} LIMIT ? OFFSET ?"
    return db.decode(Summary, db.rows(sql, most, offset))


def numbered(
    db: Database, club: bytes | None = None, limit: int | None = None, offset: int = 0
) -> dict[int, Summary]:
    """All matches or one club's, by their numbers in the whole history, newest first."""
    if club is None:
        return dict(enumerate(recent(db, limit, offset), offset + 1))
    return dict(list(_numbered_where(db, "club = ?", club).items())[offset:][:limit])


def matches_of(db: Database, identity: bytes) -> dict[int, Summary]:
    """One person's matches by their numbers, newest first."""
    return {
        number: match
        for number, match in _numbered_where(db, "instr(summary, ?)", identity).items()
        if any(person.identity == identity for _, person in match.people())
    }


def _numbered_where(db: Database, condition: str, value: bytes) -> dict[int, Summary]:
    rows = db.rows(
        f"""SELECT summary, number FROM (
            SELECT summary, club, row_number() OVER ({_LATEST_FIRST}) AS number FROM matches
        ) WHERE {condition} ORDER BY number""",
        value,
    )
    return dict(zip((number for _, number in rows), db.decode(Summary, rows), strict=True))


def find_match(db: Database, typed: str, guess: bool = True) -> Summary:
    """A match by its number, its id, or enough of the start of its id.

    With `guess`, a number that no match has is tried as the start of an id.
    """
    start = plain(typed).lower()
    if number := _NUMBER.fullmatch(start):
        if found := recent(db, 1, int(number[1]) - 1):
            return found[0]
        if not guess:
            raise NoSuchMatch(start)
    sql = "SELECT summary FROM matches WHERE substr(id, 1, ?) = ? LIMIT 2"
    found = db.decode(Summary, db.rows(sql, len(start), start))
    if not start or not found:
        raise NoSuchMatch(start)
    if len(found) > 1:
        raise OchoError(
            msg(
                'Several matches have an id that starts with "{start}". Type more of it.',
                start=start,
            )
        )
    return found[0]


def summary_of(db: Database, id: str) -> Summary | None:
    rows = db.rows("SELECT summary FROM matches WHERE id = ?", id)
    return next(iter(db.decode(Summary, rows)), None)


def record_of(db: Database, id: str) -> bytes:
    """The record of the match with this whole id."""
    if not (rows := db.rows("SELECT CAST(record AS BLOB) FROM records WHERE id = ?", id)):
        raise NoSuchMatch(id)
    if not rows[0][0]:
        raise NoRecord(id)
    return bytes(rows[0][0])


def _completes(db: Database, here: Summary, summary: Summary, record: bytes) -> bool:
    """Whether this is more of a match that is here: its end, or the secrets that end its log."""
    if summary.abandoned:
        return False
    if here.abandoned:
        return True
    if here.audit == "ok" or (stored := record_of(db, here.id)) == record:
        return False
    old, new = read_entries(stored), read_entries(record)
    return new[: len(old)] == old


def _insert(connection: sqlite3.Connection, summary: Summary, record: bytes) -> bool:
    added = connection.execute(
        "INSERT INTO matches VALUES (?, ?, ?, ?, ?) ON CONFLICT DO NOTHING",
        (
            summary.id,
            summary.finished,
            msgspec.msgpack.encode(summary),
            summary.rated_at,
            summary.club,
        ),
    ).rowcount
    if added:
        connection.execute("INSERT INTO records VALUES (?, ?)", (summary.id, record))
        note_record(connection, summary, record)
    return bool(added)
