"""Choosing a new host, among guests whose host is lost. It has no sockets and no clock.

Each guest calls every guest that stands by, and both ends of a call send their state whenever
it changes. Whoever is ahead sends the other its log, so that all come to have the longest. A guest
*can win* if it and enough of its callers have chosen to carry on. Everyone favours the first in
seat order that they reach and that can win. That one stands, for a term above any that its
callers have voted in. They sign, and it takes the table with more than half of the voters.
"""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec import Struct

from net.crypto.keys import Identity
from net.guest.progress import Progress
from net.protocol.election import LAST_TERM, Choice, ElectionState, FromPeer, Intention
from net.protocol.messages import Known, pieces
from net.replica.hosts import sign_vote, vote_holds
from net.replica.replica import Replica

Votes = tuple[tuple[int, bytes], ...]
"""Seats, and their signatures."""


class Call(NamedTuple):
    """A link with another guest."""

    identity: bytes
    incoming: bool


class Tell(Struct, frozen=True):
    call: Call
    message: FromPeer


class _Exchange(Struct):
    heard: ElectionState | None = None
    said: ElectionState | None = None
    sent: Known | None = None


class Election:
    def __init__(self, identity: Identity, progress: Progress) -> None:
        self.choice: Choice | None = None
        self.listening = False
        self.patient = True
        self.deferring = False
        """While `patient`, it waits for an earlier seat whose callers may be on their way."""
        self.won: tuple[int, Votes] | None = None
        """The term, and the votes for it."""
        self.likely_winner: bytes | None = None
        """A candidate who hung up, as one does on winning. Nobody else is favoured for a while."""
        self._identity = identity
        self._progress = progress
        self._calls: dict[Call, _Exchange] = {}
        self._standing = 0

    def meet(self, call: Call) -> None:
        self._calls[call] = _Exchange()

    def hear(self, call: Call, stance: ElectionState) -> None:
        if call in self._calls:
            self._calls[call].heard = stance
        if call.identity == self.likely_winner and stance.standing:
            self.likely_winner = None

    def part(self, call: Call) -> None:
        exchange = self._calls.pop(call, None)
        if exchange and exchange.heard and exchange.heard.standing:
            self.likely_winner = call.identity

    @property
    def calls(self) -> list[Call]:
        return list(self._calls)

    @property
    def intention(self) -> Intention:
        return self._progress.disk_fault or self.choice

    @property
    def choices(self) -> dict[bytes, Intention]:
        """Of everyone who is reached, or who calls someone who is."""
        choices = {who: what for each in self._heard().values() for who, what in each.callers}
        choices |= {call.identity: stance.choice for call, stance in self._heard().items()}
        return choices | {self._identity.public: self.intention}

    def _heard(self) -> dict[Call, ElectionState]:
        return {call: each.heard for call, each in self._calls.items() if each.heard}

    def step(self, replica: Replica) -> Iterator[Tell]:
        """Stand, vote or win if it is time to, and say what has changed."""
        if self.won:
            return
        me, heard = self._identity.public, self._heard()
        known = Known(replica.id, len(replica.entries), replica.term, winner=replica.hosts.winner)
        voters = {replica.players[seat].identity or b"": seat for seat in replica.voters}
        callers = {c.identity: s for c, s in heard.items() if c.incoming and c.identity in voters}
        choices = tuple((who, callers[who].choice) for who in voters if who in callers)
        offers = {call.identity: stance for call, stance in heard.items() if not call.incoming}
        if self.listening:
            offers[me] = ElectionState(known, self.intention, choices)
        favourite = None
        if self.intention == "carry on" and me in voters and not replica.match.over:
            able = [who for who in voters if who in offers and _can_win(offers[who], who, voters)]
            favourite = next(iter(able), None)
        self.deferring = bool(favourite and self.patient and self._has_elder(favourite, voters))
        if self.deferring or self.likely_winner:
            favourite = None
        self._standing = self._term_for(replica, callers) if favourite == me else 0
        if self._standing and self._count(replica, callers, voters):
            return
        vote = None
        if favourite and favourite != me and offers[favourite].known == known:
            vote = self._vote(replica, offers[favourite].standing, favourite)
        if self._progress.disk_fault:  # A vote may just have failed to be stored.
            self._standing = 0
        term, candidate = self._progress.last_vote
        for call, exchange in self._calls.items():
            theirs = exchange.heard and exchange.heard.known
            if theirs and theirs.is_behind(known) and exchange.sent != known:
                exchange.sent = known
                yield from (Tell(call, piece) for piece in pieces(replica.entries, known, theirs))
            stance = ElectionState(known, self.intention)
            if call.incoming:
                stance.callers, stance.standing = choices, self._standing
            else:
                stance.voted, stance.voted_for = term, candidate
                stance.vote = vote if call.identity == favourite else None
            if stance != exchange.said:
                exchange.said = stance
                yield Tell(call, stance)

    def _has_elder(self, favourite: bytes, voters: dict[bytes, int]) -> bool:
        hosts = {standby.identity for standby in self._progress.bookmark.standbys}
        elders = (who for who, seat in voters.items() if seat < voters[favourite] and who in hosts)
        return "carry on" in map(self.choices.get, elders)

    def _term_for(self, replica: Replica, callers: dict[bytes, ElectionState]) -> int:
        """The term already stood for, unless someone has since given it to another."""
        me, (voted, _) = self._identity.public, self._progress.last_vote
        spent = [each.voted for each in callers.values() if each.voted < LAST_TERM]
        others = [each.voted for each in callers.values() if each.voted_for != me]
        free = self._standing > max(0, voted, *(n for n in others if n < LAST_TERM))
        if free and self._standing == replica.next_term(self._standing - 1):
            return self._standing
        term = replica.next_term(max(0, voted, *spent))
        return term if term < LAST_TERM else 0

    def _vote(self, replica: Replica, term: int, candidate: bytes) -> bytes | None:
        if term != replica.next_term(term - 1) or not self._progress.vote(term, candidate):
            return None
        return sign_vote(self._identity, replica.start.table, term, candidate, replica.head)

    def _count(
        self, replica: Replica, callers: dict[bytes, ElectionState], voters: dict[bytes, int]
    ) -> bool:
        """A candidate signs for itself only as it wins, so until then it is free to go back."""
        me, term, table = self._identity.public, self._standing, replica.start.table
        votes = {
            voters[voter]: stance.vote
            for voter, stance in callers.items()
            if stance.vote and vote_holds(voter, stance.vote, table, term, me, replica.head)
        }
        if 2 * (len(votes) + 1) > len(voters) and (own := self._vote(replica, term, me)):
            self.won = term, tuple(sorted({**votes, voters[me]: own}.items()))
        return self.won is not None


def _can_win(stance: ElectionState, identity: bytes, voters: dict[bytes, int]) -> bool:
    backers = {who for who, choice in stance.callers if choice == "carry on"} | {identity}
    return stance.choice == "carry on" and 2 * len(backers & voters.keys()) > len(voters)
