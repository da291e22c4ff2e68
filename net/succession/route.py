"""How a session reaches a table in its own process. This imports nothing of the network."""

from collections.abc import Awaitable, Callable
from contextlib import suppress

from msgspec import Struct

from engine.messages import msg
from net.account import Account
from net.club.guest import ClubGuest
from net.errors import Code, Ended, Refused
from net.guest.election import ToPeer
from net.guest.guest import Guest, Output
from net.host.shell import Host
from net.protocol.handshake import Caller
from net.protocol.messages import Greeting, Known, Pledge, Refusal, Welcome
from net.transport.link import Link, LinkLost

RunJob = Callable[[Callable[[], list[Output]]], Awaitable[None]]
"""Runs a job of the guest's, and sees to its output."""


class Arrival(Struct, frozen=True):
    link: Link
    welcome: Welcome
    host: bytes
    address: str
    known: Known | None = None
    pledge: Pledge | None = None
    """These two are what the host was told of this guest's log and vote."""


class Route:
    def __init__(self, guest: Guest, caller: Caller, account: Account, host: Host | None) -> None:
        self.guest = guest
        self.account = account
        self.host = host
        """Set while this process hosts the table."""
        self.run_job: RunJob
        """Set by the session."""
        self.club = ClubGuest(
            guest.identity, guest.progress.bookmark.table, account.db, visitor=caller.browser
        )
        self._caller = caller
        self._first: Arrival | None = None

    async def arrive(self) -> Arrival:
        """A link to the table. Raises `Ended` if there will be none."""
        first, self._first = self._first, None
        return first or await self._next_arrival()

    async def _next_arrival(self) -> Arrival:
        host, guest = self.host, self.guest
        assert host
        me, greeting = guest.identity.public, Greeting.ours(host.state.id, bytes(32), False)
        link = host.connect(self._caller.hello(me, greeting, guest.tracker.known, **guest.claims))
        with suppress(LinkLost):
            reply = await link.receive(Welcome | Refusal)
            if isinstance(reply, Refusal):
                raise Ended(reply.code, reply.message)
            address = str(host.addresses[0]) if host.state.inherited else ""
            return Arrival(link, reply, me, address)
        raise host.failure or Ended(Code.CLOSED, msg("The table is closed."))

    async def hand_over(self, heir: bytes) -> None:
        raise Refused(Code.HEIR, msg("Only the host of a table with guests can hand it over."))

    # With no network, there is nothing to do about these.

    async def offered(self) -> None:
        """The host has offered this guest the table."""

    def send(self, output: ToPeer) -> None:
        """Send something to another guest."""

    def wake_search(self) -> None:
        """The guest's player has made a choice."""

    def avoid(self, host: bytes) -> None:
        """Leave alone for a while a host that could not prove that the table is theirs."""

    def close(self) -> None:
        """The session is over."""
