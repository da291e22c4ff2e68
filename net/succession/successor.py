"""A host that was cut off, or stopped, looks for a successor among its guests' reserved ports.

It gives way only to a log that it has checked, whose later election its own voters took part in.
"""

import asyncio
import time
from collections.abc import Sequence
from contextlib import closing, suppress
from typing import NamedTuple

from engine.messages import msg
from net import limits
from net.crypto.keys import Identity
from net.errors import OchoError, ProtocolError
from net.guest.dial import Contact, dial_again
from net.host.shell import Host
from net.lan.address import Address
from net.lan.discovery import TableBrowser
from net.protocol.handshake import Caller
from net.protocol.messages import Entries, Known, Ping, Standby
from net.replica.replica import Replica
from net.replica.start import match_id
from net.store.tables import TableState


class Successor(NamedTuple):
    place: Standby
    name: str
    finished: Sequence[bytes] = ()
    """Its log, if the match has ended there."""


async def fetch_log(caller: Caller, contact: Contact, match: bytes) -> tuple[bytes, ...]:
    """A table's log of a match, unchecked, without taking a place there. Raises `OchoError`."""
    link, log, size = contact.link, list[bytes](), 0
    with closing(link), suppress(TimeoutError):
        async with asyncio.timeout(limits.HANDSHAKE_TIME):
            known, table = Known(match, 0), (link, contact.fingerprint, contact.greeting)
            welcome = await caller.introduce(*table, known, pinned=True, log_only=True)
            link.admit()
            while welcome.log and size <= limits.LOG:
                if len(log) >= max(welcome.log.length, 1):
                    return tuple(log)
                piece: Entries = await link.receive(Entries | Ping)
                log += piece.entries
                size += sum(map(len, piece.entries)) + len(piece.entries)
    raise ProtocolError(msg("No log came."))


class SuccessorSearch:
    def __init__(self, identity: Identity, state: TableState) -> None:
        self._caller = Caller(
            identity, state.host, state.listening.code if state.listening else None
        )
        self._checkpoint = state.checkpoint
        self._refuted: dict[bytes, float] = {}
        """Until when a rival whose log did not hold is left alone, as checking one is slow."""

    async def find(self, log: Sequence[bytes], places: Sequence[Standby]) -> Successor | None:
        """Who has taken over the match in this log."""
        now = time.monotonic()
        asked = (self._ask(log, p) for p in places if self._refuted.get(p.identity, now) <= now)
        return next(filter(None, await asyncio.gather(*asked)), None)

    async def _ask(self, log: Sequence[bytes], place: Standby) -> Successor | None:
        with suppress(OchoError):
            contact = await dial_again(Address(place.host, place.port), place.identity)
            if contact is None:
                return None
            theirs = await fetch_log(self._caller, contact, match_id(log[0]))
            self._refuted[place.identity] = time.monotonic() + limits.LOG_CHECK_EVERY
            return await asyncio.to_thread(self._judge, log, theirs, place)
        return None

    def _judge(
        self, log: Sequence[bytes], other: Sequence[bytes], place: Standby
    ) -> Successor | None:
        ours, theirs = (Replica.run(each, None, self._checkpoint) for each in (log, other))
        seat = theirs.seat_of(place.identity)
        if seat is None or (theirs.id, theirs.host) != (ours.id, place.identity):
            return None
        wins = theirs.overrules(ours)
        finished = other if theirs.match.over else ()
        return Successor(place, theirs.players[seat].name, finished) if wins else None


async def watch_for_successor(host: Host) -> None:
    """Make a table give way if its absent players have carried its match on elsewhere."""
    search = SuccessorSearch(host.identity, host.state)
    browser = TableBrowser(lambda notices: None)
    try:
        while True:
            await asyncio.sleep(limits.RETRY_EVERY)
            log, places = await host.rivals()
            await (browser.start() if places else browser.close())
            rivals = {place.identity for place in places}
            places += [
                Standby(notice.fingerprint, notice.addresses[0], notice.port)
                for notice in browser.notices
                if notice.table == host.state.id and notice.fingerprint in rivals
            ][: limits.SEATS]
            if found := await search.find(log, places):
                return await host.give_way(found.place)
    finally:
        await browser.close()
