"""The way in for commands and screens: history and ratings, and records that come and go."""

import math
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from pathlib import Path

import msgspec
from msgspec.structs import replace

from engine.messages import msg
from net import limits
from net.errors import OchoError
from net.log.entries import Action, Close, Deal, Elected, Handover, Sit, Start, Void
from net.log.faults import Objection
from net.log.formats import whole_rules
from net.meter import metered
from net.replica.conduct import Unrated
from net.replica.record import VERIFYING, load_record, read_entries, run_record
from net.replica.start import match_id, read_entry
from net.store.database import Database
from net.store.history import NoSuchMatch, find_match, merge, record_of, summary_of
from net.store.matches import short_id, summarize
from net.store.profiles import Profiles
from net.store.ratings import count_from, forget_unrated
from net.store.summary import Summary
from net.store.tables import FILE_HEADER, TableState, restore_table, unpack_table


class TwoEndings(OchoError):
    def __init__(self, id: str) -> None:
        super().__init__(
            msg(
                "There are two different records of match {id}: compare them with ocho verify."
                " To replace the one here, run ocho delete {id}, and import only the other."
                " Nothing was imported.",
                id=id,
            )
        )
        self.id = id


@contextmanager
def open_history() -> Iterator[Database]:
    """The database, with what earlier releases stored in it brought up to date."""
    with closing(Database.open()) as db:
        sql = "SELECT summary FROM matches JOIN outdated USING (id)"
        if outdated := db.decode(Summary, db.rows(sql)):
            each = metered(outdated, len(outdated), VERIFYING)
            _update(db, [_judged_again(old, record_of(db, old.id)) for old in each])
        yield db


def stored_record(typed: str) -> bytes:
    """The record of a match in the history, by its number or its id."""
    with closing(Database.open()) as db:
        return record_of(db, find_match(db, typed).id)


def is_proven(record: bytes) -> bool:
    """Whether these very bytes are in the history, as a match in which nothing was found amiss."""
    sql = """SELECT summary FROM matches JOIN records USING (id)
        WHERE id = ? AND record = ? AND id NOT IN (SELECT id FROM outdated)"""
    with suppress(OchoError), closing(Database.open()) as db:
        rows = db.rows(sql, short_id(match_id(read_entries(record)[0])), record)
        return any(match.audit == "ok" and not match.flaw for match in db.decode(Summary, rows))
    return False


