"""A guest's logic: it takes a message and the time, and returns what to send and what to show.

It trusts the host for nothing. It runs every entry itself, and believes in a new host only on the
word of the old one, or of a log that names it. While there is no host it has a `HostWait`, and its
shell reads `places`, `wants_calls` and `takeover` to learn what to do.
"""

import math
from contextlib import suppress
from typing import Any

import msgspec

from engine.messages import Text, msg
from engine.moves import Move
from net import limits
from net.crypto.keys import Identity
from net.errors import Code, Ended, OchoError, ProtocolError, Refused
from net.guest.election import Election, PeerLink, ToPeer
from net.guest.log_warnings import LogWarnings
from net.guest.new_keys import NewKeys
from net.guest.outage import TIME_FOR_HEIR, HostWait, Snapshot
from net.guest.own_entries import OwnEntries
from net.guest.progress import Progress, RolledBack
from net.guest.scene import Countdown, NewHost, Outage, Role, Scene
from net.guest.takeover import Takeover, match_takeover, takeover_state
from net.guest.tracker import Tracker
from net.log.entries import Player
from net.log.faults import Fault
from net.log.keyring import Keyring
from net.protocol import messages as m
from net.protocol.election import FromPeer, OutageChoice
from net.replica.replica import Replica
from net.store.bookmarks import Bookmark
from net.store.database import Database

Output = m.FromGuest | ToPeer | Scene | NewHost | Refused | Ended

_QUICK_BYTES = 2048


class UntrustedHost(Ended):
    def __init__(self) -> None:
        reason = msg(
            "Someone poses as the table that you were playing at, with another key: ask its host"
            " for the address."
        )
        super().__init__(Code.IDENTITY, reason)


class FinishedElsewhere(Ended):
    def __init__(self) -> None:
        reason = msg(
            "You have finished this match, and the others are playing it to another end. Join"
            " again when they are done."
        )
        super().__init__(Code.OVERRULED, reason)


