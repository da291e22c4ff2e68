"""A hosted table: the asyncio shell round a `Table`, with its links, timer and announcement."""

import asyncio
import hmac
import socket
from collections import deque
from collections.abc import Callable, Coroutine, Sequence
from contextlib import AsyncExitStack, suppress
from functools import partial
from typing import NamedTuple, cast

from msgspec.structs import replace

from engine.messages import Text
from net import limits
from net.club.host import ClubHost
from net.crypto.keys import Identity
from net.errors import Code, Ended, ProtocolError, Refused
from net.host.clock import RunningClock
from net.host.club import TableClub
from net.host.peers import Effect, HangUp, Note, Peer, Send
from net.host.table import Table
from net.lan.address import Address, invitation, own_addresses
from net.lan.discovery import Announcer, TableNotice
from net.protocol.club import ClubFromGuest, ClubMessage
from net.protocol.code import Guesses
from net.protocol.handshake import HostHandshake, VersionMismatch
from net.protocol.messages import (
    PROTOCOL,
    AnyFromGuest,
    Hello,
    Refusal,
    Standby,
    Status,
    TableMoved,
)
from net.reasons import Rejected, because
from net.store.clubs import found_club
from net.store.database import Database, StorageError
from net.store.tables import ListenOptions, TableState
from net.text import check_code
from net.transport.link import Link, LinkLost, LocalLink
from net.worker import Worker

_POLL = 0.05


class SshServing(NamedTuple):
    address: Address
    fingerprint: str
    """Of the server's key, as a client shows it."""


