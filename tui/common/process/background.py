"""Slow work that a screen waits for."""

import asyncio
from collections.abc import Callable
from typing import TypeVar

from engine.messages import Text
from net import reporting

T = TypeVar("T")

_REDRAW = 0.2


async def in_background(work: Callable[[], T], show: Callable[[Text], object]) -> T:
    """Do it on a thread. `show` is told, on the event loop, how far it has got.

    Work that is cancelled stops at its next report, and a transaction that it is in is undone.
    """
    loop, awaited = asyncio.get_running_loop(), True

    def report(progress: Text) -> None:
        if not awaited:
            raise asyncio.CancelledError
        loop.call_soon_threadsafe(lambda: awaited and show(progress))

    def reported() -> T:
        with reporting(report, _REDRAW, _REDRAW):
            return work()

    try:
        return await asyncio.to_thread(reported)
    finally:
        awaited = False
