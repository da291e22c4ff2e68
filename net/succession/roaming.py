"""The way to a table that has a network, and so may be here, elsewhere, or on the move."""

import asyncio
import time
from functools import partial

from net import limits
from net.account import Account
from net.errors import Code, Ended, OchoError, Refused
from net.guest.dial import Contact, dial_again
from net.guest.election import Tell
from net.guest.guest import Guest
from net.guest.inheritance import Inheritance
from net.host.shell import Host
from net.lan.address import Address
from net.protocol.handshake import Caller
from net.succession.route import Arrival, Route
from net.succession.scout import keep_watch
from net.succession.search import Finder

_TIME_TO_ACCEPT = limits.HANDSHAKE_TIME / 2


class RoamingRoute(Route):
    def __init__(self, guest: Guest, caller: Caller, account: Account, host: Host | None) -> None:
        super().__init__(guest, caller, account, host)
        self._finder = Finder(guest, caller, lambda job: self.tell(job))
        self.restoring = False
        """Begin with the wait for a lost host that the last process was closed in."""
        self._patience: tuple[float, OchoError] | None = None
        self._offer: asyncio.TimerHandle | None = None

    async def introduce(self, contact: Contact, pinned: bool) -> bool:
        """Begin at a place that has already been reached. Returns whether it is a table."""
        arrival = await self._finder.introduce(contact, pinned)
        self._first = None if arrival.welcome.standing_by else arrival
        return self._first is not None

    def give_up_after(self, seconds: float, trouble: OchoError) -> None:
        """For a first search, in which the player has no scene to look at."""
        self._patience = seconds, trouble

    async def _next_arrival(self) -> Arrival:
        if self.host and self.host.heir:
            await self.host.close(keep=False)
            [address, *_], self.host = self.host.addresses, None
            self._finder.porch.prefer(address.host, address.port)
        if self.restoring:
            self.restoring = False
            await self.tell(partial(self.guest.restore, time.monotonic()))
        while not self.host:
            if self._offer:
                self._offer.cancel()
            if arrival := await self._search():
                self._finder.porch.shut()
                return arrival
            if self.guest.inheritance:
                await self._open(self.guest.inheritance)
        return await super()._next_arrival()

    async def _search(self) -> Arrival | None:
        if self.guest.status or not self._patience:
            return await self._finder.search()
        seconds, trouble = self._patience
        try:
            return await asyncio.wait_for(self._finder.search(), seconds)
        except TimeoutError:
            raise trouble from None

    async def _open(self, inheritance: Inheritance) -> None:
        await self._finder.listen()
        sock = self._finder.porch.give()
        if sock is None:
            raise Ended(Code.LOST, "The table came to you, but your port could not be opened.")
        host = Host(self.guest.identity, inheritance.state, self.account.db, ())
        try:
            await host.start(sock, inheritance.log, inherited=True)
        except BaseException:
            sock.close()
            raise
        host.attend(keep_watch(host))
        self.host = host

    async def offered(self) -> None:
        """A guest that is offered the table listens, so that the host can try to reach it."""
        wait = self.guest.offered_until - time.monotonic()
        if wait > 0:
            await self._finder.listen()
            if self._offer:
                self._offer.cancel()
            self._offer = asyncio.get_running_loop().call_later(wait, self._finder.porch.shut)

    def send(self, tell: Tell) -> None:
        self._finder.send(tell)

    def nudge(self) -> None:
        self._finder.news.set()

    def shun(self, host: bytes) -> None:
        self._finder.shun(host)

    async def hand_over(self, heir: bytes) -> None:
        """Nothing is given up until the heir has answered where the others will call it."""
        if (host := self.host) is None:
            return await super().hand_over(heir)
        standby = await host.offer(heir)
        address, give_up = Address(standby.host, standby.port), time.monotonic() + _TIME_TO_ACCEPT
        while time.monotonic() < give_up:
            if contact := await dial_again([address], heir):
                contact.link.close()
                if await host.hand_over(heir):
                    return None
            await asyncio.sleep(0.05)
        await host.withdraw_offer()
        reason = f"Nothing answers at {address}: a firewall may be in the way"
        raise Refused(Code.HEIR, f"{reason}. Choose someone else, or keep the match.")

    def close(self) -> None:
        if self._offer:
            self._offer.cancel()
        self._finder.porch.release()
