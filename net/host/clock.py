"""The host's time, less the stretches in which its process did not run.

A stopped process answers nobody, so that time must not count against the player on turn.
"""

import asyncio
import threading
import time

BEAT = 1.0
STALL = 3.0
"""A longer gap between two looks at the time means that the process was stopped."""


class RunningClock:
    def __init__(self) -> None:
        self._last = self._now = time.monotonic()
        self._lock = threading.Lock()

    def now(self) -> float:
        with self._lock:
            before, self._last = self._last, time.monotonic()
            gap = self._last - before
            self._now += gap if gap < STALL else BEAT
            return self._now

    async def run(self) -> None:
        """Look at the time often enough to tell a quiet table from a stopped one."""
        while True:
            self.now()
            await asyncio.sleep(BEAT)
