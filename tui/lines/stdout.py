"""Standard output as lines. A thread writes them, so a reader who stops holds up nothing else."""

import asyncio
import os
import queue
import select
import stat
import sys
import threading
import time
from contextlib import suppress

MOST_UNREAD = 4 * 1024 * 1024
_LAST_WORDS = 1.0


def _write_at_once(line: bytes) -> bytes:
    """Returns what is left. A pipe that has room takes this much without blocking."""
    if sys.platform != "win32" and len(line) <= select.PIPE_BUF:
        with suppress(OSError):  # The thread will meet it too, and report it.
            if stat.S_ISFIFO(os.fstat(1).st_mode) and select.select([], [1], [], 0)[1]:
                return line[os.write(1, line) :]
    return line


class LineWriter:
    def __init__(self) -> None:
        self.error: OSError | None = None
        self.broken = asyncio.Event()
        """Set with `error`. From then on, lines go nowhere."""
        self._loop = asyncio.get_running_loop()
        self._lines: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        self._unread = 0
        self._wrote = asyncio.Event()
        threading.Thread(target=self._pump, name="stdout", daemon=True).start()

    def say(self, text: str) -> None:
        if self.error is None:
            line = f"{text}\n".replace("\n", os.linesep).encode(sys.stdout.encoding, "replace")
            if line := line if self._unread else _write_at_once(line):
                self._unread += len(line)
                self._lines.put(line)

    @property
    def full(self) -> bool:
        return self._unread > MOST_UNREAD

    async def drain(self, to: int = MOST_UNREAD) -> None:
        """Wait until no more than this many bytes are left to write."""
        while self._unread > to and self.error is None:
            self._wrote.clear()
            await self._wrote.wait()

    async def finish(self, stop: asyncio.Event) -> None:
        """Write what is left. Once told to `stop`, the reader gets only a moment to take it."""
        written, stopped = asyncio.create_task(self.drain(0)), asyncio.create_task(stop.wait())
        await asyncio.wait([written, stopped], return_when=asyncio.FIRST_COMPLETED)
        stopped.cancel()
        with suppress(TimeoutError):
            await asyncio.wait_for(written, _LAST_WORDS)

    def _pump(self) -> None:
        # Not `sys.stdout`, whose lock a daemon thread must not hold when Python exits.
        with suppress(RuntimeError):  # The loop has closed.
            try:
                with open(1, "wb", buffering=0, closefd=False) as file:
                    while line := self._lines.get():
                        rest = line
                        while rest:
                            if (count := file.write(rest)) is None:  # It is non-blocking, and full.
                                time.sleep(0.02)
                            rest = rest[count or 0 :]
                        self._loop.call_soon_threadsafe(self._written, len(line))
            except OSError as error:
                self._loop.call_soon_threadsafe(self._break, error)

    def _written(self, count: int) -> None:
        self._unread -= count
        self._wrote.set()

    def _break(self, error: OSError) -> None:
        self.error = error
        self.broken.set()
        self._written(self._unread)
