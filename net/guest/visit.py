"""A guest while it has a host: takes a message and the time, and returns what to send and show.

It trusts the host for nothing. It runs every entry itself, and believes in a new host only on the
word of the old one, or of a log that names it.
"""

from engine.messages import Text
from engine.moves import Move
from net import limits
from net.crypto.keys import Identity
from net.errors import Code, Ended, ProtocolError, Refused
from net.guest.election import ToPeer
from net.guest.log_warnings import LogWarnings
from net.guest.own_entries import OwnEntries
from net.guest.progress import Progress, RolledBack
from net.guest.scene import Countdown, NewHost, Outage, Scene
from net.guest.tracker import Tracker
from net.log.faults import Fault
from net.protocol import messages as m
from net.store.bookmarks import Bookmark
from net.store.database import Database

Output = m.FromGuest | ToPeer | Scene | NewHost | Refused | Ended

_FEW_ENTRIES = 4


class UntrustedHost(Ended):
    def __init__(self) -> None:
        reason = "Someone poses as the table that you were playing at, with another key"
        super().__init__(Code.IDENTITY, f"{reason}: ask its host for the address.")


class Visit:
    def __init__(self, identity: Identity, bookmark: Bookmark, db: Database) -> None:
        self.identity = identity
        self.progress = Progress(bookmark, db, self._warn_of_disk)
        self.tracker = Tracker(identity, self.progress)
        self.status: m.Status | None = None
        self.has_sat = False
        self._own = OwnEntries(self.progress)
        self._warnings = LogWarnings()
        self._out: list[Output] = []
        self._chat: tuple[m.Chat, ...] = ()
        self._countdown: Countdown | None = None
        self._live = False
        """Connected, and has caught up with the host."""
        self._host, self._address = bookmark.fingerprint, bookmark.address
        """Who is at the other end of the link, and where."""
        self._last_host = bookmark.fingerprint
        self._hosts_chat: tuple[m.Chat, ...] = ()
        self._asked_to_host = False
        self._sent_ending = False
        """The host plays a match that this guest has finished. It hangs up once it has the log."""

    def is_quick(self, message: object = None) -> bool:
        """Whether a message, or a move, can be dealt with at once: no proofs, no long log."""
        if self.tracker.replica is None or self.tracker.replica.costly:
            return False
        return not isinstance(message, m.Entries) or len(message.entries) <= _FEW_ENTRIES

    # From the host

    def connected(self, host: bytes, address: str) -> list[Output]:
        self._host, self._address, self._sent_ending = host, address, False
        self.tracker.forget(None)
        return []

    def receive(self, message: m.FromHost | m.Welcome, now: float) -> list[Output]:
        try:
            place = self.progress.bookmark.place
            if not (isinstance(message, m.Entries) and place and message.match == place.match):
                self.tracker.conclude(None)
            if not (self._trusts_host or isinstance(message, m.Welcome | m.Entries)):
                raise UntrustedHost
            self._handle(message, now)
        except Fault as fault:
            reason = f"The host broke the rules, so you have left the table. {fault}"
            self._out.append(Ended(Code.CHEATING, reason) if self._trusts_host else UntrustedHost())
        except Ended as ended:
            self._out.append(ended if self._trusts_host else UntrustedHost())
        except ProtocolError:
            if self._trusts_host:
                raise
            self._out.append(UntrustedHost())
        return self._flush()

    @property
    def _trusts_host(self) -> bool:
        named = self.tracker.replica and self.tracker.replica.host
        return self._host in (self.progress.bookmark.fingerprint, named, self.identity.public)

    def _handle(self, message: m.FromHost | m.Welcome, now: float) -> None:
        follower = self.tracker.follower
        match message:
            case m.Welcome(log, unfinished=True) if log and (
                ending := self.progress.ending_beyond(log)
            ):
                self._sent_ending = True
                self._out += [*m.pieces(ending, log, None), m.Finished()]
            case _ if self._sent_ending and not isinstance(message, m.Bye):
                return
            case m.Welcome(log):
                self._hosts_chat = ()
                self.progress.check_length(log)
            case m.Entries():
                self._follow(message)
            case m.Status():
                self._take_status(message)
            case m.Clock(kind, seconds, seats):
                count = len(follower.replica.players) if follower else 0
                seats = tuple(seat for seat in seats if seat < count)
                self._countdown = Countdown(kind, now + seconds, seats) if kind else None
            case m.Chat(number) if not self._hosts_chat or number > self._hosts_chat[-1].number:
                self._hosts_chat = (*self._hosts_chat, message)[-limits.CHAT_KEPT :]
            case m.Nudge(step) if self._live and follower and self.status:
                self._own.choose_for_player(follower, step, self.status.options.level)
            case m.Bye(code, reason):
                self._bye(code)
                raise Ended(code, reason.message)
            case m.Refusal(Code.PAUSED) if follower:
                self._out.append(self._own.crossed_a_pause(follower))
            case m.Refusal(code, reason):
                if code != Code.STALE:  # Messages that crossed; the log has moved on by itself.
                    shown = self.status.obstacle if self.status and code == Code.START else ""
                    self._out.append(Refused(code, shown or reason.message))
                return
        if self._live:
            self._chat = self._hosts_chat
            self._submit_due()
            self._show()

    def _follow(self, piece: m.Entries) -> None:
        place = self.progress.bookmark.place
        if place is None or place.match != piece.match:
            if not self._trusts_host:
                raise UntrustedHost
            if self.progress.bookmark.unfinished:
                self._give_up_match()
            self.progress.change(fingerprint=self._host)
            self.progress.begin(piece.match)
        last = piece.first + len(piece.entries) - 1
        for step in self.tracker.take(piece, None, self._live):
            # A live guest is shown the table after every message anyway.
            if step < last if self._live else not self.progress.bookmark.unfinished:
                self._show()
        if self._live and self.tracker.forget(None):
            raise RolledBack

    def _take_status(self, status: m.Status) -> None:
        """A status comes after all of the log that there is."""
        follower, bookmark = self.tracker.follower, self.progress.bookmark
        if self.tracker.forget(None):
            raise RolledBack
        if follower and bookmark.unfinished and status.under_way:
            if follower.replica.host != self._host:
                raise Ended(Code.CHEATING, "The host sent the log of another table.")
            follower.note_attendance(status.seats)
        elif bookmark.unfinished and not status.under_way:
            self._give_up_match()
        self.status, self._live = status, True
        self.has_sat |= any(chair.identity == self.identity.public for chair in status.seats)
        past_hosts = {change.old for change in follower.replica.changes} if follower else set()
        self.progress.note_host(self._host, self._address, status, past_hosts)
        if self._host != self._last_host:
            self._tell_of_new_host(status)

    def _tell_of_new_host(self, status: m.Status) -> None:
        host = self._last_host = self._host
        changes = self.tracker.replica.changes if self.tracker.replica else ()
        lost = bool(changes) and changes[-1].new == host and changes[-1].elected
        seat = next((s for s, chair in enumerate(status.seats) if chair.identity == host), None)
        name = status.host if seat is None else status.seats[seat].name
        mine = host == self.identity.public
        self._out.append(NewHost(name, seat, self._address, mine, lost))
        if self.tracker.overruled:
            self.tracker.overruled = False
            reason = f"The others carried on with {name} as their host"
            self._warn(Code.OVERRULED, f"{reason}, so what was played without them is dropped.")

    def _give_up_match(self) -> None:
        self._warn(Code.ABANDONED, "The match was given up before you saw its end.")
        self.progress.note_abandoned(self.tracker.replica)
        self.tracker.follower = None
        self.progress.give_up_match()

    def _bye(self, code: Code) -> None:
        follower = self.tracker.follower
        if code == Code.CLOSED and follower and follower.close_round():
            self.progress.finish(follower.replica)
            self._show()
        if code == Code.CLOSED:
            self.progress.note_abandoned(self.tracker.replica)
        if code in (Code.CLOSED, Code.REMOVED):
            self.progress.forget_table()

    def _submit_due(self) -> None:
        if self.tracker.follower and self.status:
            self._out += self._own.due(self.tracker.follower, self.status.paused)

    # From the player

    def move(self, move: Move | str, step: int | None = None) -> list[Output]:
        """Make a move, or raise `Refused`. With `step`, only if the table has not moved on."""
        follower = self.tracker.follower
        if not follower or not self.status or follower.replica.match.over:
            raise Refused(Code.NO_MATCH, "No match is under way.")
        halt = Refused(Code.PAUSED, "The table is paused.") if self.status.paused else None
        if not self._live:
            halt = Refused(Code.RECONNECTING, "The connection is down: wait until it is back.")
        self._own.choose(follower, move, step, halt)
        self._submit_due()
        self._show()
        return self._flush()

    def take_hint(self) -> None:
        """Raises `Refused` at a table without hints. The next move says that it had one."""
        if self.status and not self.status.options.hints:
            raise Refused(Code.NO_HINTS, "This table plays without hints.")
        self._own.hinted = True

    def again(self) -> list[Output]:
        """Go back to the lobby from the scores of a finished match."""
        if self.tracker.replica and self.tracker.replica.match.over:
            self.tracker.follower = None
            self.progress.put_scores_away()
            self._show()
        return [m.Again(), *self._flush()]

    def leave(self) -> list[Output]:
        """Leave on purpose. A seat in an unfinished match can still be returned to."""
        follower = self.tracker.follower
        if self._live and follower:
            self._out += self._own.on_leaving(follower)
        seated = follower and follower.replica.me is not None and self.progress.bookmark.unfinished
        last = self._live and self.status and self.status.last_to_leave(self.identity.public)
        if last or not seated:
            self.progress.forget_table()
        return [*self.save(), m.Leaving()]

    def forget_table(self) -> list[Output]:
        """Leave a table that is no more."""
        self.progress.forget_table()
        return self._flush()

    def save(self) -> list[Output]:
        """Bring the bookmark up to date. That is done anyway before anything is signed and sent."""
        self.progress.save()
        return self._flush()

    # Output

    @property
    def _outage(self) -> Outage | None:
        return None

    def _show(self) -> None:
        status, follower, match = self.status, self.tracker.follower, None
        if status is None:
            return
        if follower:
            halted = status.paused or not self._live
            match = follower.scene(halted, pending=self.progress.offered is not None)
            self._out += self._warnings.of_match(match, follower.replica)
        self._out += self._warnings.of_table(status.options.sealed, match)
        me, hosting = self.identity.public, self._live and self._host == self.identity.public
        offered = self._asked_to_host and self._live and status.offered_to == me
        rest = self._countdown, self._outage, hosting, offered
        self._out.append(Scene(me, status, self._live, self._chat, match, *rest))

    def _warn(self, code: Code, text: Text) -> None:
        self._out.append(Refused(code, text))

    def _warn_of_disk(self, text: Text) -> None:
        self._warn(Code.DISK, text)

    def _flush(self) -> list[Output]:
        out, self._out = self._out, []
        return out