def read_file(name: str) -> bytes:
    """A record from a file or, for `-`, from standard input."""
    if name != "-":
        return load_record(Path(name))
    if len(record := sys.stdin.buffer.read(limits.RECORD + 1)) > limits.RECORD:
        raise OchoError(msg("A record is at most {most} MiB.", most=limits.RECORD // limits.MIB))
    return record


def open_record(source: str) -> bytes:
    """The record that a person means by a number, an id or a file."""
    name = source.replace(" ", "").lstrip("#")
    if name.isalnum() and len(name) < 100 and not Path(source).is_file():
        with closing(Database.open()) as db, suppress(NoSuchMatch):
            return record_of(db, find_match(db, source).id)
        raise OchoError(
            msg(
                'No match has the number or id "{source}", and no file has that name.'
                ' Run "ocho history" to list the matches.',
                source=source,
            )
        )
    return read_file(source)


def own_seat(identities: Sequence[bytes | None], name: str) -> int | None:
    """The seat of the profile with this name, or else of any profile on this machine."""
    profiles = sorted(Profiles().all().items(), key=lambda p: p[0].casefold() != name.casefold())
    mine = (file.identity.public for _, file in profiles)
    return next((identities.index(each) for each in mine if each in identities), None)


def import_files(names: Sequence[str]) -> list[tuple[Summary | TableState, bool]]:
    """What each file holds, and whether it is new here. If one is refused, none is taken."""
    matches: list[tuple[Summary, bytes]] = []
    tables = []
    for name in metered(names, len(names), VERIFYING):
        contents = read_file(name)
        try:
            if b'"ocho profile"' in contents[:40]:
                raise OchoError(msg("This is a profile. Add it with: ocho profile import FILE"))
            if contents.startswith(FILE_HEADER):
                tables.append(unpack_table(contents))
            else:
                matches.append(checked_match(contents))
        except OchoError as error:
            raise OchoError(
                msg("Nothing was imported. {file}: {error}", file=name, error=error.message)
            ) from None
    with open_history() as db:
        new = import_matches(db, matches)
        restored = [(state, restore_table(db, state, log)) for state, log in tables]
        return [*zip((summary for summary, _ in matches), new, strict=True), *restored]


def checked_match(record: bytes) -> tuple[Summary, bytes]:
    """Run a record from elsewhere. An audit that is not ok makes it unclean, and no less true."""
    replica, now = run_record(record), time.time()
    return summarize(replica, min(replica.logged or now, now)), record


def import_matches(db: Database, matches: Sequence[tuple[Summary, bytes]]) -> list[bool]:
    """Keep checked matches, and say which were new. If one is refused, none is taken."""
    _refuse_rivals(db, matches)
    return merge(db, matches)


def _refuse_rivals(db: Database, matches: Sequence[tuple[Summary, bytes]]) -> None:
    """Anyone who could elect a host, or play for the others, can sign another ending."""
    seen: dict[str, list[bytes]] = {}
    for summary, record in matches:
        if summary.id not in seen and (here := summary_of(db, summary.id)) and not here.abandoned:
            seen[summary.id] = read_entries(record_of(db, summary.id))
        entries = read_entries(record)
        other = seen.setdefault(summary.id, entries)
        # One may lack the last secrets, and is then the beginning of the other.
        if any(ours != theirs for ours, theirs in zip(entries, other, strict=False)):
            raise TwoEndings(summary.id)
        seen[summary.id] = max(entries, other, key=len)


def _judged_again(old: Summary, record: bytes) -> Summary:
    """An earlier release's summary, by today's rule. One that cannot be run stays as it was."""
    with suppress(OchoError, Objection):
        bodies = list(map(read_entry, read_entries(record)))
        start, end = bodies[0].action, bodies[-1].action
        if not isinstance(start, Start):
            return old
        logged = end.at / 1000 if isinstance(end, Close) and end.at else None
        old = replace(old, rules=whole_rules(start.rules), logged=logged)
        people = tuple(seat for seat, player in enumerate(start.players) if player.identity)
        # Running a record can take seconds, so it is not done where nothing can be amiss.
        if old.audit == "ok" and all(_is_routine(body.action, people) for body in bodies):
            return replace(old, players=tuple(replace(each, unrated=None) for each in old.players))
        replica = run_record(record)
        if old.audit == "failed":  # Perhaps on a card that only this machine's player was shown.
            replica.conduct.note(Unrated.AUDIT, ())
        new = summarize(replica, old.finished)
        names = zip(new.players, old.players, strict=True)
        players = tuple(replace(player, name=was.name) for player, was in names)
        return replace(new, id=old.id, players=players, audit=old.audit)
    if old.audit == "failed":
        players = tuple(replace(each, unrated=Unrated.AUDIT) for each in old.players)
        return replace(old, players=players, flaw=Unrated.AUDIT)
    return old


def _is_routine(action: Action, people: tuple[int, ...]) -> bool:
    if isinstance(action, Deal):
        return action.people == people
    return not isinstance(action, Sit | Void | Elected | Handover)


def _update(db: Database, matches: Sequence[Summary]) -> None:
    with db.transaction() as connection:
        connection.executemany(
            """UPDATE matches SET summary = ?, rated_at = ?
            WHERE id = ? AND id IN (SELECT id FROM outdated)""",
            [(msgspec.msgpack.encode(match), match.rated_at, match.id) for match in matches],
        )
        connection.execute("DELETE FROM outdated")
        count_from(db, connection, -math.inf)
        forget_unrated(connection)
