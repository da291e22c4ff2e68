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
from net.protocol.election import LAST_TERM, ElectionState, FromPeer, Intention, OutageChoice
from net.protocol.messages import Known, pieces
from net.replica.hosts import sign_vote, vote_holds
from net.replica.replica import Replica

Votes = tuple[tuple[int, bytes], ...]
"""Seats, and their signatures."""


class PeerLink(NamedTuple):
    """A link with another guest."""

    identity: bytes
    incoming: bool


class ToPeer(Struct, frozen=True):
    link: PeerLink
    message: FromPeer


class _Exchange(Struct):
    heard: ElectionState | None = None
    said: ElectionState | None = None
    sent: Known | None = None


class Election:
    def __init__(self, identity: Identity, progress: Progress) -> None:
        self.choice: OutageChoice | None = None
        self.listening = False
        self.may_defer = True
        self.deferring = False
        """While `patient`, it waits for an earlier seat whose callers may be on their way."""
        self.won: tuple[int, Votes] | None = None
        """The term, and the votes for it."""
        self.likely_winner: bytes | None = None
        """A candidate who hung up, as one does on winning. Nobody else is favoured for a while."""
        self._identity = identity
        self._progress = progress
        self._links: dict[PeerLink, _Exchange] = {}
        self._standing = 0

    def meet(self, call: PeerLink) -> None:
        self._links[call] = _Exchange()

    def hear(self, call: PeerLink, state: ElectionState) -> None:
        if call in self._links:
            self._links[call].heard = state
        if call.identity == self.likely_winner and state.standing:
            self.likely_winner = None

    def disconnect(self, call: PeerLink) -> None:
        exchange = self._links.pop(call, None)
        if exchange and exchange.heard and exchange.heard.standing:
            self.likely_winner = call.identity

    @property
    def links(self) -> list[PeerLink]:
        return list(self._links)

    @property
    def intention(self) -> Intention:
        return self._progress.disk_fault or self.choice

    @property
    def intentions(self) -> dict[bytes, Intention]:
        """Of everyone who is reached, or who calls someone who is."""
        choices = {who: what for each in self._heard().values() for who, what in each.callers}
        choices |= {call.identity: state.choice for call, state in self._heard().items()}
        return choices | {self._identity.public: self.intention}

    def _heard(self) -> dict[PeerLink, ElectionState]:
        return {call: each.heard for call, each in self._links.items() if each.heard}

    def step(self, replica: Replica) -> Iterator[ToPeer]:
        """Stand, vote or win if it is time to, and say what has changed."""
        if self.won:
            return
        me, heard = self._identity.public, self._heard()
        known = Known(replica.id, len(replica.entries), replica.term, winner=replica.hosts.winner)
        voters = {replica.players[seat].identity or b"": seat for seat in replica.voters}
        callers = {c.identity: s for c, s in heard.items() if c.incoming and c.identity in voters}
        choices = tuple((who, callers[who].choice) for who in voters if who in callers)
        offers = {call.identity: state for call, state in heard.items() if not call.incoming}
        if self.listening:
            offers[me] = ElectionState(known, self.intention, choices)
        favourite = None
        if self.intention == "carry on" and me in voters and not replica.match.over:
            able = [who for who in voters if who in offers and _can_win(offers[who], who, voters)]
            favourite = next(iter(able), None)
        self.deferring = bool(favourite and self.may_defer and self._has_elder(favourite, voters))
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
        for call, exchange in self._links.items():
            theirs = exchange.heard and exchange.heard.known
            if theirs and theirs.is_behind(known) and exchange.sent != known:
                exchange.sent = known
                yield from (ToPeer(call, piece) for piece in pieces(replica.entries, known, theirs))
            state = ElectionState(known, self.intention)
            if call.incoming:
                state.callers, state.standing = choices, self._standing
            else:
                state.voted, state.voted_for = term, candidate
                state.vote = vote if call.identity == favourite else None
            if state != exchange.said:
                exchange.said = state
                yield ToPeer(call, state)

    def _has_elder(self, favourite: bytes, voters: dict[bytes, int]) -> bool:
        hosts = {standby.identity for standby in self._progress.bookmark.standbys}
        elders = (who for who, seat in voters.items() if seat < voters[favourite] and who in hosts)
        return "carry on" in map(self.intentions.get, elders)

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
            voters[voter]: state.vote
            for voter, state in callers.items()
            if state.vote and vote_holds(voter, state.vote, table, term, me, replica.head)
        }
        if 2 * (len(votes) + 1) > len(voters) and (own := self._vote(replica, term, me)):
            self.won = term, tuple(sorted({**votes, voters[me]: own}.items()))
        return self.won is not None


def _can_win(state: ElectionState, identity: bytes, voters: dict[bytes, int]) -> bool:
    backers = {who for who, choice in state.callers if choice == "carry on"} | {identity}
    return state.choice == "carry on" and 2 * len(backers & voters.keys()) > len(voters)