class Host:
    def __init__(
        self, identity: Identity, state: TableState, db: Database, warnings: Sequence[Text]
    ) -> None:
        self.identity = identity
        self.state = state
        self.listening = state.listening
        self.warnings = warnings
        """What went wrong with storage while the table was being opened."""
        self.cleanup = AsyncExitStack()
        """Whatever must be closed with the table."""
        self.seat_cleanup: AsyncExitStack | None = None
        """That of the host's own session, which outlasts a table that moves. None if headless."""
        self.web_url: str | None = None
        """Set by whoever serves this table to browsers."""
        self.ssh: SshServing | None = None
        """Set by whoever serves it over SSH."""
        self.failure: Exception | None = None
        """What has stopped the table: a fault in its own logic, or a successor."""
        self.stopped = asyncio.Event()
        self._notes: deque[str] = deque(maxlen=20)
        self._on_note: Callable[[str], None] = self._notes.append
        self._db = db
        self._worker = Worker("table")
        self._table: Table
        self._links: dict[Peer, Link] = {}
        self._entered: set[Peer] = set()
        """The peers that have had a status, and so can be told of the table's club."""
        self._tasks: set[asyncio.Task[None]] = set()
        self._timer: asyncio.TimerHandle | None = None
        self._announcer: Announcer | None = None
        self._network = AsyncExitStack()
        self._clock = RunningClock()
        self._guesses = Guesses()
        self._club: TableClub | None = None
        self._mismatched: set[str] = set()
        self._background: list[asyncio.Task[None]] = []

    async def start(
        self, sock: socket.socket | None, log: Sequence[bytes], inherited: bool = False
    ) -> None:
        self.run_until_stopped(self._clock.run())
        table = partial(
            Table, self.identity, self.state, self._db, self._clock.now(), log, inherited
        )
        try:
            self._table = await self._worker.run(table)
            await self._worker.run(self._table.store)  # Before anyone is told of the table.
        except BaseException:
            self._stop()
            raise
        if self.listening and sock:
            # Imported here, so that a table with no network does not load TLS.
            from net.transport.listener import Listener

            handshake = HostHandshake(
                self.identity.public,
                self.state.id,
                self.listening.code,
                self._is_seated,
                self._guesses,
            )
            listener = Listener(self.identity, handshake, self._serve, self._note_mismatch)
            await listener.start(sock)
            self._announcer = Announcer(self.listening.bind)
            self._network.push_async_callback(listener.wait_closed)
            self._network.push_async_callback(self._announcer.close)
            self._network.callback(listener.stop)
        self._tick()

    def run_until_stopped(self, task: Coroutine[None, None, None]) -> None:
        self._background.append(asyncio.create_task(task))

    @property
    def status(self) -> Status:
        return self._table.status

    @property
    def addresses(self) -> list[Address]:
        """Where guests can reach the table, the likeliest first. Empty with no network."""
        if self.listening is None or self.listening.port is None:
            return []
        return [Address(host, self.listening.port) for host in own_addresses(self.listening.bind)]

    @property
    def invitation(self) -> str | None:
        """The line to pass on."""
        return invitation(self.addresses[0], self.listening.code) if self.listening else None

    def take_notes(self, on_note: Callable[[str], None]) -> None:
        """Hear one line for each event of note, beginning with those that came while opening."""
        self._on_note = on_note
        while self._notes:
            on_note(self._notes.popleft())

    def connect(self, hello: Hello) -> Link:
        """A link for the host's own screen, which is a guest like any other."""
        ours, theirs = LocalLink.pair()
        self._spawn(self._serve(ours, hello))
        return theirs

    async def check_code(self, code: str, address: str) -> None:
        """Raises `Refused` for a visitor's wrong code, which counts against their own address.

        Visitors connect from this machine, so the handshake would count them all as one.
        """
        if self.listening and self.listening.code:
            typed = check_code(code)
            async with self._guesses.attempt(address):
                if not hmac.compare_digest(typed, self.listening.code):
                    raise Rejected(Code.CODE, "code-wrong")

    async def listen(self, listening: ListenOptions) -> None:
        """Keep a further way in with the table. Raises `Refused`."""
        await self._tell(partial(self._table.listen, listening))
        self.listening = listening

    async def choose_club(self, name: str) -> None:
        """Raises `Refused`."""
        assert self.listening
        try:
            club = await self._worker.run(partial(found_club, self._db, name))
        except StorageError as error:
            raise Refused(Code.DISK, error.message) from None
        await self.listen(replace(self.listening, club=club.id))

    async def close(self, keep: bool) -> None:
        """Tell the guests, and stop. With `keep`, a match under way can be resumed."""
        if self._worker.closed:
            return
        await self._tell(lambda now: self._table.close(keep))
        self._stop()
        await self._network.aclose()
        if self._club:
            await self._club.close()
        await asyncio.wait([*self._tasks, *self._background])
        await self._worker.close()
        await self.cleanup.aclose()

    async def wait_for_results(self) -> None:
        """Give those who were away at the end of the match a little time to get its result."""
        with suppress(TimeoutError):
            async with asyncio.timeout(limits.HANDSHAKE_TIME):
                while self._table.missed_the_end and not self.stopped.is_set():
                    await asyncio.sleep(_POLL)

    # A change of host

    @property
    def heir(self) -> Standby | None:
        """Who has the table, once this host has given it up."""
        return self._table.heir

    async def offer(self, heir: bytes) -> Standby:
        """Ask a guest, and wait for a yes. Returns where they will listen. Raises `Refused`."""
        await self._tell(partial(self._table.offer, heir))
        while not self.stopped.is_set():
            if await self._worker.run(partial(self._table.acceptance, heir)):
                return await self._worker.run(partial(self._table.standby_of, heir))
            await asyncio.sleep(_POLL)
        raise Rejected(Code.CLOSED, "table-closed")

    async def withdraw_offer(self) -> None:
        await self._tell(self._table.withdraw_offer)

    async def take_ending(self, log: Sequence[bytes]) -> None:
        """The match under way has been finished at another host. Raises `Refused`."""
        await self._tell(partial(self._table.take_ending, log))

    async def hand_over(self, heir: bytes) -> bool:
        """False if the heir has not accepted yet. Raises `Refused`."""
        await self._tell(partial(self._table.hand_over, heir))
        return self.heir is not None

    async def rivals(self) -> tuple[Sequence[bytes], list[Standby]]:
        """The log, and where to look for a successor to it."""
        return await self._worker.run(lambda: self._table.room.rivals(self._clock.now()))

    async def give_way(self, successor: Standby) -> None:
        await self._tell(partial(self._table.give_way, TableMoved(successor)))

    def _is_seated(self, identity: bytes) -> bool:
        return any(chair.identity == identity for chair in self._table.status.seats)

    def _note_mismatch(self, mismatch: VersionMismatch) -> None:
        """Once for each name, and only so many, since anyone can send a hello."""
        name, theirs = mismatch.guest_name, mismatch.guests
        if name not in self._mismatched and len(self._mismatched) < limits.CONNECTIONS:
            self._mismatched.add(name)
            who = "they" if theirs < PROTOCOL else "this host"
            self._on_note(
                f"{name} was turned away: their Ocho speaks protocol {theirs} and this one"
                f" {PROTOCOL}, so {who} must upgrade"
            )

    def _spawn(self, work: Coroutine[None, None, None]) -> None:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    def _tick(self) -> None:
        self._spawn(self._tell(self._table.tick))

    async def _serve(self, link: Link, hello: Hello) -> None:
        """One message at a time from each peer, so none can queue up work ahead of the others."""
        peer = Peer.from_hello(hello, link.ends[1] if link.ends else None)
        self._links[peer] = link
        if len(readers := [each for each in self._links if each.log_only]) > limits.SEATS:
            self._links.pop(readers[0]).close()  # They take no place, so no other limit holds them.
        try:
            await self._tell(partial(self._table.arrive, peer))
            if peer.status:
                self._entered.add(peer)
                self._follow_club()
            while peer in self._links and not self.stopped.is_set():
                message = await link.receive(AnyFromGuest)
                if isinstance(message, ClubMessage):
                    if self._club:
                        self._club.receive(peer, cast(ClubFromGuest, message))
                    continue
                quick = self._worker.idle and self._table.is_quick(message)
                await self._tell(partial(self._table.receive, peer, message), quick)
        except ProtocolError:
            link.send(Refusal(Code.PROTOCOL, because("protocol")))
        except LinkLost:
            pass
        finally:
            link.close()
            self._entered.discard(peer)
            self._follow_club()
            if self._links.pop(peer, None):
                await self._tell(partial(self._table.depart, peer))

    async def _tell(self, event: Callable[[float], list[Effect]], quick: bool = False) -> None:
        if self.stopped.is_set():
            return
        try:
            effects, wake = await self._worker.run(
                lambda: (event(self._clock.now()), self._table.wake), quick
            )
        except Refused:
            raise
        except Exception as error:
            self.failure = error  # What is on disk is sound, so the match can be resumed.
            self._stop()
            return
        for effect in effects:
            match effect:
                case Send(peer, message) if peer in self._links:
                    self._links[peer].send(message)
                case HangUp(peer) if peer in self._links:
                    self._links.pop(peer).close()
                case Note(text):
                    self._on_note(text)
        if heir := self._table.heir:
            self.failure = Ended(Code.MOVED, self._table.farewell(heir).message)
            self._stop()
        self._wake_at(wake)
        self._announce()
        self._follow_club()

    def _follow_club(self) -> None:
        if not (club := self._table.room.club) or self.stopped.is_set():
            return
        self._club = self._club or TableClub(
            ClubHost(club, self.identity.public, self._db, self.status, self.state.headless),
            self._links,
            lambda text: self._on_note(text),
            lambda: self._spawn(self._tell(self._table.rank_again)),
        )
        self._club.follow(self.status, self._entered)

    def _wake_at(self, moment: float | None) -> None:
        if self._timer:
            self._timer.cancel()
        if moment is not None and not self.stopped.is_set():
            delay = moment - self._clock.now()
            self._timer = asyncio.get_running_loop().call_later(delay, self._tick)

    def _stop(self) -> None:
        self.stopped.set()
        self._wake_at(None)
        for task in self._background:
            task.cancel()
        while self._links:
            self._links.popitem()[1].close()

    def _announce(self) -> None:
        if not (self._announcer and self.listening and self.listening.port):
            return
        status = self._table.status
        self._announcer.announce(
            TableNotice(
                table=self.state.id,
                fingerprint=self.identity.public,
                host=status.host,
                game=status.options.rules.name,
                seated=len(status.seats),
                seats=status.options.seats,
                private=self.listening.code is not None,
                under_way=status.under_way,
                port=self.listening.port,
            )
        )
