"""Runs one side of a club on a thread of its own, behind the game."""

import asyncio
import time
from collections import Counter
from collections.abc import Callable, Hashable
from typing import Generic, TypeVar

from engine.messages import msg
from net.errors import ProtocolError
from net.worker import Worker

T = TypeVar("T")

_MOST_WAITING = 128
"""The most jobs that one sender may have queued. An honest one waits for its answers."""
_REST = 7
"""In a match, how many times as long as it has worked the thread then rests."""
_LEAST_REST = 0.02


class ClubRunner(Generic[T]):
    """Checking a record holds the interpreter's lock, and storing it the database's. A move must
    seldom meet either, so while a match is under way the work takes only a part of the time."""

    def __init__(self, deliver: Callable[[T], None], in_play: Callable[[], bool]) -> None:
        self._deliver, self._in_play = deliver, in_play
        self._worker = Worker("club")
        self._jobs: asyncio.Queue[tuple[Hashable, Callable[[], list[T]]]] = asyncio.Queue()
        self._waiting = Counter[Hashable]()
        self._task = asyncio.create_task(self._run())

    def submit(self, job: Callable[[], list[T]], sender: Hashable = None) -> None:
        """Raises `ProtocolError` if too many of a `sender`'s jobs are waiting."""
        if sender is not None and self._waiting[sender] >= _MOST_WAITING:
            raise ProtocolError(msg("Too many messages about the club came at once."))
        self._waiting[sender] += 1
        self._jobs.put_nowait((sender, job))

    async def close(self, last_job: Callable[[], None]) -> None:
        """Raises whatever fault has stopped the work."""
        self._task.cancel()
        await asyncio.wait([self._task])
        await self._worker.run(last_job)
        await self._worker.close()
        if not self._task.cancelled():
            self._task.result()

    async def _run(self) -> None:
        owed = 0.0
        while True:
            sender, job = await self._jobs.get()
            began = time.monotonic()
            for output in await self._worker.run(job):
                self._deliver(output)
            self._waiting -= Counter([sender])
            owed = owed + _REST * (time.monotonic() - began) if self._in_play() else 0.0
            while owed > _LEAST_REST and self._in_play():
                await asyncio.sleep(_LEAST_REST)
                owed -= _LEAST_REST
