"""One machine's records of a club, and the way in for those that it fetches.

A fetched record is checked and stored as `ocho import` does it. Records are stored a batch at a
time, since each store counts the ratings again, so an interruption loses at most one batch.
"""

from net import limits
from net.errors import OchoError
from net.protocol.club import ClubProblem, Listed
from net.store import club_index
from net.store.database import Database
from net.store.records import TwoEndings, checked_match, import_matches
from net.store.summary import Summary

_BATCH = 25
_BATCH_SIZE = limits.MIB


class Collection:
    def __init__(self, db: Database, club: bytes) -> None:
        self.db, self.club = db, club
        self.digests = club_index.digests(db, club)
        """A digest of each bucket of records, as of the last `refresh`."""
        self.stored = 0
        """How many fetched records have been stored."""
        self._batch: list[tuple[Summary, bytes]] = []
        self._batched: set[tuple[str, int]] = set()
        self._usage: club_index.Usage | None = None
        self._problems: list[ClubProblem] = []

    @property
    def batched(self) -> int:
        return len(self._batch)

    def lacks(self, listed: Listed) -> bool:
        waiting = (listed.id, listed.checksum) in self._batched
        return not waiting and club_index.lacks(self.db, self.club, listed)

    def has_room_for(self, listed: Listed) -> bool:
        self._usage = self._usage or club_index.usage(self.db, self.club)
        matches, size = self._usage
        return matches < limits.CLUB_MATCHES and size + listed.size <= limits.CLUB_SIZE

    def add(self, listed: Listed, record: bytes) -> bool:
        """False if the record is not a whole and true one of that match of this club."""
        try:
            summary, _ = checked_match(record)
        except OchoError:
            return False
        if (summary.id, summary.club) != (listed.id, self.club):
            return False
        self._batch.append((summary, record))
        self._batched.add((listed.id, listed.checksum))
        if self._usage:
            self._usage = club_index.Usage(self._usage.matches + 1, self._usage.size + len(record))
        if len(self._batch) >= _BATCH or sum(len(each) for _, each in self._batch) >= _BATCH_SIZE:
            self.store()
        return True

    def store(self) -> None:
        """Raises `StorageError`."""
        batch, self._batch, self._batched = self._batch, [], set()
        while batch:
            try:
                self.stored += sum(import_matches(self.db, batch))
                return
            except TwoEndings as rival:
                self.report(ClubProblem("two-endings", rival.id))
                del batch[max(n for n, (match, _) in enumerate(batch) if match.id == rival.id)]

    def refresh(self) -> None:
        self.store()
        self.digests, self._usage = club_index.digests(self.db, self.club), None

    def report(self, problem: ClubProblem) -> None:
        self._problems.append(problem)

    def take_problems(self) -> list[ClubProblem]:
        problems, self._problems = self._problems, []
        return problems
