"""A seat at a table, for a front end: the asyncio shell round a `Guest`.

    async for update in session:   # a Scene to draw; a Refused or a NewHost to tell
        ...                        # raises Ended if the table ends

The session reconnects by itself, follows its table to a new host, and says so in its scenes.
"""

import asyncio
import time
from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack, suppress
from functools import partial
from typing import Self

from msgspec.structs import replace

from engine.messages import msg
from engine.moves import Move
from net import limits
from net.club.scene import ClubScene
from net.club.seat import ClubSeat
from net.errors import Code, Ended, ProtocolError, Refused
from net.guest.election import ToPeer
from net.guest.guest import Output, UntrustedHost
from net.guest.scene import NewHost, Scene
from net.host.shell import Host
from net.protocol import messages as m
from net.protocol.club import ClubMessage
from net.protocol.election import OutageChoice
from net.succession.route import Arrival, Route
from net.text import check_chat
from net.transport.link import Link, LinkLost
from net.worker import Worker

Update = Scene | Refused | NewHost

_MOST_UNREAD = 256
_SAVE_DELAY = 0.5


class Session:
    def __init__(self, route: Route) -> None:
        self.scene: Scene
        """The latest scene, which may be ahead of the updates not yet read."""
        self.address = ""
        """Where the table was last reached. Empty for one that was opened in this process."""
        self.cleanup = AsyncExitStack()
        """Whatever must be closed with the session."""
        self._route, route.run_job = route, self._run_job
        self._guest = route.guest
        self._link: Link | None = None
        self._moved = asyncio.Event()
        self._worker = Worker("guest")
        self._updates: asyncio.Queue[Update | BaseException | None] = asyncio.Queue()
        self._has_room = asyncio.Event()
        self._has_room.set()
        self._seated: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        self._read: tuple[str, int] | None = None
        """The match and round whose scores the player is done with."""
        self._saving: asyncio.Task[None] | None = None
        self._closing: asyncio.Task[None] | None = None
        self.club = ClubSeat(route.club, self._publish_club, self._in_play)
        self._task = asyncio.create_task(self._run())
        self._task.add_done_callback(lambda _: self.club.wake())

    async def seated(self) -> Self:
        """Wait for the first scene. From here on, the session closes its account."""
        self.cleanup.callback(self._route.account.close)
        for warning in self._route.account.warnings:
            self.warn(Refused(Code.DISK, warning))
        try:
            await self._seated
        except BaseException:
            await self.close()
            raise
        return self

    @property
    def host(self) -> Host | None:
        """Set while this process hosts the table, which can change."""
        return self._route.host

    @property
    def scores_read(self) -> bool:
        match = self.scene.match
        return match is not None and self._read == (match.id, len(match.results))

    async def __aiter__(self) -> AsyncIterator[Update]:
        while (update := await self._updates.get()) is not None:
            if self._updates.qsize() < _MOST_UNREAD:
                self._has_room.set()
            if not isinstance(update, Update):
                raise update
            yield update

    # What a player can do

    async def move(self, move: Move | str, step: int | None = None) -> None:
        """Raises `Refused` with a reason for the player. With `step`, only if it is still that."""
        await self._run_job(partial(self._guest.move, move, step), self._guest.is_quick())

    def say(self, text: str) -> None:
        """Raises `Refused` if the text is empty or too long."""
        self.request(m.Say(check_chat(text)))

    def request(self, request: m.Request) -> None:
        """Ask the table for something. If it refuses, that comes as an update."""
        if self.scene.connected and self._link:
            self._link.send(request)
        elif not isinstance(request, m.Wake | m.Ready):
            self.warn(
                Refused(Code.RECONNECTING, msg("The connection is down: wait until it is back."))
            )

    def ready(self) -> None:
        """Done with the scores of the round."""
        if match := self.scene.match:
            self._read = match.id, len(match.results)
            self.request(m.Ready(len(match.results)))

    async def again(self) -> None:
        """Done with the scores of the match: back to the lobby, ready for the next."""
        await self._run_job(self._guest.again)

    def take_hint(self) -> None:
        """Call this before showing a hint. Raises `Refused` at a table that has none."""
        self._guest.take_hint()

    async def choose(self, choice: OutageChoice) -> None:
        """What to do about a host that is lost. Raises `Refused`."""
        await self._run_job(partial(self._guest.choose, choice))
        self._route.wake_search()

    async def hand_over(self, heir: bytes) -> None:
        """Pass the table to one of the scene's `heirs`, and become its guest. Raises `Refused`."""
        self._moved.clear()
        await self._route.hand_over(heir)
        with suppress(TimeoutError):  # The table is no longer ours, whether or not we reach it.
            await asyncio.wait_for(self._moved.wait(), limits.HANDSHAKE_TIME)

    async def answer_offer(self, accept: bool) -> None:
        """Take the table or decline it, while the scene says `offered`. Raises `Refused`."""
        await self._run_job(partial(self._guest.answer_offer, accept, time.monotonic()))
        await self._route.offered()

    async def wait_for_results(self) -> None:
        """If this seat hosts, wait for the others to have the result of the match."""
        if self.host:
            await self.host.wait_for_results()

    async def choose_club(self, name: str) -> None:
        """Play for this club from the next match on, founding it if it is new. Raises `Refused`."""
        if not (self.host and self.host.listening) or self.scene.status.club:
            reason = msg("Only the host of a table with guests can name its club, and only once.")
            raise Refused(Code.CLUB, reason)
        await self.host.choose_club(name)

    async def wait_for_club(self) -> None:
        """If this seat is a member of the table's club, wait until their records are exchanged."""
        await self.club.settled(
            lambda: bool(self.scene.status.club and self.scene.connected and not self._task.done())
        )

    async def leave(self, keep: bool = False) -> None:
        """Leave on purpose, and close the table if it is here. `keep` keeps its match on disk."""
        self._closing = self._closing or asyncio.create_task(self._close(True, keep))
        await asyncio.shield(self._closing)

    async def close(self) -> None:
        """Stop as if the link had dropped: no key is given up, and a table hosted here is kept."""
        self._closing = self._closing or asyncio.create_task(self._close(False, keep=True))
        await asyncio.shield(self._closing)

    def warn(self, warning: Refused) -> None:
        self._updates.put_nowait(warning)

    # The link

    async def _close(self, on_purpose: bool, keep: bool) -> None:
        at_table = not self._task.done()
        self._task.cancel()
        await asyncio.wait([self._task])
        if self._saving:
            self._saving.cancel()
        if host := self.host:
            await host.close(keep)
            if not (keep or host.heir):
                await self._run_job(self._guest.forget_table)
        elif at_table and on_purpose:
            await self._run_job(self._guest.leave)
        await self._run_job(self._guest.save)
        self._route.close()
        if self._link:
            self._link.close()
            await self._link.wait_closed()
        await self._worker.close()
        await self.club.close()
        await self.cleanup.aclose()
        self._updates.put_nowait(None)

    async def _run(self) -> None:
        try:
            while True:
                arrival = await self._route.arrive()
                with suppress(LinkLost):
                    await self._follow_host(arrival)
                arrival.link.close()
                await self._run_job(partial(self._guest.lost, time.monotonic()))
        except Exception as error:
            self._route.close()
            if self._link:
                self._link.close()
            if isinstance(error, ProtocolError):
                error = Ended(
                    Code.PROTOCOL,
                    msg(
                        "The host is not playing by the protocol. {problem}", problem=error.message
                    ),
                )
            if self._seated.done():
                self._updates.put_nowait(error)
            else:
                self._seated.set_exception(error)

    async def _follow_host(self, arrival: Arrival) -> None:
        self._link, self.address = arrival.link, arrival.address
        self.club.connected(arrival.link, arrival.host)
        await self._run_job(
            partial(self._guest.connected, arrival.host, arrival.address), quick=True
        )
        message: m.FromHost | m.Welcome = arrival.welcome
        try:
            while True:
                job = partial(self._guest.receive, message, time.monotonic())
                await self._run_job(job, self._guest.is_quick(message))
                if isinstance(message, m.HostOffer):
                    await self._route.offered()
                self._saving = self._saving or asyncio.create_task(self._save_soon())
                message = await (
                    self._next() if self._seated.done() else self._next_before_seated()
                )
        except UntrustedHost:
            if not self._seated.done():
                raise
            self._route.avoid(arrival.host)

    async def _next(self) -> m.FromHost:
        assert self._link
        while True:
            await self._has_room.wait()  # A host cannot fill memory faster than the screen reads.
            message: m.AnyFromHost = await self._link.receive(m.AnyFromHost)
            if not isinstance(message, ClubMessage):
                return message
            if self._seated.done() and self.scene.connected:
                self.club.receive(message)

    async def _next_before_seated(self) -> m.FromHost:
        """Nobody reads updates before the first scene, so a host must not delay or flood."""
        if self._has_room.is_set():
            with suppress(TimeoutError):
                return await asyncio.wait_for(self._next(), limits.HANDSHAKE_TIME)
        raise ProtocolError(msg("It let you in, and did not show you the table."))

    async def _save_soon(self) -> None:
        """The screen does not wait for the bookmark, and a burst of entries writes it once."""
        await asyncio.sleep(_SAVE_DELAY)
        self._saving = None
        await self._run_job(self._guest.save)

    async def _run_job(self, job: Callable[[], list[Output]], quick: bool = False) -> None:
        if self._worker.closed:
            raise Refused(Code.CLOSED, msg("You have left the table."))
        for output in await self._worker.run(job, quick):
            if isinstance(output, Ended):
                raise output
            if isinstance(output, Update):
                self._publish(output)
            elif isinstance(output, ToPeer):
                self._route.send(output)
            elif self._link:
                self._link.send(output)

    def _in_play(self) -> bool:
        return self._seated.done() and self.scene.status.under_way

    def _publish_club(self, update: ClubScene | Refused) -> None:
        self._publish(update if isinstance(update, Refused) else self.scene)

    def _publish(self, update: Update) -> None:
        if isinstance(update, Scene):
            update = replace(update, club=self.club.scene if update.status.club else None)
            if not update.connected:
                self.club.wake()
            back = self._seated.done() and update.connected and not self.scene.connected
            self.scene = update
            if back and self.scores_read:
                self.ready()  # The host may have forgotten, or never heard.
            if not self._seated.done():
                self._seated.set_result(None)
        elif isinstance(update, NewHost):
            self._moved.set()
        self._updates.put_nowait(update)
        if self._updates.qsize() >= _MOST_UNREAD:
            self._has_room.clear()
