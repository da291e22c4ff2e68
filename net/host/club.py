"""The club, for a hosted table: the asyncio shell round a `ClubHost`."""

from collections.abc import Callable, Mapping, Set
from functools import partial

from net.club.guest import explain
from net.club.host import ClubHost, ToGuest
from net.club.runner import ClubRunner
from net.host.peers import Peer
from net.protocol.club import ClubFromGuest, ClubProblem
from net.protocol.messages import Status
from net.transport.link import Link


class TableClub:
    def __init__(
        self,
        club: ClubHost,
        links: Mapping[Peer, Link],
        note: Callable[[str], None],
        on_new_matches: Callable[[], None],
    ) -> None:
        self._club, self._links = club, links
        self._note, self._on_new_matches = note, on_new_matches
        self._status: Status | None = None
        self._present: set[Peer] = set()
        self._stored = 0
        self._runner = ClubRunner(self._deliver, self._in_play)

    def follow(self, status: Status, present: Set[Peer]) -> None:
        """Call this whenever the table has changed."""
        if status is not self._status:
            self._status = status
            self._runner.submit(partial(self._club.see, status))
        for peer in self._present - present:
            self._runner.submit(partial(self._club.depart, peer))
        for peer in present - self._present:
            self._runner.submit(partial(self._club.arrive, peer, peer.player))
        self._present = set(present)

    def receive(self, peer: Peer, message: ClubFromGuest) -> None:
        """Raises `ProtocolError`."""
        self._runner.submit(partial(self._club.receive, peer, message), peer)

    async def close(self) -> None:
        await self._runner.close(self._club.close)

    def _in_play(self) -> bool:
        return bool(self._status and self._status.under_way)

    def _deliver(self, output: ToGuest) -> None:
        peer, message = output
        if isinstance(message, ClubProblem):
            self._note(f"Warning: {explain(message)}")
        if isinstance(peer, Peer) and peer in self._links:
            self._links[peer].send(message)
        # During a match there is no need, since the table ranks again when that ends.
        if self._stored != self._club.stored and not self._in_play():
            self._stored = self._club.stored
            self._on_new_matches()
