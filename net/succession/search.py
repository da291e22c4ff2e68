"""Looking for a lost table: calling every place where it may be, all at once, until one answers.

A place that answers may be no table, but a guest who has lost it too. The two then talk for as
long as their link lasts: that is the election.
"""

import asyncio
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import ExitStack, suppress
from functools import partial
from typing import NoReturn

from msgspec.structs import replace

from engine.messages import msg
from net import limits
from net.errors import Code, Ended, OchoError, ProtocolError, Refused
from net.guest.dial import Contact, dial
from net.guest.election import PeerLink, ToPeer
from net.guest.guest import Guest
from net.host.peers import Peer
from net.lan.address import Address, parse_address
from net.lan.discovery import TableBrowser
from net.protocol.election import FromPeer
from net.protocol.handshake import Caller
from net.protocol.messages import Hello, Refusal, Welcome
from net.reasons import because
from net.succession.route import Arrival, RunJob
from net.succession.standby_port import StandbyPort
from net.succession.successor import fetch_log
from net.transport.link import Link, LinkLost

_FIRST_PAUSE, _LONGEST_PAUSE = 0.01, 0.5
_MOST_PLACES = 24
_TRY_AGAIN = (Code.WAIT, Code.BUSY, Code.SUPERSEDED)


class TableSearch:
    """One guest's calls to tables and to other guests."""

    def __init__(self, guest: Guest, caller: Caller, run_job: RunJob) -> None:
        self.port = StandbyPort()
        self._guest = guest
        self._caller = caller
        self._run_job = run_job
        self._links: dict[PeerLink, Link] = {}
        self._avoided_until: dict[bytes, float] = {}
        self._found: list[Arrival | BaseException] = []
        self.changed = asyncio.Event()
        """Set to make the search look at the guest again."""
        self._searching = False
        self._locks: defaultdict[bytes, asyncio.Lock] = defaultdict(asyncio.Lock)
        """One call at a time to each, as a second would replace the first."""

    @property
    def _own_caller(self) -> Caller:
        caller, guest = self._caller, self._guest
        code = guest.status.code if guest.status else caller.code
        return replace(caller, code=code, watch=caller.watch and not guest.has_sat)

    async def introduce(self, contact: Contact, pinned: bool) -> Arrival:
        """Raises `Refused` or `LinkLost`."""
        guest, link, claims = self._guest, contact.link, self._guest.claims
        known = guest.tracker.known
        if guest.role.hosts and link.ends:
            number = self.port.reserve(link.ends[0][0], guest.standby.port if guest.standby else 0)
            claims |= {"end": link.ends[0], "port": number}
        try:
            async with asyncio.timeout(limits.HANDSHAKE_TIME):
                welcome = await self._own_caller.introduce(
                    link,
                    contact.fingerprint,
                    contact.greeting,
                    known,
                    pinned,
                    **claims,
                )
        except (TimeoutError, LinkLost, ProtocolError):
            raise LinkLost(
                msg("The table at {address} broke off: try again.", address=str(contact.address))
            ) from None
        link.admit()
        return Arrival(
            link, welcome, contact.fingerprint, str(contact.address), known, claims["pledge"]
        )

    async def listen(self) -> None:
        if standby := self._guest.standby:
            self.port.reserve(standby.host, standby.port)
            table = self._guest.progress.bookmark.table
            await self.port.listen(self._guest.identity, table, self._answer)

    def send(self, output: ToPeer) -> None:
        if link := self._links.get(output.link):
            link.send(output.message)

    def avoid(self, identity: bytes) -> None:
        self._avoided_until[identity] = time.monotonic() + limits.HANDSHAKE_TIME

    async def run(self) -> Arrival | None:
        """None if the table is now this guest's to open, or must be looked for again."""
        guest, calls = self._guest, dict[tuple[bytes, Address], asyncio.Task[None]]()
        browser = TableBrowser(lambda notices: self.changed.set())
        self._searching = True
        try:
            while not (self._found or guest.takeover):
                self.changed.clear()
                await self._run_job(partial(guest.tick, time.monotonic(), self.port.listening))
                if guest.wants_calls and not self.port.listening:
                    await self.listen()
                    await self._run_job(partial(guest.tick, time.monotonic(), self.port.listening))
                for place in self._places(browser):
                    if place not in calls and len(calls) < _MOST_PLACES:
                        calls[place] = asyncio.create_task(self._keep_calling(*place))
                if not self._caller.browser:
                    await browser.start()
                with suppress(TimeoutError):
                    async with asyncio.timeout(guest.wake and guest.wake - time.monotonic()):
                        await (asyncio.sleep(0) if guest.takeover else self.changed.wait())
        except BaseException as error:
            self._found.insert(0, error)
        self._searching = False
        for task in calls.values():
            task.cancel()
        while self._links:
            self._links.popitem()[1].close()
        await asyncio.gather(*calls.values(), browser.close(), return_exceptions=True)
        return await self._best()

    async def _best(self) -> Arrival | None:
        found, self._found, best = self._found, [], None
        try:
            if found and isinstance(found[0], BaseException):
                raise found[0]
            await self._run_job(self._guest.disconnect_all)
            # A table that admitted this guest before it voted, or got a better log, is asked again.
            now = self._guest.tracker.known, self._guest.progress.pledge
            arrivals = _arrivals(found)
            if not self._guest.takeover:
                best = next((each for each in arrivals if (each.known, each.pledge) == now), None)
            return best
        finally:
            for each in _arrivals(found):
                if each is not best:
                    each.link.close()

    def _places(self, browser: TableBrowser) -> Iterator[tuple[bytes, Address]]:
        guest, bookmark = self._guest, self._guest.progress.bookmark
        if bookmark.address:
            yield bookmark.fingerprint, parse_address(bookmark.address)
        if self._caller.browser:
            return
        yield from ((each.identity, Address(each.host, each.port)) for each in guest.places)
        hosts = {bookmark.fingerprint, *(each.identity for each in guest.places)}
        for notice in browser.notices:
            if notice.fingerprint in hosts - {guest.identity.public}:
                yield from (
                    (notice.fingerprint, Address(at, notice.port)) for at in notice.addresses
                )

    async def _keep_calling(self, identity: bytes, address: Address) -> None:
        pause = _FIRST_PAUSE
        try:
            while not self._found:
                await asyncio.sleep(self._avoided_until.get(identity, 0) - time.monotonic())
                talked = await self._call(identity, address)
                pause = _FIRST_PAUSE if talked else min(2 * pause, _LONGEST_PAUSE)
                await asyncio.sleep(pause)
        except Exception as error:
            self._found.append(error)
            self.changed.set()

    async def _call(self, identity: bytes, address: Address) -> bool:
        """Returns whether another guest answered and then hung up, perhaps to open the table."""
        try:
            contact = await dial(address, limits.RETRY_EVERY)
        except OchoError:
            return False
        bookmark = self._guest.progress.bookmark
        pinned = identity == bookmark.fingerprint
        with ExitStack() as stack, suppress(LinkLost):
            stack.callback(contact.link.close)
            if contact.fingerprint != identity or self._locks[identity].locked() or self._found:
                return False
            if contact.greeting.table != bookmark.table:
                return pinned and await self._table_is_gone(contact)
            async with self._locks[identity]:
                try:
                    arrival = await self.introduce(contact, pinned=True)
                except Refused as refused:
                    if refused.code in _TRY_AGAIN:
                        return False
                    if pinned:
                        raise Ended(refused.code, refused.message) from None
                    self.avoid(identity)
                    return False
                if arrival.welcome.wants_log:
                    for message in self._guest.whole_log():
                        contact.link.send(message)
                    with suppress(OchoError):
                        await contact.link.receive(FromPeer)  # It hangs up once it has judged.
                    return False
                if arrival.welcome.standing_by:
                    return await self._talk(PeerLink(identity, incoming=False), contact.link)
            self._found.append(arrival)
            self.changed.set()
            stack.pop_all()
        return False

    async def _table_is_gone(self, contact: Contact) -> NoReturn:
        """The host has opened another table, but may still have the end of the match."""
        bookmark = self._guest.progress.bookmark
        if bookmark.place and bookmark.unfinished:
            with suppress(OchoError):
                log = await fetch_log(self._own_caller, contact, bookmark.place.match)
                await self._run_job(partial(self._guest.take_log, log))
        reason = msg("The table is gone, and its host has a new one: join again.")
        if bookmark.host:
            reason = msg(
                "The table is gone, and {host} has a new one: join again.", host=bookmark.host
            )
        raise Ended(Code.CLOSED, reason)

    async def _answer(self, link: Link, hello: Hello) -> None:
        if hello.log_only or not (self._searching and self._guest.may_call(hello.identity)):
            link.send(Refusal(Code.BUSY, because("no-host-yet")))
        else:
            link.send(Welcome(None, standing_by=True))
            if standby := Peer.from_hello(hello, link.ends[1] if link.ends else None).standby:
                await self._run_job(partial(self._guest.learn_of, standby))
            await self._talk(PeerLink(hello.identity, incoming=True), link)

    async def _talk(self, peer: PeerLink, link: Link) -> bool:
        guest = self._guest
        if not guest.may_call(peer.identity):
            return False
        if older := self._links.get(peer):
            older.close()
        self._links[peer], lost = link, False
        try:
            await self._run_job(partial(guest.meet, peer))
            while self._links.get(peer) is link:
                await self._run_job(partial(guest.hear, peer, await link.receive(FromPeer)))
                self.changed.set()
        except OchoError as error:
            lost = isinstance(error, LinkLost)
        if self._links.get(peer) is link:
            del self._links[peer]
            await self._run_job(partial(guest.disconnect, peer))
            self.changed.set()
        return lost


def _arrivals(found: list[Arrival | BaseException]) -> list[Arrival]:
    return [each for each in found if isinstance(each, Arrival)]
