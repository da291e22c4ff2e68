"""Notices over multicast DNS: the only module that knows zeroconf.

A host that crashes says no goodbye, and zeroconf's own browser would list its table for at least
19 minutes. So a table's records live for only `LIFETIME` seconds, a listener asks again as they
near their end, and the list of tables is whatever is still alive in zeroconf's cache.
"""

import heapq
import math
import time
from collections.abc import Iterable, Sequence
from contextlib import suppress
from ipaddress import IPv4Address, IPv6Address, ip_address
from itertools import islice
from typing import TypeVar

from zeroconf import (  # type: ignore[attr-defined]  # Its __all__ leaves out the DNS classes.
    DNSAddress,
    DNSCache,
    DNSOutgoing,
    DNSPointer,
    DNSQuestion,
    DNSRecord,
    DNSService,
    DNSText,
    Error,
    ServiceInfo,
    current_time_millis,
)
from zeroconf.asyncio import AsyncZeroconf

from net.lan.address import Network, is_loopback, nearest_first, own_networks
from net.lan.notice import TableNotice, read_notice, write_notice

SERVICE = "_ocho._tcp.local."
LIFETIME = 10
MOST_TABLES = 64
MOST_ADDRESSES = 8
FAILURES = (OSError, ValueError, Error)
"""What `Multicast` raises when the network, or the address that it was given, is no good."""

_LONGEST_INTERVAL = 3600.0
_MOST_NAMES = 4 * MOST_TABLES
_QUERY, _TYPE_PTR, _CLASS_IN = 0, 12, 1  # From RFC 1035; zeroconf keeps its own names private.

_Record = TypeVar("_Record", bound=DNSRecord)


class Questions:
    """When to ask, by section 5.2 of RFC 6762: at intervals that double from a second to an hour,
    and when an answer has had four fifths of its life."""

    def __init__(self) -> None:
        self._last = self._next = -math.inf
        self._interval = 0.5

    def due(self, now: float, fading: bool) -> bool:
        """Whether to ask now, which is then taken as done."""
        if now < self._last + 1 or not (fading or now >= self._next):
            return False
        if now >= self._next:
            self._interval = min(2 * self._interval, _LONGEST_INTERVAL)
            self._next = now + self._interval
        self._last = now
        return True


class Multicast:
    """Multicast sockets on this machine's addresses, as they were when it was made."""

    def __init__(self, addresses: Sequence[str]) -> None:
        self._addresses = addresses
        self._networks = own_networks()
        self._zeroconf = _open(addresses)
        self._published: TableNotice | None = None
        self._questions = Questions()

    async def publish(self, notice: TableNotice) -> None:
        """Announce the notice, unless it is the one already out."""
        if notice == self._published:
            return
        if self._published and self._published.table != notice.table:
            await self._zeroconf.async_unregister_all_services()
        await self._zeroconf.zeroconf.async_wait_for_start()
        # A table's name is unique, so there is no need to register it by probing for rivals.
        sending = await self._zeroconf.async_update_service(describe(notice, self._addresses))
        await sending  # Its repeats must not overtake the next notice.
        self._published = notice

    async def ask(self) -> None:
        """Ask every table to announce itself again, if it is time to."""
        await self._zeroconf.zeroconf.async_wait_for_start()
        if not self._questions.due(time.monotonic(), _fading(self._zeroconf.zeroconf.cache)):
            return
        query = DNSOutgoing(_QUERY)
        query.add_question(DNSQuestion(SERVICE, _TYPE_PTR, _CLASS_IN))
        self._zeroconf.zeroconf.async_send(query)

    def heard(self) -> list[TableNotice]:
        """The tables that have announced themselves lately."""
        return notices_in(self._zeroconf.zeroconf.cache, self._networks)

    async def aclose(self) -> None:
        """Say goodbye, if anything was announced, and close the sockets."""
        await self._zeroconf.async_close()


def describe(notice: TableNotice, addresses: Sequence[str]) -> ServiceInfo:
    """The DNS records of a table."""
    return ServiceInfo(
        SERVICE,
        f"{notice.table.hex()}.{SERVICE}",
        port=notice.port,
        properties=write_notice(notice),
        server=f"ocho-{notice.table.hex()}.local.",
        parsed_addresses=list(addresses[:MOST_ADDRESSES]),
        host_ttl=LIFETIME,
        other_ttl=LIFETIME,
    )


def notices_in(cache: DNSCache, networks: Sequence[Network]) -> list[TableNotice]:
    """The usable notices in a cache, in a steady order. A flood crowds out only older ones."""
    pointers = _alive(cache, SERVICE, DNSPointer)
    latest = heapq.nlargest(_MOST_NAMES, pointers, key=_heard_at)
    notices = (_notice(cache, pointer.alias, networks) for pointer in latest)
    kept = set(islice(filter(None, notices), MOST_TABLES))
    return sorted(kept, key=lambda notice: (notice.host.casefold(), notice.table))


def _fading(cache: DNSCache) -> bool:
    old = current_time_millis() - LIFETIME * 800
    return any(pointer.created <= old for pointer in _alive(cache, SERVICE, DNSPointer))


def _open(addresses: Sequence[str]) -> AsyncZeroconf:
    """Use every IPv4 address. If one is dead, or there are none, use the best that works."""
    ipv4 = [address for address in addresses if ":" not in address]
    for choice in filter(None, [ipv4, *([address] for address in addresses)]):
        with suppress(OSError, RuntimeError):
            return AsyncZeroconf(interfaces=choice)
    raise OSError("no adapter can multicast")


def _notice(cache: DNSCache, name: str, networks: Sequence[Network]) -> TableNotice | None:
    # Notices sent within a second of each other do not replace one another in the cache.
    service = max(_alive(cache, name, DNSService), key=_heard_at, default=None)
    text = max(_alive(cache, name, DNSText), key=_heard_at, default=None)
    if service is None or text is None:
        return None
    records = heapq.nlargest(MOST_ADDRESSES, _alive(cache, service.server, DNSAddress), _heard_at)
    hosts = {ip_address(record.address) for record in records if len(record.address) in (4, 16)}
    addresses = nearest_first([host for host in hosts if _may_dial(host, not networks)], networks)
    entries = ServiceInfo(SERVICE, f"table.{SERVICE}", properties=text.text).decoded_properties
    return read_notice(entries, service.port, tuple(addresses))


def _may_dial(host: IPv4Address | IPv6Address, offline: bool) -> bool:
    """A stranger must not point us at our own loopback; with no network there are no strangers."""
    if is_loopback(str(host)):
        return offline
    return not (host.is_multicast or host.is_unspecified or host.is_reserved)


def _alive(cache: DNSCache, name: str, kind: type[_Record]) -> Iterable[_Record]:
    now = current_time_millis()
    for record in cache.entries_with_name(name):
        # Our own lifetime applies too, whatever a stranger asked for.
        fresh = now - record.created < LIFETIME * 1000 and not record.is_expired(now)
        # zeroconf retires a replaced record by dating it now and giving it a second to live.
        if fresh and record.ttl > 1 and isinstance(record, kind):
            yield record


def _heard_at(record: DNSRecord) -> float:
    return record.created
