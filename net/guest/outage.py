"""A guest without its host: how long it waits, where it looks, and what it tells its player."""

from msgspec import Struct

from net import limits
from net.guest.election import Election
from net.guest.scene import Obstacle, Outage, Voter
from net.protocol.messages import Chat, Pledge, Standby, Status
from net.replica.replica import Replica

TIME_TO_CALL = 2.0
TIME_FOR_HEIR = limits.HANDSHAKE_TIME
TIME_TO_GATHER = 6.0
"""Guests notice a silent host at different moments, so at first nobody is said to be missing."""


class Snapshot(Struct):
    """All that a guest knows of its table. With this it can host, or vote after a restart."""

    status: Status
    chat: tuple[Chat, ...]
    log: tuple[bytes, ...]
    """Empty in the lobby."""


class HostWait(Struct):
    """One stretch of being without a host."""

    since: float
    ask_at: float
    election: Election
    now: float
    held: bytes = b""
    """The head of the log that was last put on disk."""
    deferral_ends: float | None = None
    winner_due: float | None = None
    """When to stop expecting the table of a candidate who seemed to have won."""

    def pass_time(self, now: float) -> None:
        self.now = now
        if not self.election.deferring and self.election.may_defer:
            self.deferral_ends = None
        elif self.deferral_ends is None:
            self.deferral_ends = now + TIME_TO_CALL
        elif now >= self.deferral_ends:
            self.election.may_defer = False
        if self.election.likely_winner and self.winner_due is None:
            self.winner_due = now + TIME_TO_GATHER
        elif self.winner_due is not None and now >= self.winner_due:
            self.election.likely_winner = self.winner_due = None

    @property
    def asking(self) -> bool:
        return self.now >= self.ask_at

    @property
    def wake(self) -> float | None:
        moments = (
            self.ask_at,
            self.ask_at + TIME_TO_GATHER,
            self.since + limits.PROGRAMS_PLEDGE,
            self.since + limits.RETRY_FOR,
            self.now + limits.RETRY_EVERY * (self.election.intention != self.election.choice),
            self.winner_due or 0.0,
            self.deferral_ends or 0.0,
        )
        return min((moment for moment in moments if moment > self.now), default=None)

    def describe(
        self,
        me: bytes,
        status: Status,
        standbys: tuple[Standby, ...],
        replica: Replica | None,
        heir: str,
        pledge: Pledge | None,
    ) -> Outage:
        """`replica` is of the match under way, if there is one."""
        choices, players = self.election.intentions, replica.players if replica else ()
        seat = replica.seat_of(replica.host) if replica else None
        voters = tuple(
            Voter(
                each, player.name, player.identity in choices, choices.get(player.identity or b"")
            )
            for each, player in enumerate(players)
            if replica and each in replica.voters
        )
        needed = len(voters) // 2 + 1
        obstacle = _lasting_obstacle(me, status, standbys, replica, needed)
        winner = next(
            (p.name for p in players if p.identity and p.identity == self.election.likely_winner),
            "",
        )
        if not (obstacle or winner) and pledge and pledge.candidate not in choices:
            obstacle = Obstacle.PLEDGED
        gathered = self.now >= self.ask_at + TIME_TO_GATHER
        if (
            not (obstacle or winner)
            and gathered
            and sum(voter.reached for voter in voters) < needed
        ):
            obstacle = Obstacle.UNREACHABLE
        return Outage(
            host=heir or (status.host if seat is None else players[seat].name),
            seat=seat,
            ask_at=self.ask_at,
            asking=self.asking,
            choice=self.election.choice,
            voters=voters,
            needed=needed,
            heir=winner if self.asking else heir,
            obstacle=obstacle,
        )


def _lasting_obstacle(
    me: bytes, status: Status, standbys: tuple[Standby, ...], replica: Replica | None, needed: int
) -> Obstacle | None:
    if replica is None:
        return Obstacle.NO_MATCH
    if not replica.can_change_host:
        return Obstacle.OLD_MATCH
    voters = {replica.players[seat].identity for seat in replica.voters}
    staying = voters - {chair.identity for chair in status.seats if chair.state == "left"}
    if len(staying) < needed:
        return Obstacle.TOO_FEW
    if not any(standby.identity in staying for standby in standbys):
        return Obstacle.TUNNEL if status.tunnelled else Obstacle.NO_HOST
    return None if me in voters else Obstacle.NO_VOTE
