"""Choosing a new host, among guests whose host is lost. It has no sockets and no clock.

Each guest calls every guest that stands by, and both ends of a link send their state whenever it
changes. Whoever is ahead sends the other its log, so that all come to have the best. A guest *can
win* if it and enough of its callers have chosen to carry on. Everyone favours the first in seat
order that they reach and that can win. That one stands, for a term above any that its callers have
voted in. They sign, and it takes the table with more than half of the voters.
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
    """A link with another guest. Two guests that both stand by have one in each direction."""

    identity: bytes
    incoming: bool


class ToPeer(Struct, frozen=True):
    link: PeerLink
    message: FromPeer


class _LinkState(Struct):
    """The latest of what has crossed one link."""

    heard: ElectionState | None = None
    said: ElectionState | None = None
    log_sent: Known | None = None


class Election:
    def __init__(self, identity: Identity, progress: Progress) -> None:
        self.choice: OutageChoice | None = None
        self.listening = False
        self.may_defer = True
        self.deferring = False
        """It favours nobody for now, since an earlier seat's callers may be on their way."""
        self.won: tuple[int, Votes] | None = None
        """The term, and the votes for it."""
        self.likely_winner: bytes | None = None
        """A candidate who hung up, as one does on winning. Nobody else is favoured for a while."""
        self._identity = identity
        self._progress = progress
        self._links: dict[PeerLink, _LinkState] = {}
        self._standing = 0
        """The term for which this guest asks for votes, if it does."""

    def meet(self, link: PeerLink) -> None:
        self._links[link] = _LinkState()

    def hear(self, link: PeerLink, state: ElectionState) -> None:
        if link in self._links:
            self._links[link].heard = state
        if link.identity == self.likely_winner and state.standing:
            self.likely_winner = None

    def disconnect(self, link: PeerLink) -> None:
        exchange = self._links.pop(link, None)
        if exchange and exchange.heard and exchange.heard.standing:
            self.likely_winner = link.identity

    @property
    def links(self) -> list[PeerLink]:
        return list(self._links)

    @property
    def intention(self) -> Intention:
        return self._progress.disk_fault or self.choice

    @property
    def intentions(self) -> dict[bytes, Intention]:
        """Of everyone who is reached, or who calls someone who is."""
        heard = self._heard()
        second_hand = {who: what for state in heard.values() for who, what in state.callers}
        first_hand = {link.identity: state.choice for link, state in heard.items()}
        return second_hand | first_hand | {self._identity.public: self.intention}

    def _heard(self) -> dict[PeerLink, ElectionState]:
        return {link: each.heard for link, each in self._links.items() if each.heard}

    def step(self, replica: Replica) -> Iterator[ToPeer]:
        """Stand, vote or win if it is time to, and say what has changed."""
        if self.won:
            return
        me, heard = self._identity.public, self._heard()
        known = Known(replica.id, len(replica.entries), replica.term, winner=replica.hosts.winner)
        voters = dict(zip(replica.voter_keys, replica.voters, strict=True))
        callers = {who: heard[link] for who in voters if (link := PeerLink(who, True)) in heard}
        backing = tuple((who, state.choice) for who, state in callers.items())
        candidates = {link.identity: state for link, state in heard.items() if not link.incoming}
        if self.listening:
            candidates[me] = ElectionState(known, self.intention, backing)
        favourite = self._favourite(candidates, {} if replica.match.over else voters)

        self._standing = self._term_for(replica, callers) if favourite == me else 0
        if self._standing and self._count(replica, callers, voters):
            return
        vote = None
        if favourite and favourite != me and candidates[favourite].known == known:
            vote = self._vote(replica, candidates[favourite].standing, favourite)
        if self._progress.disk_fault:  # Its own vote could not be stored, so it cannot win.
            self._standing = 0

        for link, exchange in self._links.items():
            theirs = exchange.heard and exchange.heard.known
            if theirs and theirs.is_behind(known) and exchange.log_sent != known:
                exchange.log_sent = known
                yield from (ToPeer(link, each) for each in pieces(replica.entries, known, theirs))
            state = ElectionState(known, self.intention)
            if link.incoming:
                state.callers, state.standing = backing, self._standing
            else:
                state.voted, state.voted_for = self._progress.last_vote
                state.vote = vote if link.identity == favourite else None
            if state != exchange.said:
                exchange.said = state
                yield ToPeer(link, state)

    def _favourite(
        self, candidates: dict[bytes, ElectionState], voters: dict[bytes, int]
    ) -> bytes | None:
        first = None
        if self.intention == "carry on" and self._identity.public in voters:
            reached = (who for who in voters if who in candidates)
            first = next((who for who in reached if _can_win(who, candidates[who], voters)), None)
        self.deferring = bool(
            first and self.may_defer and self._earlier_seat_may_win(first, voters)
        )
        return None if self.deferring or self.likely_winner else first

    def _earlier_seat_may_win(self, favourite: bytes, voters: dict[bytes, int]) -> bool:
        hosts = {standby.identity for standby in self._progress.bookmark.standbys}
        earlier = (who for who, seat in voters.items() if seat < voters[favourite] and who in hosts)
        return "carry on" in map(self.intentions.get, earlier)

    def _term_for(self, replica: Replica, callers: dict[bytes, ElectionState]) -> int:
        """The term already stood for, unless a caller has since voted in it for someone else."""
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
        """A candidate votes for itself only as it wins, so until then it may join the old host."""
        me, term, table = self._identity.public, self._standing, replica.start.table
        votes = {
            voters[voter]: state.vote
            for voter, state in callers.items()
            if state.vote and vote_holds(voter, state.vote, table, term, me, replica.head)
        }
        if 2 * (len(votes) + 1) > len(voters) and (own := self._vote(replica, term, me)):
            self.won = term, tuple(sorted({**votes, voters[me]: own}.items()))
        return self.won is not None


def _can_win(identity: bytes, state: ElectionState, voters: dict[bytes, int]) -> bool:
    backers = {who for who, choice in state.callers if choice == "carry on"} | {identity}
    return state.choice == "carry on" and 2 * len(backers & voters.keys()) > len(voters)
