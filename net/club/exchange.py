"""The exchange of records between two members who have proved themselves. Both sides are alike.

Each says what it holds. The other asks for a listing of each bucket that differs, and then for the
records that it lacks, oldest first. It asks for one thing at a time, so the game's own messages
never wait behind more than one part of a record.
"""

from net import limits
from net.club.collection import Collection
from net.protocol.club import (
    AskListing,
    AskRecord,
    BucketListing,
    CaughtUp,
    ClubProblem,
    ExchangeMessage,
    Holdings,
    Listed,
    RecordPart,
)
from net.store import club_index


class Exchange:
    def __init__(self, collection: Collection) -> None:
        self.sent = 0
        """How many bytes of records have been sent."""
        self._ours = collection
        self._announced: tuple[int, ...] | None = None
        self._unanswered = False
        """The other side has yet to say that it has caught up with what was announced."""
        self._heard = False
        self._asked: AskListing | AskRecord | None = None
        self._buckets: list[int] = []
        self._wanted: list[Listed] = []
        """Once the buckets are listed, the last of these is being fetched."""
        self._record = bytearray()
        self._tried: set[tuple[str, int]] = set()
        self._refused = 0

    @property
    def fetching(self) -> bool:
        return self._asked is not None or not self._heard

    @property
    def settled(self) -> bool:
        return not (self.fetching or self._unanswered) and self._announced == self._ours.digests

    @property
    def remaining(self) -> int:
        """How many records are still to be fetched, once that is known."""
        return len(self._wanted) if isinstance(self._asked, AskRecord) else 0

    def announce(self) -> list[ExchangeMessage]:
        if self._unanswered or self._announced == self._ours.digests:
            return []
        self._announced, self._unanswered = self._ours.digests, True
        return [Holdings(self._announced)]

    def receive(self, message: ExchangeMessage) -> list[ExchangeMessage]:
        """A message that comes out of turn is ignored. Raises `StorageError`."""
        ours = self._ours
        match message, self._asked:
            case AskListing(bucket), _:
                return [BucketListing(club_index.listing(ours.db, ours.club, bucket))]
            case AskRecord(id, offset), _:
                part = club_index.part_of_record(ours.db, ours.club, id, offset)
                self.sent += len(part)
                return [RecordPart(part)]
            case CaughtUp(), _:
                self._unanswered = False
                return []
            case Holdings(theirs), None:
                self._heard = True
                self._buckets = [n for n, each in enumerate(theirs) if each != ours.digests[n]]
            case BucketListing(records), AskListing():
                self._want(records)
            case RecordPart(part), AskRecord():
                self._take(part)
            case _:
                return []
        self._asked = self._next_question()
        if self._asked is None:
            ours.refresh()
        return [self._asked or CaughtUp()]

    def _want(self, records: tuple[Listed, ...]) -> None:
        untried = (each for each in records if (each.id, each.checksum) not in self._tried)
        self._wanted += filter(self._ours.lacks, untried)
        if len(self._wanted) > limits.CLUB_MATCHES:
            self._give_up(ClubProblem("club-full"))
        elif not self._buckets:
            self._wanted.sort(key=lambda each: -each.rated_at)

    def _take(self, part: bytes) -> None:
        self._record += part
        if part and len(self._record) < self._wanted[-1].size:
            return
        listed, record = self._wanted.pop(), bytes(self._record)
        self._record.clear()
        self._tried.add((listed.id, listed.checksum))
        # An empty answer is honest if the match was deleted since it was listed.
        if record and self._ours.lacks(listed) and not self._ours.add(listed, record):
            self._refuse(ClubProblem("bad-record", listed.id))

    def _next_question(self) -> AskListing | AskRecord | None:
        if self._refused >= limits.CLUB_REFUSED or len(self._tried) >= limits.CLUB_MATCHES:
            self._buckets, self._wanted = [], []
        if self._buckets:
            return AskListing(self._buckets.pop())
        while self._wanted and self._refused < limits.CLUB_REFUSED:
            listed = self._wanted[-1]
            if self._record:
                return AskRecord(listed.id, len(self._record))
            if not self._ours.lacks(listed):  # Another member has sent it meanwhile.
                self._wanted.pop()
            elif listed.size > limits.RECORD:
                self._tried.add((listed.id, self._wanted.pop().checksum))
                self._refuse(ClubProblem("too-large", listed.id))
            elif not self._ours.has_room_for(listed):
                self._give_up(ClubProblem("club-full"))
            else:
                return AskRecord(listed.id, 0)
        return None

    def _refuse(self, problem: ClubProblem) -> None:
        self._refused += 1
        self._ours.report(problem)

    def _give_up(self, problem: ClubProblem) -> None:
        """Nothing more is fetched on this link."""
        self._refused = limits.CLUB_REFUSED
        self._ours.report(problem)
