"""What a guest writes down: how far it has followed a match, and the match once it is over.

A host that could take a guest back to an earlier step could have it use secrets again that have
been opened since. So a guest refuses any log that does not pass through its bookmark, unless an
election has overruled that: see `tracker`.
"""

import secrets
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from msgspec.structs import replace

from engine.messages import Text, msg
from net.errors import Code, Ended, Refused
from net.lan.address import Address, parse_address
from net.log.entries import Elected
from net.protocol.election import DiskFault
from net.protocol.evening import Evening
from net.protocol.messages import Known, Pledge, Standby, Status
from net.replica.replica import Replica
from net.replica.start import read_entry
from net.store.bookmarks import Bookmark, MatchPlace, disk_fault_in, drop_bookmark, save_bookmark
from net.store.database import Database, StorageError
from net.store.evenings import remember_evening
from net.store.friends import Friends
from net.store.guard import StorageGuard
from net.store.matches import finished_log, remember_abandoned, remember_match
from net.store.tables import drop_table, stored_tables

_GIVEN_UP_KEPT = 100


class RolledBack(Ended):
    def __init__(self) -> None:
        reason = msg(
            "The host's log does not hold what you have already seen: it was changed or lost."
        )
        super().__init__(Code.CHEATING, reason)


class Progress:
    def __init__(self, bookmark: Bookmark, db: Database, warn: Callable[[Text], None]) -> None:
        self.bookmark = bookmark
        self.disk_fault: DiskFault | None = None
        """Why the last write failed, if it did."""
        self.friends = Friends(db, bookmark.identity)
        self._db = db
        self._guard = StorageGuard(
            warn, msg("Play goes on, and Ocho will keep trying to store it.")
        )
        self._saved: Bookmark | None = None
        self._vote_stored: MatchPlace | None = None

    def change(self, **fields: object) -> None:
        self.bookmark = replace(self.bookmark, **fields)

    def begin(self, match: bytes) -> None:
        """Begin to follow a new match, with a salt of its own."""
        if match in self.bookmark.given_up:
            raise RolledBack
        self.change(place=MatchPlace(match, secrets.token_bytes(32), 1, match))

    def give_up_match(self) -> None:
        assert self.bookmark.place
        given_up = (*self.bookmark.given_up, self.bookmark.place.match)[-_GIVEN_UP_KEPT:]
        self.change(place=None, given_up=given_up)

    def check_length(self, log: Known | None) -> None:
        """Raises `RolledBack` if `log`, which is all that the host has, is behind the bookmark.

        The finished log of an earlier term is run before it is judged: see `tracker`.
        """
        place = self.bookmark.place
        if not (log and place) or (log.over and place.known.outranks(log)):
            return
        if log.is_behind(place.known):
            raise RolledBack

    def follow(self, replica: Replica) -> None:
        """Note one more entry."""
        place = self.bookmark.place
        assert place
        self._change_place(
            length=len(replica.entries),
            head=replica.head,
            # A move stays on offer for as long as the table waits at the step that it answers.
            offered=place.offered if replica.step < place.length else None,
            term=replica.term,
            winner=replica.hosts.winner,
            watching=replica.me is None,
            voters=replica.voter_keys,
            checkpoint=replica.checkpoint or place.checkpoint,
        )
        self.finish(replica)

    def start_over(self) -> None:
        """A later election has overruled what was noted of this match."""
        self._change_place(offered=None, over=False, scores_read=False, checkpoint=None)

    def _change_place(self, **fields: object) -> None:
        assert self.bookmark.place
        self.change(place=replace(self.bookmark.place, **fields))

    def note_host(self, host: bytes, address: str, status: Status, past_hosts: set[bytes]) -> None:
        """Remember who hosts the table, and where. A guest's own table is given no address."""
        own = host == self.bookmark.identity
        if self.bookmark.fingerprint == self.bookmark.identity and not own:
            self._forget_own_table()
        # Whoever is away, or has hosted before, may yet host at the place where they last were.
        # A host keeps its own place, to listen at if it has to give way.
        kept = {chair.identity for chair in status.seats} | past_hosts
        kept -= set() if own else {host, self.bookmark.identity}
        places = [each for each in self._places if each.identity in kept]
        standbys = {each.identity: each for each in (*places, *status.standbys)}
        self.change(fingerprint=host, address="" if own else address, host=status.host, held=b"")
        self.change(standbys=tuple(standbys.values()))
        self.release_pledge()

    @property
    def _places(self) -> tuple[Standby, ...]:
        """The standbys, and the host's own address unless that is a name."""
        bookmark = self.bookmark
        others = tuple(each for each in bookmark.standbys if each.identity != bookmark.fingerprint)
        with suppress(Refused, ValueError):
            address = parse_address(bookmark.address)
            return (*others, Standby(bookmark.fingerprint, address.host, address.port))
        return bookmark.standbys

    def _forget_own_table(self) -> None:
        """A lost host has come back as a guest, so there is nothing left for it to resume."""
        mine = self.bookmark.table, self.bookmark.identity
        with self._guard():
            for kept in stored_tables(self._db):
                if (kept.id, kept.identity) == mine:
                    drop_table(self._db, kept.key)

    def redirect(self, heir: Standby) -> None:
        """The host has named its successor."""
        self.change(standbys=self._places)
        self.change(fingerprint=heir.identity, address=str(Address(heir.host, heir.port)))

    # Votes

    @property
    def last_vote(self) -> tuple[int, bytes | None]:
        place = self.bookmark.place
        return (place.voted, place.voted_for) if place else (0, None)

    @property
    def pledge(self) -> Pledge | None:
        place = self.bookmark.place
        if place and place.pledged and place.voted_for and place.voted > place.term:
            return Pledge(place.voted, place.voted_for)
        return None

    def vote(self, term: int, candidate: bytes) -> bool:
        """Whether this vote may be signed: it is the only one in its term, and it is on disk."""
        if term <= self.last_vote[0] and (term, candidate) != self.last_vote:
            return False
        before = self.bookmark
        self._change_place(voted=term, voted_for=candidate, pledged=candidate != before.identity)
        if self._vote_stored != self.bookmark.place and not self.save(durable=True):
            self.bookmark = before  # Nothing was signed, so nothing binds this guest.
            return False
        self._vote_stored = self.bookmark.place
        return True

    def release_pledge(self) -> None:
        if self.bookmark.place and self.bookmark.place.pledged:
            self._change_place(pledged=False)

    # The end of a match

    def finish(self, replica: Replica) -> None:
        """If the match is over, put it into the history of someone who took part in it."""
        if replica.match.over and self.bookmark.place:
            self._change_place(over=True, final=replica.final)
            self.save()
            if self.bookmark.identity in replica.conduct.signers:
                with self._guard():
                    remember_match(self._db, replica)
                with self._guard():
                    self.friends.remember(replica, (self.bookmark.host, self.bookmark.fingerprint))

    def note_abandoned(self, replica: Replica | None) -> None:
        """The host has given its match up. The history of a guest who took part shows that."""
        me = self.bookmark.identity
        if replica and not replica.match.over and me in replica.conduct.signers - {replica.host}:
            with self._guard():
                remember_abandoned(self._db, replica)

    def note_evening(self, evening: Evening) -> None:
        """Keep the evening, for someone who has played in it."""
        if any(row.identity == self.bookmark.identity for row in evening.tally):
            with self._guard():
                remember_evening(self._db, evening)

    def ending_beyond(self, hosts: Known) -> list[bytes] | None:
        """The finished log of the host's match, if the history has one that is ahead of theirs."""
        if log := finished_log(self._db, hosts.match):
            actions = (read_entry(entry).action for entry in log)
            elections = ((each.term, each.host) for each in actions if isinstance(each, Elected))
            term, winner = max(elections, default=(0, b""))
            if hosts.is_behind(Known(hosts.match, len(log), term, winner=winner)):
                return log
        return None

    def put_scores_away(self) -> None:
        """Until this is called, a guest that is restarted is shown the end of its match again."""
        if self.bookmark.place and self.bookmark.place.over:
            self._change_place(scores_read=True)
            self.save()

    @property
    def offered(self) -> bytes | None:
        return self.bookmark.place.offered if self.bookmark.place else None

    def offer(self, entry: bytes | None) -> None:
        """Note this turn's signed move. If it could change, a host could refuse it to see more."""
        self._change_place(offered=entry)

    # The disk

    def save(self, durable: bool = False) -> bool:
        """Returns whether it is stored. `durable` also outlives a power cut."""
        if self.bookmark != self._saved or durable:
            bookmark = self.bookmark
            return self._write(lambda: save_bookmark(self._db, bookmark, durable))
        return self._attempt(self._db.backlog.flush)

    def forget_table(self) -> None:
        self._write(partial(drop_bookmark, self._db, self.bookmark))

    def _write(self, job: Callable[[], None]) -> bool:
        self._saved = self.bookmark
        key = "bookmark", self.bookmark.identity, self.bookmark.table
        return self._attempt(partial(self._db.backlog.write, key, job))

    def _attempt(self, write: Callable[[], None]) -> bool:
        self.disk_fault = None
        with self._guard():
            try:
                write()
            except StorageError as error:
                self.disk_fault = disk_fault_in(error)
                raise
        return self.disk_fault is None
