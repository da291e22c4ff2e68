"""Finding tables on the LAN: a host announces its notice, and a guest browses for notices.

Discovery is a convenience, since typing an address always works. So it runs in a background
task, never makes its caller wait, and treats every failure alike: it logs it and tries again a
little later. The same task watches the machine's addresses and starts afresh when they change,
which covers a laptop that wakes on another network.
"""

import asyncio
import importlib
import logging
import os
from collections.abc import Awaitable, Callable
from contextlib import aclosing, suppress
from typing import TYPE_CHECKING

from net.lan.address import is_loopback, own_addresses
from net.lan.notice import TableNotice

if TYPE_CHECKING:
    from net.lan.mdns import Multicast

__all__ = ["Announcer", "TableBrowser", "TableNotice", "enabled", "look_for"]

RECHECK_EVERY = 2.0
"""Seconds between looks at our own addresses."""
LISTEN_EVERY = 0.2
"""Seconds between looks at what was heard, which also caps how often a flood redraws a list."""

log = logging.getLogger(__name__)


def enabled() -> bool:
    """Whether this process may announce and browse."""
    return os.environ.get("OCHO_DISCOVERY", "").strip().lower() not in ("off", "0", "no", "false")


class Announcer:
    """Keeps one table's notice on the network. Use it from a running event loop."""

    def __init__(self, bind: str | None) -> None:
        self._bind = bind
        self._silent = not enabled() or is_loopback(bind or "")
        self._notice: TableNotice
        self._changed = asyncio.Event()
        self._task: asyncio.Task[None] | None = None

    def announce(self, notice: TableNotice) -> None:
        """Make this the table's notice. Repeating one sends nothing."""
        if self._silent:
            return
        self._notice = notice
        self._changed.set()
        self._task = self._task or asyncio.create_task(_keep_running(self._bind, self._publish))

    async def close(self) -> None:
        """Withdraw the notice for good."""
        self._silent = True
        await _stop(self._task)

    async def _publish(self, multicast: "Multicast") -> None:
        self._changed.clear()
        await multicast.publish(self._notice)
        with suppress(TimeoutError):
            async with asyncio.timeout(RECHECK_EVERY):
                await self._changed.wait()


class TableBrowser:
    """Keeps `notices` up to date, and calls `on_change` with them on the event loop."""

    def __init__(self, on_change: Callable[[list[TableNotice]], None]) -> None:
        self.notices: list[TableNotice] = []
        self._on_change = on_change
        self._task: asyncio.Task[None] | None = None

    async def start(self) -> None:
        """Begin listening, without waiting for the network."""
        if enabled() and self._task is None:
            self._task = asyncio.create_task(_keep_running(None, self._listen, self._forget))

    async def close(self) -> None:
        """Stop listening."""
        task, self._task = self._task, None
        await _stop(task)

    async def _listen(self, multicast: "Multicast") -> None:
        for _ in range(round(RECHECK_EVERY / LISTEN_EVERY)):
            await multicast.ask()
            await asyncio.sleep(LISTEN_EVERY)
            self._show(multicast.heard())

    def _forget(self) -> None:
        self._show([])

    def _show(self, notices: list[TableNotice]) -> None:
        if notices != self.notices:
            self.notices = notices
            self._on_change(notices)


async def look_for(wanted: Callable[[TableNotice], bool], timeout: float) -> list[TableNotice]:
    """The first wanted tables to be heard of. Empty after `timeout`, or if discovery is off."""
    if not enabled():
        return []
    changes: asyncio.Queue[list[TableNotice]] = asyncio.Queue()
    browser = TableBrowser(changes.put_nowait)
    await browser.start()
    found: list[TableNotice] = []
    try:
        with suppress(TimeoutError):
            async with asyncio.timeout(timeout):
                while not found:
                    found = list(filter(wanted, await changes.get()))
    finally:
        await browser.close()
    return found


async def _keep_running(
    bind: str | None,
    work: Callable[["Multicast"], Awaitable[None]],
    on_failure: Callable[[], None] = lambda: None,
) -> None:
    """Repeat `work` until cancelled, on sockets that follow the machine's addresses."""
    # Importing zeroconf and listing adapters each take long enough to make a screen stutter.
    mdns = await asyncio.to_thread(importlib.import_module, "net.lan.mdns")
    while True:
        try:
            addresses = await asyncio.to_thread(own_addresses, bind)
            async with aclosing(mdns.Multicast(addresses)) as multicast:
                while addresses == await asyncio.to_thread(own_addresses, bind):
                    await work(multicast)
        except mdns.FAILURES as error:
            log.debug("Discovery failed and will try again: %r", error)
            on_failure()
            await asyncio.sleep(RECHECK_EVERY)


async def _stop(task: asyncio.Task[None] | None) -> None:
    if task is not None:
        task.cancel()
        await asyncio.wait([task])
