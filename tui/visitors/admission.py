"""All the visitors of one table, however they came: who is let in, and how many."""

import asyncio
from collections.abc import Callable
from pathlib import Path
from typing import ClassVar, Self, TypeVar

from engine.messages import Text, nmsg
from net import Host
from tui.visitors.homes import Homes
from tui.visitors.visitor import Visitor

MOST_VISITORS = 12

_CLOSING_TIME = 2.0

Kind = TypeVar("Kind", bound=Visitor)


def no_room() -> Text:
    return nmsg(
        "This table already has {count} person in a browser or over SSH, which is its limit.",
        "This table already has {count} people in browsers or over SSH, which is its limit.",
        MOST_VISITORS,
    )


class Visitors:
    _of_table: ClassVar[dict[Host, Self]] = {}

    def __init__(self, host: Host) -> None:
        self.homes = Homes(host.state.host, host.state.id.hex())
        self.present: dict[Path, Visitor] = {}
        self._host = host

    @classmethod
    def of(cls, host: Host) -> Self:
        """The same for each of a table's servers, so that they keep one limit between them."""
        if host not in cls._of_table:
            cls._of_table[host] = cls(host)
            host.cleanup.callback(cls._of_table.pop, host)
        return cls._of_table[host]

    async def staying(self, home: Path) -> Visitor | None:
        """The visitor with this home. One who is leaving is waited for: their profile is locked."""
        while (visitor := self.present.get(home)) and visitor.ending:
            await asyncio.wait([visitor.task])
        return visitor

    def admit(self, home: Path, arrive: Callable[[], Kind]) -> Kind | None:
        """A new visitor for a home that nobody is `staying` in. None if there is no room."""
        if self._host.stopped.is_set() or not self._make_room_for(home):
            return None
        self.homes.prepare(home, self.present)
        self.present[home] = visitor = arrive()
        visitor.task.add_done_callback(lambda task: self.present.pop(home))
        return visitor

    def _make_room_for(self, home: Path) -> bool:
        """At the limit, a returning player takes the place of a visitor who has not sat down."""
        active = [visitor for visitor in self.present.values() if not visitor.ending]
        if len(active) < MOST_VISITORS:
            return True
        unseated = next((visitor for visitor in active if visitor.session is None), None)
        if not (unseated and self.homes.has_sat(home)):
            return False
        unseated.end("full")
        return True

    async def dismiss_all(self) -> None:
        """Seated visitors get a moment to hear from the table why it has closed."""
        if seated := [visitor.task for visitor in self.present.values() if visitor.session]:
            await asyncio.wait(seated, timeout=_CLOSING_TIME)
        for visitor in self.present.values():
            visitor.end(None if visitor.session else "shut")
        if tasks := [visitor.task for visitor in self.present.values()]:
            await asyncio.wait(tasks)
