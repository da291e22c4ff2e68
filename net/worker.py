"""A thread for one piece of logic, so that proofs, bots and the disk never hold the event loop."""

import asyncio
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any, TypeVar

T = TypeVar("T")


class Worker:
    """Runs jobs one at a time, in the order given, and returns their results in that order."""

    def __init__(self, name: str) -> None:
        self.closed = False
        self._last: Future[Any] | None = None
        self._thread = ThreadPoolExecutor(1, name)

    @property
    def idle(self) -> bool:
        return self._last is None

    async def run(self, job: Callable[[], T], quick: bool = False) -> T:
        """A `quick` job, which costs less than handing it over, runs here if no other is ahead."""
        if quick and self.idle:
            return job()
        self._last = future = self._thread.submit(job)
        try:
            return await asyncio.wrap_future(future)
        finally:
            # A job that was cancelled in the queue is done, though the one ahead of it may not be.
            if self._last is future and future.done() and not future.cancelled():
                self._last = None

    async def close(self) -> None:
        """Finish the jobs already given."""
        self.closed = True
        await self.run(lambda: None)
        self._thread.shutdown(wait=False)
