"""A guest without its host: how long it waits, the election it holds, and what its player sees."""

from collections.abc import Iterator

import msgspec
from msgspec import Struct

from engine.messages import msg
from net import limits
from net.crypto.keys import Identity
from net.errors import Code, Ended, ProtocolError, Refused
from net.guest.election import Election, PeerLink, ToPeer
from net.guest.progress import Progress
from net.guest.scene import Obstacle, Outage, Role, Voter
from net.guest.tracker import Tracker
from net.protocol.election import ElectionState, FromPeer, OutageChoice
from net.protocol.messages import Chat, Entries, Status
from net.replica.replica import Replica

TIME_TO_CALL = 2.0
"""How long an earlier seat is given for its callers to reach it."""
TIME_TO_GATHER = 6.0
"""Guests notice a silent host at different moments, so for this long nobody is called missing."""
TIME_FOR_HEIR = limits.HANDSHAKE_TIME
"""The least that a guest waits for a host that the last one named."""


class Snapshot(Struct):
    """All that a guest knows of its table. With this it can host, or vote after a restart."""

    status: Status
    chat: tuple[Chat, ...]
    log: tuple[bytes, ...]
    """Empty in the lobby."""


class HostWait:
    """One stretch of being without a host."""

    def __init__(
        self,
        identity: Identity,
        role: Role,
        progress: Progress,
        tracker: Tracker,
        last_seen: Snapshot,
        now: float,
        ask_at: float,
    ) -> None:
        self.election = Election(identity, progress)
        self.ask_at = ask_at
        """When the grace time ends, and the player is asked what to do."""
        self.deferral_ends: float | None = None
        self.winner_due: float | None = None
        """When to stop expecting the table of a candidate who seemed to have won."""
        self._me, self._role = identity.public, role
        self._progress, self._tracker = progress, tracker
        self._last_seen = last_seen
        self._since = self._now = now
        self._stored_head = b""

    # Time

    @property
    def asking(self) -> bool:
        return self._now >= self.ask_at

    @property
    def wake(self) -> float | None:
        moments = (
            self.ask_at,
            self.ask_at + TIME_TO_GATHER,
            self._since + limits.PROGRAMS_PLEDGE,
            self._since + limits.RETRY_FOR,
            self._now + limits.RETRY_EVERY if self._progress.disk_fault else None,
            self.winner_due,
            self.deferral_ends,
        )
        return min((each for each in moments if each and each > self._now), default=None)

    def tick(self, now: float, listening: bool) -> Ended | None:
        self._now, election, waited = now, self.election, now - self._since
        self.run_timers()
        election.listening = listening
        program = self._role is Role.CARRY_ON
        if program and self.asking:
            election.choice = "carry on"
        if program and waited >= limits.PROGRAMS_PLEDGE:
            self._progress.release_pledge()  # It has no player who could choose to wait.
        if waited >= limits.RETRY_FOR and (program or not election.choice):
            reason = msg("The table has not answered for ten minutes. Join it again later.")
            return Ended(Code.LOST, reason)
        return None

    def run_timers(self) -> None:
        """Start the waits that the election has begun, and end those that have run out."""
        election, now = self.election, self._now
        if election.may_defer and not election.deferring:
            self.deferral_ends = None
        elif self.deferral_ends is None:
            self.deferral_ends = now + TIME_TO_CALL
        elif now >= self.deferral_ends:
            election.may_defer = False
        if election.likely_winner and self.winner_due is None:
            self.winner_due = now + TIME_TO_GATHER
        elif self.winner_due is not None and now >= self.winner_due:
            election.likely_winner = self.winner_due = None

    # The election

    def choose(self, choice: OutageChoice) -> None:
        """To wait is also to give up a vote, and go back to the old host if it returns."""
        if choice == "wait":
            self._progress.release_pledge()
        elif not self.asking:
            raise Refused(Code.VOTE, msg("The host may still come back: wait for the countdown."))
        elif not (self.describe().can_carry_on and self._role.votes):
            reason = msg("This table cannot be carried on from here: wait, or keep the match.")
            raise Refused(Code.VOTE, reason)
        self.election.choice = choice

    def meet(self, link: PeerLink) -> None:
        self._tracker.forget(link)
        self.election.meet(link)

    def hear(self, link: PeerLink, message: FromPeer) -> None:
        if isinstance(message, ElectionState):
            self.election.hear(link, message)
        elif isinstance(message, Entries) and (replica := self._tracker.replica):
            if message.match != replica.id:
                raise ProtocolError(msg("The log is of another match."))
            list(self._tracker.take(message, link))

    def disconnect(self, link: PeerLink) -> None:
        self._tracker.forget(link)
        self.election.disconnect(link)

    def step(self, replica: Replica) -> Iterator[ToPeer]:
        """A voter keeps the log on disk, so that it can still vote if it is closed or crashes."""
        votes = replica.me in replica.voters and not replica.match.over
        if votes and self._stored_head != replica.head:
            self._stored_head = replica.head
            held = msgspec.structs.replace(self._last_seen, log=tuple(replica.entries))
            self._progress.change(held=msgspec.msgpack.encode(held))
            self._progress.save()
        elif self._progress.disk_fault:
            self._progress.save()  # To find out whether the disk works again.
        return self.election.step(replica)

    # What the player is shown

    def describe(self, heir: str = "") -> Outage:
        """`heir` is whom the last host named as the next."""
        replica, election = self._tracker.unfinished, self.election
        intentions, players = election.intentions, replica.players if replica else ()
        host_seat = replica.seat_of(replica.host) if replica else None
        seats = zip(replica.voters, replica.voter_keys, strict=True) if replica else ()
        voters = tuple(
            Voter(seat, players[seat].name, key in intentions, intentions.get(key))
            for seat, key in seats
        )
        needed = len(voters) // 2 + 1
        winner_seat = replica.seat_of(election.likely_winner or b"") if replica else None
        winner = "" if winner_seat is None else players[winner_seat].name
        obstacle = self._lasting_obstacle(replica, needed)
        if not (obstacle or winner):
            obstacle = self._passing_obstacle(sum(voter.reached for voter in voters), needed)
        host = self._last_seen.status.host if host_seat is None else players[host_seat].name
        return Outage(
            host=heir or host,
            seat=host_seat,
            ask_at=self.ask_at,
            asking=self.asking,
            choice=election.choice,
            voters=voters,
            needed=needed,
            heir=winner if self.asking else heir,
            obstacle=obstacle,
        )

    def _lasting_obstacle(self, replica: Replica | None, needed: int) -> Obstacle | None:
        if replica is None:
            return Obstacle.NO_MATCH
        if not replica.can_change_host:
            return Obstacle.OLD_MATCH
        status, voters = self._last_seen.status, set(replica.voter_keys)
        staying = voters - {chair.identity for chair in status.seats if chair.state == "left"}
        if len(staying) < needed:
            return Obstacle.TOO_FEW
        if not any(standby.identity in staying for standby in self._progress.bookmark.standbys):
            return Obstacle.TUNNEL if status.tunnelled else Obstacle.NO_HOST
        return None if self._me in voters else Obstacle.NO_VOTE

    def _passing_obstacle(self, reached: int, needed: int) -> Obstacle | None:
        pledge = self._progress.pledge
        if pledge and pledge.candidate not in self.election.intentions:
            return Obstacle.PLEDGED
        gathered = self._now >= self.ask_at + TIME_TO_GATHER
        return Obstacle.UNREACHABLE if gathered and reached < needed else None
