"""Standard input as lines, on every platform, without holding the event loop."""

import asyncio
import os
import stat
import threading
import time
from collections.abc import AsyncIterator
from contextlib import suppress

from engine.messages import msg
from net import OchoError
from tui.common.process.terminal import is_terminal

LONGEST_LINE = 4096
_CHUNK = 65536


class InputLost(OchoError):
    """The terminal has gone, which is not the player's way of ending the input."""


def is_null() -> bool:
    """Whether there was never going to be any input, as with `< /dev/null`."""
    try:
        return stat.S_ISCHR(os.fstat(0).st_mode) and not is_terminal(0)
    except OSError:
        return True


def lines() -> AsyncIterator[str | None]:
    """Each line as it comes. Raises `InputLost`."""
    return lines_in(_chunks())


async def lines_in(chunks: AsyncIterator[bytes]) -> AsyncIterator[str | None]:
    """A line that is too long is None as soon as that is known, and no part of it is obeyed."""
    begun: bytes | None = b""  # None in the rest of a line that is too long.
    async for chunk in chunks:
        *ends, rest = chunk.split(b"\n")
        for end in ends:
            if begun is not None:
                yield _text(begun + end)
            begun = b""
        if begun is not None and len(begun := begun + rest) > LONGEST_LINE:
            begun = None
            yield None
    if begun:
        yield _text(begun)


def _text(line: bytes) -> str | None:
    return None if len(line) > LONGEST_LINE else line.decode("utf-8-sig", "replace").strip()


async def _chunks() -> AsyncIterator[bytes]:
    loop, was_terminal, was_null = asyncio.get_running_loop(), is_terminal(0), is_null()
    read: asyncio.Queue[bytes | None] = asyncio.Queue()
    wanted = threading.Semaphore(0)

    def pump() -> None:
        # Not `sys.stdin`, whose lock a daemon thread must not hold when Python exits.
        with suppress(RuntimeError):  # The loop has closed.
            with suppress(OSError), open(0, "rb", buffering=0, closefd=False) as file:
                while wanted.acquire():
                    while (chunk := file.read(_CHUNK)) is None:  # A parent made it non-blocking.
                        time.sleep(0.02)
                    loop.call_soon_threadsafe(read.put_nowait, chunk)
            loop.call_soon_threadsafe(read.put_nowait, None)

    threading.Thread(target=pump, name="stdin", daemon=True).start()
    wanted.release()
    while chunk := await read.get():
        yield chunk
        wanted.release()
    if (chunk is None and not was_null) or was_terminal != is_terminal(0):
        raise InputLost(msg("Standard input can no longer be read."))