class Guest:
    def __init__(
        self, identity: Identity, bookmark: Bookmark, db: Database, role: Role = Role.PLAYER
    ) -> None:
        self.identity, self.role = identity, role
        self.progress = Progress(bookmark, db, self._warn_of_disk)
        self.tracker = Tracker(identity, self.progress)
        self.status: m.Status | None = None
        self.has_sat = False
        self.wait: HostWait | None = None
        """Set while there is no host."""
        self.takeover: Takeover | None = None
        """The table that this guest must now open."""
        self.offered_until = -math.inf
        """Having accepted the table, this guest must be ready to be called until then."""
        self._own = OwnEntries(self.progress)
        self._warnings = LogWarnings()
        self._new_keys = NewKeys(self.progress.friends)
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
        self._consented_at: bytes | None = None
        self._heir = ""
        """The name of the person to whom the last host said that the table had moved."""
        self._outage_shown: object = None
        self._sent_ending = False
        """The host plays a match that this guest has finished. It hangs up once it has the log."""

    # What the shell needs to know

    @property
    def claims(self) -> dict[str, Any]:
        """What this guest says of itself in a hello."""
        return {
            "votes": self.role.votes,
            "program": self.role.program,
            "pledge": self.progress.pledge,
        }

    @property
    def places(self) -> list[m.Standby]:
        """Where the table may be, or the guests who could make a new one."""
        mine = self.identity.public
        return [each for each in self.progress.bookmark.standbys if each.identity != mine]

    @property
    def standby(self) -> m.Standby | None:
        """Where the others expect this guest to listen."""
        standbys, mine = self.progress.bookmark.standbys, self.identity.public
        return next((each for each in standbys if each.identity == mine and self.role.hosts), None)

    @property
    def wants_calls(self) -> bool:
        replica = self.tracker.replica
        asking = self.wait and self.wait.asking and replica and replica.can_change_host
        return bool(asking and self.standby)

    @property
    def wake(self) -> float | None:
        """When to call `tick`."""
        return self.wait.wake if self.wait else None

    def whole_log(self) -> list[m.Entries | m.Finished]:
        """For a table that `wants_log`."""
        replica, known = self.tracker.replica, self.tracker.known
        pieces = m.pieces(tuple(replica.entries), known, None) if replica and known else ()
        return [*pieces, m.Finished()]

    def may_call(self, identity: bytes) -> bool:
        replica = self.tracker.replica
        return bool(self.wait and replica and replica.seat_of(identity) is not None)

    def is_quick(self, message: object = None) -> bool:
        """Whether a message, or a move, can be dealt with at once: no shuffle, bot or long log."""
        replica = self.tracker.replica
        if replica is None or not replica.quick or isinstance(message, m.Nudge):
            return False
        entries = message.entries if isinstance(message, m.Entries) else ()
        return len(entries) <= limits.SEATS and sum(map(len, entries)) <= _QUICK_BYTES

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
            reason = msg(
                "The host broke the rules, so you have left the table. {fault}", fault=fault.message
            )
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
            case m.HostOffer() if self._live and self.standby:
                self._asked_to_host = True
                if self.role is Role.CARRY_ON:  # It agreed to host when it was started.
                    self._accept(now)
            case m.TableMoved(heir, seats):
                self._moved(heir, seats, now)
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
        if now < self.offered_until:
            self._consent()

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
        """A host sends its status after all of its log, so a log still on trial has failed."""
        follower, bookmark = self.tracker.follower, self.progress.bookmark
        if self.tracker.forget(None):
            if bookmark.unfinished:
                raise RolledBack
            if status.under_way:
                raise FinishedElsewhere
        if follower and bookmark.unfinished and status.under_way:
            if follower.replica.host != self._host:
                raise Ended(Code.CHEATING, msg("The host sent the log of another table."))
            follower.note_attendance(status.seats)
        elif bookmark.unfinished and not status.under_way:
            self._give_up_match()
        self._between_matches(status)
        self.status, self._live = status, True
        if self.wait:
            self.wait, self._heir, self.takeover = None, "", None
            self.offered_until = -math.inf
        self.has_sat |= any(chair.identity == self.identity.public for chair in status.seats)
        past_hosts = {change.old for change in follower.replica.changes} if follower else set()
        self.progress.note_host(self._host, self._address, status, past_hosts)
        if self._host != self._last_host:
            self._tell_of_new_host(status)

    def _between_matches(self, status: m.Status) -> None:
        """Keep the evening, and go to the lobby if the rematch that this seat waits for is off."""
        last = self.status
        if not last or last.evening != status.evening:
            self.progress.note_evening(status.evening)
        waited = last and self.identity.public in (last.rematch or ())
        if waited and status.rematch is None and not status.under_way:
            self._put_scores_away()

    def _put_scores_away(self) -> None:
        if self.tracker.replica and self.tracker.replica.match.over:
            self.tracker.follower = None
            self.progress.put_scores_away()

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
            reason = msg(
                "The others carried on with {name} as their host, so what was played without them"
                " is dropped.",
                name=name,
            )
            self._warn(Code.OVERRULED, reason)

    def _give_up_match(self) -> None:
        self._warn(Code.ABANDONED, msg("The match was given up before you saw its end."))
        self.progress.note_abandoned(self.tracker.replica)
        self.tracker.follower = None
        self.progress.give_up_match()

    def _bye(self, code: Code) -> None:
        if self.status and self.status.rematch is not None:
            self.status = msgspec.structs.replace(self.status, rematch=None)
            self._show()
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
            raise Refused(Code.NO_MATCH, msg("No match is under way."))
        halt = Refused(Code.PAUSED, msg("The table is paused.")) if self.status.paused else None
        if not self._live:
            halt = Refused(Code.RECONNECTING, msg("The connection is down: wait until it is back."))
        self._own.choose(follower, move, step, halt)
        self._submit_due()
        self._show()
        return self._flush()

    def take_hint(self) -> None:
        """Raises `Refused` at a table without hints. The next move says that it had one."""
        if self.status and not self.status.options.hints:
            raise Refused(Code.NO_HINTS, msg("This table plays without hints."))
        self._own.hinted = True

    def again(self) -> list[Output]:
        """Go back to the lobby from the scores of a finished match."""
        self._put_scores_away()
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
        """The table was hosted here, and has been closed for good."""
        self.progress.forget_table()
        return self._flush()

    def save(self) -> list[Output]:
        """Bring the bookmark up to date. That is done anyway before anything is signed and sent."""
        self.progress.save()
        return self._flush()

    # An offer of the table

    def answer_offer(self, accept: bool, now: float) -> list[Output]:
        """Raises `Refused` if the offer no longer stands."""
        if not (self._asked_to_host and self._offer_stands):
            raise Refused(Code.HEIR, msg("The table is not on offer to you."))
        if accept:
            self._accept(now)
        else:
            self._asked_to_host, self.offered_until = False, -math.inf
            self._out.append(m.Decline())
        self._show()
        return self._flush()

    @property
    def _offer_stands(self) -> bool:
        return bool(self._live and self.status and self.status.offered_to == self.identity.public)

    def _accept(self, now: float) -> None:
        self._asked_to_host, self._consented_at = False, None
        self.offered_until = now + limits.HANDSHAKE_TIME
        self._consent()

    def _consent(self) -> None:
        """A consent holds at one step, so it is given again if a deal goes on meanwhile."""
        replica = self.tracker.unfinished
        head = replica.head if replica else b""
        if self._offer_stands and not self._asked_to_host and head != self._consented_at:
            self._consented_at = head
            keyring = Keyring(self.identity, self.progress.bookmark.table, b"", host=True)
            self._out.append(m.Accept(replica.consent(keyring) if replica else None))

    def _moved(self, heir: m.Standby, seats: tuple[Player, ...], now: float) -> None:
        self._live = False  # A host that was overruled now sends the log that did it.
        chairs = self.status.seats if self.status else ()
        self._heir = next((each.name for each in chairs if each.identity == heir.identity), "")
        if heir.identity != self.identity.public:
            self.progress.redirect(heir)
        elif now < self.offered_until and self.status and not self.status.under_way:
            self._take_over(None, seats)

    # While there is no host

    def lost(self, now: float) -> list[Output]:
        """The link to the host has gone."""
        self._live, self._countdown = False, None
        self.tracker.forget(None)
        self._own.send_again()
        if self.status:
            grace = max(self.status.options.grace, TIME_FOR_HEIR if self._heir else 0)
            self.wait = self.wait or self._new_wait(now, now + grace)
            self._outage_shown = None
            self._step_election()
        return self.save()

    def _new_wait(self, now: float, ask_at: float) -> HostWait:
        assert self.status
        seen = Snapshot(self.status, self._chat, ())
        return HostWait(self.identity, self.role, self.progress, self.tracker, seen, now, ask_at)

    def restore(self, now: float) -> list[Output]:
        """Go on waiting for a host that was lost when the last process ended, if one was."""
        with suppress(msgspec.DecodeError, OchoError):
            held = msgspec.msgpack.decode(self.progress.bookmark.held, type=Snapshot)
            self.take_log(held.log)
            if self.tracker.unfinished:
                self.status, self._chat, self.has_sat = held.status, held.chat, True
                self.wait = self._new_wait(now, now)
                return self.lost(now)
        return []

    def take_log(self, log: tuple[bytes, ...]) -> list[Output]:
        """Run the bookmark's match from its start, wherever that came from. Raises `OchoError`."""
        place = self.progress.bookmark.place
        try:
            if place:
                list(self.tracker.take(m.Entries(place.match, 0, log), log[:1]))
        finally:
            self.tracker.forget(log[:1])
        self._show()
        return self._flush()

    def tick(self, now: float, listening: bool) -> list[Output]:
        if self.wait:
            if ended := self.wait.tick(now, listening):
                self._out.append(ended)
            self._step_election()
            self.wait.run_timers()  # That step may have begun a wait.
        return self._flush()

    def choose(self, choice: OutageChoice) -> list[Output]:
        """Raises `Refused`."""
        if not self.wait:
            raise Refused(Code.VOTE, msg("The host is here, so there is nothing to choose."))
        self.wait.choose(choice)
        self._step_election()
        return self.save()

    def learn_of(self, standby: m.Standby) -> list[Output]:
        """A caller has a port that the host may never have told this guest of."""
        standbys = self.progress.bookmark.standbys
        if self.may_call(standby.identity) and standby not in standbys:
            others = (each for each in standbys if each.identity != standby.identity)
            self.progress.change(standbys=(*others, standby))
        return self._flush()

    def meet(self, link: PeerLink) -> list[Output]:
        if self.wait:
            self.wait.meet(link)
            self._step_election()
        return self._flush()

    def hear(self, link: PeerLink, message: FromPeer) -> list[Output]:
        """Raises `OchoError` if the other guest is at fault, which ends only that link."""
        if self.wait and not self.takeover:
            self.wait.hear(link, message)
            self._step_election()
        return self._flush()

    def disconnect(self, link: PeerLink) -> list[Output]:
        if self.wait:
            self.wait.disconnect(link)
            self._step_election()
        return self._flush()

    def disconnect_all(self) -> list[Output]:
        """The search is over, so no further vote is cast."""
        if self.wait:
            for link in self.wait.election.links:
                self.wait.disconnect(link)
        return []

    def _step_election(self) -> None:
        assert self.wait
        replica, election = self.tracker.replica, self.wait.election
        if replica and not self.takeover:
            self._out += self.wait.step(replica)
            if election.won or self._was_handed(replica):
                self._take_over(replica, replica.start.players, election)
        if (shown := (self.outage, replica and replica.head)) != self._outage_shown:
            self._outage_shown = shown
            self._show()

    def _was_handed(self, replica: Replica) -> bool:
        """Whether the log ends by passing the table to this guest, which had accepted it.

        That entry may have come from another guest, if the link to the old host broke first.
        """
        change = replica.changes[-1] if replica.changes and self.offered_until > -math.inf else None
        last = change and change.step == len(replica.entries) - 1 and not change.elected
        return bool(last) and replica.host == self.identity.public and not self.progress.pledge

    def _take_over(
        self, replica: Replica | None, seats: tuple[Player, ...], election: Election | None = None
    ) -> None:
        if self.standby and (status := self.status):
            state = takeover_state(self.progress.bookmark, self.standby, status, self._chat, seats)
            self.takeover = (
                match_takeover(self.identity, state, status, replica, election)
                if replica
                else Takeover(state, ())
            )

    # Output

    @property
    def outage(self) -> Outage | None:
        return self.wait.describe(self._heir) if self.wait else None

    def _show(self) -> None:
        status, follower, match = self.status, self.tracker.follower, None
        if status is None:
            return
        if follower:
            halted = status.paused or not self._live
            match = follower.scene(halted, pending=self.progress.offered is not None)
            self._out += self._warnings.of_match(match, follower.replica)
        self._out += self._warnings.of_table(status.options.sealed, match, self.tracker.replica)
        if self._live:
            self._out += self._new_keys.check(self._host, status, match)
        me, hosting = self.identity.public, self._live and self._host == self.identity.public
        offered = self._asked_to_host and self._offer_stands
        rest = self._countdown, self.outage, hosting, offered
        keys = self._new_keys.keys
        self._out.append(Scene(me, status, self._live, self._chat, match, *rest, new_keys=keys))

    def _warn(self, code: Code, text: Text) -> None:
        self._out.append(Refused(code, text))

    def _warn_of_disk(self, text: Text) -> None:
        self._warn(Code.DISK, text)

    def _flush(self) -> list[Output]:
        out, self._out = self._out, []
        return out
