"""The way in for commands and screens: history and ratings, and records that come and go."""

import sys
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from pathlib import Path

import msgspec
from msgspec.structs import replace

from net import limits
from net.errors import OchoError
from net.log.entries import Play, Sit, Start
from net.log.faults import Objection
from net.log.formats import whole_rules
from net.replica.record import load_record, read_entries, run_record, verify_record
from net.replica.start import read_entry
from net.store.database import Database
from net.store.history import NoSuchMatch, find_match, merge, record_of, summary_of
from net.store.matches import summarize
from net.store.profiles import Profiles
from net.store.ratings import count_afresh
from net.store.summary import Summary
from net.store.tables import FILE_HEADER, TableState, restore_table, unpack_table


@contextmanager
def open_club() -> Iterator[Database]:
    """The database, with what the first release stored in it brought up to date."""
    with closing(Database.open()) as db:
        sql = "SELECT summary FROM matches JOIN outdated USING (id)"
        if outdated := db.decode(Summary, db.rows(sql)):
            _update(db, [_completed(old, record_of(db, old.id)) for old in outdated])
        yield db


def stored_record(typed: str) -> bytes:
    """The record of a match in the history, by its number or its id."""
    with closing(Database.open()) as db:
        return record_of(db, find_match(db, typed).id)


def read_file(name: str) -> bytes:
    """A record from a file or, for `-`, from standard input."""
    if name != "-":
        return load_record(Path(name))
    if len(record := sys.stdin.buffer.read(limits.RECORD + 1)) > limits.RECORD:
        raise OchoError(f"A record is at most {limits.RECORD // limits.MIB} MiB.")
    return record


def open_record(source: str) -> bytes:
    """The record that a person means by a number, an id or a file."""
    name = source.replace(" ", "").lstrip("#")
    if name.isalnum() and len(name) < 100 and not Path(source).is_file():
        with closing(Database.open()) as db, suppress(NoSuchMatch):
            return record_of(db, find_match(db, source).id)
        raise OchoError(
            f'No match has the number or id "{source}", and no file has that name.'
            ' Run "ocho history" to list the matches.'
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
    for name in names:
        contents = read_file(name)
        try:
            if b'"ocho profile"' in contents[:40]:
                raise OchoError("This is a profile. Add it with: ocho profile import FILE")
            if contents.startswith(FILE_HEADER):
                tables.append(unpack_table(contents))
            else:
                replica, now = verify_record(contents), time.time()
                matches.append((summarize(replica, min(replica.finished or now, now)), contents))
        except OchoError as trouble:
            raise OchoError(f"Nothing was imported. {name}: {trouble}") from None
    with open_club() as db:
        _refuse_rivals(db, matches)
        restored = [(state, restore_table(db, state, log)) for state, log in tables]
        return [
            *zip((summary for summary, _ in matches), merge(db, matches), strict=True),
            *restored,
        ]


def _refuse_rivals(db: Database, matches: Sequence[tuple[Summary, bytes]]) -> None:
    """A host that plays for the others can sign two endings to one match."""
    seen: dict[str, tuple[Summary, bytes]] = {}
    for summary, record in matches:
        if summary.id not in seen:
            here = summary_of(db, summary.id)
            seen[summary.id] = (here, record_of(db, summary.id)) if here else (summary, record)
        other, its_record = seen[summary.id]
        # One may lack the last secrets, and a higher term rightly replaces a lower.
        pairs = zip(read_entries(record), read_entries(its_record), strict=False)
        if other.term == summary.term and any(ours != theirs for ours, theirs in pairs):
            raise OchoError(
                f"There are two different records of match {summary.id}: compare them with ocho"
                " verify, and delete the one here if it is wrong. Nothing was imported."
            )


def _completed(old: Summary, record: bytes) -> Summary:
    """Running a record can take seconds, so only one that may count differently now is run."""
    with suppress(OchoError, Objection):
        acts = list(map(read_entry, read_entries(record)))
        start = acts[0].action
        if not isinstance(start, Start):
            return old
        moves = Counter((act.seat, act.by_host) for act in acts if isinstance(act.action, Play))
        people = (seat for seat, player in enumerate(start.players) if player.identity)
        if (
            old.audit == "unverified"
            or any(isinstance(act.action, Sit) for act in acts)
            or any(moves[seat, True] >= moves[seat, False] for seat in people)
        ):
            judged = summarize(run_record(record), old.finished).players
            players = zip(old.players, judged, strict=True)
            old = replace(old, players=tuple(replace(new, name=was.name) for was, new in players))
        return replace(old, rules=whole_rules(start.rules))
    return old


def _update(db: Database, matches: Sequence[Summary]) -> None:
    with db.transaction() as connection:
        connection.executemany(
            "UPDATE matches SET summary = ? WHERE id = ? AND id IN (SELECT id FROM outdated)",
            [(msgspec.msgpack.encode(match), match.id) for match in matches],
        )
        connection.execute("DELETE FROM outdated")
        if any(player.unrated or player.no_gain for match in matches for player in match.players):
            count_afresh(db, connection)
