"""A guest's logic, whole: a `Visit`, and what it does when its host goes.

It waits, looks for the table wherever it might now be, and after the grace time takes part in an
`election`. Its shell reads `places`, `wants_calls` and `takeover` to learn what to do.
"""

import math
from contextlib import suppress
from typing import Any

import msgspec

from engine.messages import msg
from net import limits
from net.crypto.keys import Identity
from net.errors import Code, Ended, OchoError, ProtocolError, Refused
from net.guest.election import Election, PeerLink
from net.guest.outage import TIME_FOR_HEIR, HostWait, Snapshot
from net.guest.scene import Outage, Role
from net.guest.takeover import Takeover, match_takeover, takeover_state
from net.guest.visit import Output, Visit
from net.log.entries import Player
from net.log.keyring import Keyring
from net.protocol import messages as m
from net.protocol.election import ElectionState, FromPeer, OutageChoice
from net.replica.replica import Replica
from net.store.bookmarks import Bookmark
from net.store.database import Database


class Guest(Visit):
    def __init__(
        self, identity: Identity, bookmark: Bookmark, db: Database, role: Role = Role.PLAYER
    ) -> None:
        super().__init__(identity, bookmark, db)
        self.role = role
        self.takeover: Takeover | None = None
        self.offered_until = -math.inf
        """Having accepted the table, this guest must be ready to be called until then."""
        self._wait: HostWait | None = None
        self._shown: object = None
        self._heir = ""
        self._consented_at: bytes | None = None

    # What the shell needs to know

    @property
    def claims(self) -> dict[str, Any]:
        """For a hello."""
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
        asking = self._wait and self._wait.asking and replica and replica.can_change_host
        return bool(asking and self.standby)

    @property
    def wake(self) -> float | None:
        """When to call `tick`."""
        return self._wait.wake if self._wait else None

    def whole_log(self) -> list[m.Entries | m.Finished]:
        """For a table that `wants_log`."""
        replica, known = self.tracker.replica, self.tracker.known
        pieces = m.pieces(tuple(replica.entries), known, None) if replica and known else ()
        return [*pieces, m.Finished()]

    def may_call(self, identity: bytes) -> bool:
        replica = self.tracker.replica
        return bool(self._wait and replica and replica.seat_of(identity) is not None)

    # The host goes, and another comes

    def _handle(self, message: m.FromHost | m.Welcome, now: float) -> None:
        match message:
            case m.HostOffer() if self._live and self.standby:
                self._asked_to_host = True
                if self.role is Role.CARRY_ON:  # It agreed to host when it was started.
                    self._accept(now)
                else:
                    self._show()
            case m.TableMoved(heir, seats):
                self._moved(heir, seats, now)
            case _:
                super()._handle(message, now)
                if self._live and self._wait:
                    self._wait, self._heir, self.takeover = None, "", None
                    self.offered_until = -math.inf
                if now < self.offered_until:
                    self._consent()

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
        head = self._match.head if self._match else b""
        if self._offer_stands and not self._asked_to_host and head != self._consented_at:
            self._consented_at = head
            keyring = Keyring(self.identity, self.progress.bookmark.table, b"", host=True)
            self._out.append(m.Accept(self._match.consent(keyring) if self._match else None))

    def _moved(self, heir: m.Standby, seats: tuple[Player, ...], now: float) -> None:
        self._live = False  # A host that was overruled now sends the log that did it.
        chairs = self.status.seats if self.status else ()
        self._heir = next((each.name for each in chairs if each.identity == heir.identity), "")
        if heir.identity != self.identity.public:
            self.progress.redirect(heir)
        elif now < self.offered_until and self.status and not self.status.under_way:
            self._take_over(None, seats)

    def lost(self, now: float) -> list[Output]:
        self._live, self._countdown = False, None
        self.tracker.forget(None)
        self._own.send_again()
        if self.status:
            ask_at = now + max(self.status.options.grace, TIME_FOR_HEIR if self._heir else 0)
            self._wait = self._wait or self._new_wait(now, ask_at)
            self._shown = None
            self._step_election()
        return self.save()

    def _new_wait(self, now: float, ask_at: float) -> HostWait:
        return HostWait(now, ask_at, Election(self.identity, self.progress), now)

    def restore(self, now: float) -> list[Output]:
        """Take up the wait that a process was closed in. Does nothing if there was none."""
        with suppress(msgspec.DecodeError, OchoError):
            held = msgspec.msgpack.decode(self.progress.bookmark.held, type=Snapshot)
            self.take_log(held.log)
            if self._match:
                self.status, self._chat, self.has_sat = held.status, held.chat, True
                self._wait = self._new_wait(now, now)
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

    # While there is no host

    def tick(self, now: float, listening: bool) -> list[Output]:
        if wait := self._wait:
            wait.pass_time(now)
            wait.election.listening = listening
            if self.role is Role.CARRY_ON and wait.asking:
                wait.election.choice = "carry on"
            if self.role is Role.CARRY_ON and now >= wait.since + limits.PROGRAMS_PLEDGE:
                self.progress.release_pledge()  # It has no player to choose to wait.
            patient = wait.election.choice and self.role is not Role.CARRY_ON
            if now >= wait.since + limits.RETRY_FOR and not patient:
                reason = "The table has not answered for ten minutes. Join it again later."
                self._out.append(Ended(Code.LOST, reason))
            self._step_election()
            wait.pass_time(now)  # That may have begun a wait.
        return self._flush()

    def choose(self, choice: OutageChoice) -> list[Output]:
        """To wait is also to give up a vote, and go back to the old host if it returns."""
        wait, outage = self._wait, self._outage
        if not (wait and outage):
            raise Refused(Code.VOTE, "The host is here, so there is nothing to choose.")
        if choice == "carry on" and not (outage.can_carry_on and self.role.votes):
            reason = "This table cannot be carried on from here: wait, or keep the match."
            early = "The host may still come back: wait for the countdown."
            raise Refused(Code.VOTE, reason if wait.asking else early)
        if choice == "wait":
            self.progress.release_pledge()
        wait.election.choice = choice
        self._step_election()
        return self.save()

    def learn_of(self, standby: m.Standby) -> list[Output]:
        """A caller has a port that the host may never have told this guest of."""
        standbys = self.progress.bookmark.standbys
        if self.may_call(standby.identity) and standby not in standbys:
            others = (each for each in standbys if each.identity != standby.identity)
            self.progress.change(standbys=(*others, standby))
        return self._flush()

    def meet(self, call: PeerLink) -> list[Output]:
        self.tracker.forget(call)
        if self._wait:
            self._wait.election.meet(call)
            self._step_election()
        return self._flush()

    def hear(self, call: PeerLink, message: FromPeer) -> list[Output]:
        """Raises `OchoError` if the other guest is at fault, which ends only that call."""
        replica = self.tracker.replica
        if self._wait and replica and not self.takeover:
            if isinstance(message, ElectionState):
                self._wait.election.hear(call, message)
            elif isinstance(message, m.Entries):
                if message.match != replica.id:
                    raise ProtocolError("The log is of another match.")
                list(self.tracker.take(message, call))
            self._step_election()
        return self._flush()

    def disconnect(self, call: PeerLink) -> list[Output]:
        self.tracker.forget(call)
        if self._wait:
            self._wait.election.disconnect(call)
            self._step_election()
        return self._flush()

    def disconnect_all(self) -> list[Output]:
        if self._wait:
            for call in self._wait.election.links:
                self.tracker.forget(call)
                self._wait.election.disconnect(call)
        return []

    def _step_election(self) -> None:
        assert self._wait
        replica, election = self.tracker.replica, self._wait.election
        if replica and not self.takeover:
            if self.progress.disk_fault:
                self.progress.save()
            self._hold(replica)
            self._out += election.step(replica)
            if election.won or self._was_handed(replica):
                self._take_over(replica, replica.start.players, election)
        if (shown := (self._outage, replica and replica.head)) != self._shown:
            self._shown = shown
            self._show()

    def _was_handed(self, replica: Replica) -> bool:
        """The entry may have come from another guest, if the old host's link broke first."""
        change = replica.changes[-1] if replica.changes and self.offered_until > -math.inf else None
        last = change and change.step == len(replica.entries) - 1 and not change.elected
        return bool(last) and replica.host == self.identity.public and not self.progress.pledge

    def _take_over(
        self, replica: Replica | None, seats: tuple[Player, ...], election: Election | None = None
    ) -> None:
        if self.standby:
            table, bookmark = self._snapshot(replica), self.progress.bookmark
            state = takeover_state(bookmark, self.standby, table, seats)
            self.takeover = (
                match_takeover(self.identity, state, table.status, replica, election)
                if replica
                else Takeover(state, ())
            )

    def _hold(self, replica: Replica) -> None:
        """A seat keeps the log on disk, so that it can still vote if it is closed or crashes."""
        assert self._wait
        if (
            replica is self._match
            and replica.me in replica.voters
            and self._wait.held != replica.head
        ):
            self._wait.held = replica.head
            self.progress.change(held=msgspec.msgpack.encode(self._snapshot(replica)))
            self.progress.save()

    def _snapshot(self, replica: Replica | None) -> Snapshot:
        assert self.status
        return Snapshot(self.status, self._chat, tuple(replica.entries) if replica else ())

    @property
    def _match(self) -> Replica | None:
        """The one under way."""
        replica = self.tracker.replica
        return replica if replica and not replica.match.over else None

    @property
    def _outage(self) -> Outage | None:
        if self._live or not (self._wait and self.status):
            return None
        me, pledge = self.identity.public, self.progress.pledge
        return self._wait.describe(
            me, self.status, self.progress.bookmark.standbys, self._match, self._heir, pledge
        )
