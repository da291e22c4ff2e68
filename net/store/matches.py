"""From a finished log to the history: what it comes to, and whom it counts for."""

import time
from collections.abc import Callable
from contextlib import closing, suppress
from functools import partial
from pathlib import Path

from msgspec.structs import replace

from engine.messages import msg
from net.crypto.keys import short
from net.errors import OchoError
from net.replica.conduct import Unrated
from net.replica.record import read_entries, write_record
from net.replica.replica import Replica
from net.replica.results import Stint
from net.replica.start import match_id
from net.store.backlog import Backlog, Copy, StorageError
from net.store.database import Database
from net.store.history import NoRecord, recent, record_of, remember
from net.store.summary import Finisher, Succession, Summary


def history_id(replica: Replica) -> str:
    return short_id(replica.id)


def short_id(match: bytes) -> str:
    return match[:6].hex()


def remember_match(db: Database, replica: Replica) -> None:
    """Raises `StorageError` if it is not stored at once; it is then tried again."""
    summary, record = summarize(replica, time.time()), write_record(replica.entries)
    _store_or_rescue(db.backlog, summary, record, partial(remember, db, summary, record))


def finished_log(db: Database, match: bytes) -> list[bytes] | None:
    """The log of a match, if it is in the history and can be read."""
    with suppress(OchoError):
        entries = read_entries(record_of(db, short_id(match)))
        if match_id(entries[0]) == match:
            return entries
    return None


def keep_elsewhere(memory: Database, path: Path | None) -> None:
    """Move the matches of a database in memory to the one on disk, or failing that to files."""

    def store(summary: Summary, record: bytes) -> None:
        with closing(Database.open(path)) as db:
            remember(db, summary, record)

    with closing(Backlog(timed=False)) as backlog:
        for summary in reversed(recent(memory)):
            with suppress(StorageError, NoRecord):
                record = record_of(memory, summary.id)
                _store_or_rescue(backlog, summary, record, partial(store, summary, record))


def _store_or_rescue(
    backlog: Backlog, summary: Summary, record: bytes, job: Callable[[], None]
) -> None:
    backlog.write(
        ("match", summary.id), job, Copy(msg("The match {id}", id=summary.id), lambda: record)
    )


def remember_abandoned(db: Database, replica: Replica) -> None:
    """Note a match that its host has ended. Its log proves no result, so no record is kept."""
    summary = summarize(replica, time.time())
    db.backlog.write(("match", summary.id), partial(remember, db, summary, b""))


def summarize(replica: Replica, finished: float) -> Summary:
    """The same on every machine, but for `finished`, and for a fault in one player's envelope."""
    flaw = replica.conduct.flaw if replica.match.over else Unrated.ABANDONED
    seated = {player.identity for player in replica.players}
    gone = {s.player.identity: s for s in replica.past_stints if s.player.identity not in seated}
    return Summary(
        id=history_id(replica),
        game=replica.rules.name,
        finished=finished,
        players=tuple(_finisher(replica, stint, flaw) for stint in replica.stints),
        rounds=replica.match.played,
        audit=replica.verdict,
        sealed=replica.start.sealed,
        rules=replica.rules,
        hosts=successions(replica),
        logged=replica.logged,
        flaw=flaw,
        term=replica.term,
        final=replica.final,
        earlier=tuple((s.seat, _finisher(replica, s, flaw)) for key, s in gone.items() if key),
        club=replica.start.club.id if replica.start.club else None,
    )


def successions(replica: Replica) -> tuple[Succession, ...]:
    stints = (*replica.past_stints, *replica.stints)
    names = {stint.player.identity: stint.player.name for stint in stints}

    def name(key: bytes) -> str:
        return names.get(key) or f"key {short(key)}"

    return tuple(Succession(c.round, name(c.old), name(c.new), c.elected) for c in replica.changes)


def _finisher(replica: Replica, stint: Stint, flaw: Unrated | None) -> Finisher:
    match, identity = replica.match, stint.player.identity
    seated = stint is replica.stints[stint.seat]
    finisher = Finisher(
        name=stint.player.name,
        identity=identity,
        score=match.scores[stint.seat],
        won=match.over and seated and stint.seat in match.leaders,
        side=replica.rules.side(stint.seat),
        forfeit=match.over and (identity in replica.conduct.left or not seated),
        hinted=stint.hints > 0,
    )
    return (
        replace(finisher, unrated=_why_unrated(replica, finisher, flaw)) if identity else finisher
    )


def _why_unrated(replica: Replica, person: Finisher, flaw: Unrated | None) -> Unrated | None:
    """A clean match counts for all. Any other counts only as the loss of someone whom it names."""
    identity, match = person.identity, replica.match
    stints = (*replica.past_stints, *replica.stints)
    missed = min(stint.first_round for stint in stints if stint.player.identity == identity) - 1
    if match.over and 2 * missed >= match.played:
        return Unrated.LATE
    lost = match.over and (person.forfeit or not person.won)
    # A host can name any key that it has put into the roster, so the key must have signed.
    if lost and identity in replica.conduct.named and identity in replica.conduct.signers:
        return None
    return flaw
