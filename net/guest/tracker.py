"""Which log a guest believes: the one it has, made longer, unless a later election overrules it.

A log that does not continue the guest's own is run on trial, with no effect on anything, until it
reaches the place in the bookmark or an election that the guest must accept. A restarted guest has
only its bookmark, so its whole log begins on trial. Once a match's end is final, no other log of it
is believed.
"""

from collections.abc import Hashable, Iterator, Sequence

from msgspec.structs import replace

from engine.messages import msg
from net.crypto.keys import Identity
from net.errors import ProtocolError
from net.guest.follower import Follower
from net.guest.progress import Progress, RolledBack
from net.log.keyring import Keyring
from net.protocol.messages import Entries, Known
from net.replica.replica import Replica
from net.replica.start import match_id
from net.store.bookmarks import MatchPlace


def _finished_first(replica: Replica, place: MatchPlace) -> bool:
    """Whether the side that lost an election has finished the match, and has not given way.

    A guest meets that side only when its own host is lost too. It takes the ending if that is not
    clean, since then whoever made it gains nothing.
    """
    theirs = Known(replica.id, 0, replica.term, winner=replica.hosts.winner)
    unclean_end = replica.match.over and replica.conduct.flaw is not None
    return unclean_end and not place.over and place.known.outranks(theirs)


class Tracker:
    def __init__(self, identity: Identity, progress: Progress) -> None:
        self.follower: Follower | None = None
        self.overruled = False
        """Entries were dropped for a higher term, and the player has yet to be told."""
        self._identity = identity
        self._progress = progress
        self._trials: dict[Hashable, Follower] = {}
        """The logs on trial, by who is sending each: None for the host."""

    @property
    def replica(self) -> Replica | None:
        return self.follower.replica if self.follower else None

    @property
    def unfinished(self) -> Replica | None:
        """The replica, while its match is under way."""
        return self.replica if self.replica and not self.replica.match.over else None

    @property
    def known(self) -> Known | None:
        """How much of which log this guest has, to tell others."""
        place = self._progress.bookmark.place
        if place is None or (place.scores_read and not self.follower):
            return None
        return place.known if self.follower else replace(place.known, length=0)

    def conclude(self, sender: Hashable) -> None:
        """The sender has sent all of a log. What was only skimmed of it must now be run."""
        if log := self._trials.get(sender):
            log.note_attendance(())
            self._judge(sender)

    def forget(self, sender: Hashable) -> bool:
        """The sender has no more. Returns whether it had left a log on trial."""
        return self._trials.pop(sender, None) is not None

    def take(self, piece: Entries, sender: Hashable, live: bool = False) -> Iterator[int]:
        """Run a piece of the bookmark's match. Yields each step that changes what is shown."""
        log = self._trials.get(sender) or self.follower
        if log is None or log.replica.id != piece.match:
            if piece.first or not piece.entries or match_id(piece.entries[0]) != piece.match:
                raise ProtocolError(msg("A log came without its beginning."))
            self.follower = None
            log = self._trials[sender] = self._run(piece.entries[:1], skim=True)
            self._judge(sender)
        if piece.first > len(log.replica.entries):
            raise ProtocolError(msg("The log came with a gap in it."))
        for step, entry in enumerate(piece.entries, piece.first):
            if step < len(log.replica.entries):
                if entry == log.replica.entries[step]:
                    continue
                if live or not step or log is not self.follower:
                    raise RolledBack
                log = self._trials[sender] = self._run(log.replica.entries[:step])
            changed = log.append(entry, live)
            if log is self.follower:
                self._progress.follow(log.replica)
            if (changed and log is self.follower) or self._judge(sender):
                yield step

    def _run(self, entries: Sequence[bytes], skim: bool = False) -> Follower:
        bookmark = self._progress.bookmark
        assert bookmark.place
        keyring = Keyring(self._identity, bookmark.table, bookmark.place.salt)
        log = Follower(entries[0], keyring, bookmark.place.checkpoint if skim else None)
        if log.replica.start.table != bookmark.table:
            raise ProtocolError(msg("The log is of another table."))
        for entry in entries[1:]:
            log.append(entry, False)
        return log

    def _judge(self, sender: Hashable) -> bool:
        """Believe the sender's log on trial, once it reaches the bookmark or overrules it."""
        log, place = self._trials.get(sender), self._progress.bookmark.place
        if log is None or place is None or log.replica.skimming:
            return False
        replica = log.replica
        if replica.head != place.head:
            later = replica.hosts.overrules(place.term, place.voters, place.winner)
            if place.final or not (later or _finished_first(replica, place)):
                return False
            self._progress.start_over()
            self.overruled = True
        self.follower = self._trials.pop(sender)
        self._progress.follow(replica)
        return True
