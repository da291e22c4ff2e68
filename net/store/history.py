"""Every match that was finished on this machine, or imported to it.

A match is kept as a short summary, which is all that a list reads, and its record. Matches are
numbered as they are listed: the latest is 1.

A finished match never changes: the ending that came first stays.
"""

import re
import sqlite3
from collections.abc import Sequence
from itertools import compress

import msgspec

from engine.messages import msg
from net.errors import OchoError
from net.replica.record import read_entries
from net.store.database import Database
from net.store.ratings import count_afresh, count_matches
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
    merge(db, [(summary, record)])


def merge(db: Database, matches: Sequence[tuple[Summary, bytes]]) -> list[bool]:
    """Keep matches, each counted in its place in time. Says which were new."""
    with db.transaction() as connection:
        sql = "SELECT rated_at, id FROM matches ORDER BY rated_at DESC, id DESC LIMIT 1"
        latest = next(iter(db.rows(sql)), ())
        new, afresh = [], False
        for summary, record in matches:
            if _completes(db, summary, record):
                connection.execute("DELETE FROM matches WHERE id = ?", (summary.id,))
                afresh = True
            new.append(_insert(connection, summary, record))
        added = sorted((s for s, _ in compress(matches, new)), key=_place_in_time)
        if afresh or (added and _place_in_time(added[0]) < latest):
            count_afresh(db, connection)
        else:
            count_matches(db, connection, added)
    return new


def delete(db: Database, match: Summary) -> None:
    with db.transaction() as connection:
        connection.execute("DELETE FROM matches WHERE id = ?", (match.id,))
        # A name that came from this match gives way to the one before.
        connection.execute("UPDATE people SET named = 0 WHERE named = ?", (match.finished,))
        count_afresh(db, connection)


def recent(db: Database, limit: int | None = None, offset: int = 0) -> list[Summary]:
    """Summaries of past matches, newest first."""
    most = _MOST_ROWS if limit is None else min(limit, _MOST_ROWS)
    sql = f"SELECT summary FROM matches {_LATEST_FIRST} LIMIT ? OFFSET ?"
    return db.decode(Summary, db.rows(sql, most, offset))


def matches_of(db: Database, identity: bytes) -> dict[int, Summary]:
    """One person's matches by their numbers, newest first."""
    rows = db.rows(
        f"""SELECT summary, number FROM (
            SELECT summary, row_number() OVER ({_LATEST_FIRST}) AS number FROM matches
        ) WHERE instr(summary, ?) ORDER BY number""",
        identity,
    )
    return {
        number: match
        for (_, number), match in zip(rows, db.decode(Summary, rows), strict=True)
        if any(person.identity == identity for _, person in match.people())
    }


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


def _place_in_time(match: Summary) -> tuple[float, str]:
    return match.rated_at, match.id


def _completes(db: Database, summary: Summary, record: bytes) -> bool:
    """Whether this is more of a match that is here: its end, or the secrets that end its log."""
    here = summary_of(db, summary.id)
    if here is None or summary.abandoned:
        return False
    if here.abandoned:
        return True
    if here.audit == "ok" or (stored := record_of(db, here.id)) == record:
        return False
    old, new = read_entries(stored), read_entries(record)
    return new[: len(old)] == old


def _insert(connection: sqlite3.Connection, summary: Summary, record: bytes) -> bool:
    added = connection.execute(
        "INSERT INTO matches VALUES (?, ?, ?, ?) ON CONFLICT DO NOTHING",
        (summary.id, summary.finished, msgspec.msgpack.encode(summary), summary.rated_at),
    ).rowcount
    if added:
        connection.execute("INSERT INTO records VALUES (?, ?)", (summary.id, record))
    return bool(added)
