"""How a session reaches a table on the network, whose host can change, even to this process."""

import asyncio
import time
from functools import partial

from msgspec.structs import replace

from engine.messages import msg
from net import limits
from net.account import Account
from net.errors import Code, Ended, OchoError, Refused
from net.guest.dial import Contact, dial_again
from net.guest.election import ToPeer
from net.guest.guest import Guest
from net.guest.takeover import Takeover
from net.host.shell import Host
from net.lan.address import Address
from net.protocol.handshake import Caller
from net.replica.start import read_start
from net.succession.route import Arrival, Route
from net.succession.search import TableSearch
from net.succession.successor import watch_for_successor

_TIME_TO_ACCEPT = limits.HANDSHAKE_TIME / 2


class NetworkRoute(Route):
    def __init__(self, guest: Guest, caller: Caller, account: Account, host: Host | None) -> None:
        super().__init__(guest, caller, account, host)
        self._search = TableSearch(guest, caller, lambda job: self.run_job(job))
        self.restoring = False
        """Begin by waiting for a host that was lost when the last process ended."""
        self._time_limit: tuple[float, OchoError] | None = None
        self._offer: asyncio.TimerHandle | None = None

    async def introduce(self, contact: Contact, pinned: bool) -> bool:
        """Begin at a place that has already been reached. Returns whether it is a table."""
        arrival = await self._search.introduce(contact, pinned)
        welcome = arrival.welcome
        self._first = None if welcome.standing_by or welcome.wants_log else arrival
        return self._first is not None

    def give_up_after(self, seconds: float, error: OchoError) -> None:
        """Limit the first search, during which the player has no scene to look at."""
        self._time_limit = seconds, error

    async def _next_arrival(self) -> Arrival:
        if self.host and self.host.heir:
            await self.host.close(keep=False)
            [address, *_], self.host = self.host.addresses, None
            self._search.port.prefer(address.host, address.port)
        if self.restoring:
            self.restoring = False
            await self.run_job(partial(self.guest.restore, time.monotonic()))
        while not self.host:
            if self._offer:
                self._offer.cancel()
            if arrival := await self._find_table():
                self._search.port.shut()
                return arrival
            if self.guest.takeover:
                await self._open(self.guest.takeover)
        return await super()._next_arrival()

    async def _find_table(self) -> Arrival | None:
        if self.guest.status or not self._time_limit:
            return await self._search.run()
        seconds, error = self._time_limit
        try:
            return await asyncio.wait_for(self._search.run(), seconds)
        except TimeoutError:
            raise error from None

    async def _open(self, takeover: Takeover) -> None:
        await self._search.listen()
        sock = self._search.port.give()
        if sock is None:
            raise Ended(Code.LOST, msg("The table came to you, but your port could not be opened."))
        # A false host could name any club, so one is inherited only on proof: a host's own, or the
        # mark on the match, which is all that a guest has after a restart.
        mark = read_start(takeover.log[0]).club if takeover.log else None
        club, listening = mark.id if mark else self.club.proven, takeover.state.listening
        state = replace(takeover.state, listening=listening and replace(listening, club=club))
        host = Host(self.guest.identity, state, self.account.db, ())
        try:
            await host.start(sock, takeover.log, inherited=True)
        except BaseException:
            sock.close()
            raise
        host.run_until_stopped(watch_for_successor(host))
        self.host = host

    async def offered(self) -> None:
        """A guest that is offered the table listens, so that the host can try to reach it."""
        wait = self.guest.offered_until - time.monotonic()
        if wait > 0:
            await self._search.listen()
            if self._offer:
                self._offer.cancel()
            self._offer = asyncio.get_running_loop().call_later(wait, self._search.port.shut)

    def send(self, output: ToPeer) -> None:
        self._search.send(output)

    def wake_search(self) -> None:
        self._search.changed.set()

    def avoid(self, host: bytes) -> None:
        self._search.avoid(host)

    async def hand_over(self, heir: bytes) -> None:
        """Nothing is given up until the heir has answered where the others will call it."""
        if (host := self.host) is None:
            return await super().hand_over(heir)
        standby = await host.offer(heir)
        address, give_up = Address(standby.host, standby.port), time.monotonic() + _TIME_TO_ACCEPT
        while time.monotonic() < give_up:
            if contact := await dial_again(address, heir):
                contact.link.close()
                if await host.hand_over(heir):
                    return None
            await asyncio.sleep(0.05)
        await host.withdraw_offer()
        reason = msg(
            "Nothing answers at {address}: a firewall may be in the way. Choose someone else, or"
            " keep the match.",
            address=str(address),
        )
        raise Refused(Code.HEIR, reason)

    def close(self) -> None:
        if self._offer:
            self._offer.cancel()
        self._search.port.release()
