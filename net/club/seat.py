"""The club, for a session: the asyncio shell round a `ClubGuest`."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from net import limits
from net.club.guest import ClubGuest, ClubOutput
from net.club.runner import ClubRunner
from net.club.scene import ClubScene
from net.errors import Refused
from net.protocol import club as c
from net.transport.link import Link


class ClubSeat:
    def __init__(
        self,
        guest: ClubGuest,
        publish: Callable[[ClubScene | Refused], None],
        in_play: Callable[[], bool],
    ) -> None:
        self.scene: ClubScene | None = None
        self._guest, self._publish = guest, publish
        self._runner = ClubRunner(self._deliver, in_play)
        self._link: Link | None = None
        self._offered_on: Link | None = None
        self._host = b""
        self._changed = asyncio.Event()

    def connected(self, link: Link, host: bytes) -> None:
        self._link, self._host = link, host

    def receive(self, message: c.ClubFromHost) -> None:
        """Raises `ProtocolError`."""
        if self._offered_on is not self._link:  # A table with no club never starts the thread.
            self._offered_on = self._link
            self._submit(partial(self._guest.connected, self._host))
        self._submit(partial(self._guest.receive, message), id(self._link))

    def answer(self, join: bool) -> None:
        """Agree to join the table's club, or decline."""
        self._submit(partial(self._guest.answer, join))

    def admit(self, identity: bytes, admitted: bool = True) -> None:
        if self._link:
            self._link.send(c.Admit(identity, admitted))

    async def settled(self, expected: Callable[[], bool]) -> None:
        """Wait while a club is `expected` and its records are still moving."""
        with suppress(TimeoutError):
            while expected() and (self.scene is None or self.scene.busy):
                self._changed.clear()
                await asyncio.wait_for(self._changed.wait(), limits.CLUB_SILENCE)

    def wake(self) -> None:
        """What `settled` expects may have changed."""
        self._changed.set()

    async def close(self) -> None:
        await self._runner.close(self._guest.close)

    def _submit(self, job: Callable[[], list[ClubOutput]], sender: int | None = None) -> None:
        # An answer goes to the link that it was made for: a later one may be another host's.
        link = self._offered_on
        self._runner.submit(lambda: [(link, output) for output in job()], sender)

    def _deliver(self, addressed: tuple[Link | None, ClubOutput]) -> None:
        link, output = addressed
        if isinstance(output, ClubScene):
            self.scene = output
            self.wake()
        if isinstance(output, ClubScene | Refused):
            self._publish(output)
        elif link:
            link.send(output)
