"""Long loops say how far they have got, to whichever front end is waiting for them.

A loop goes through `metered`. Outside `reporting`, as at a table, that does nothing.
"""

import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TypeVar

from engine.messages import Series, Text

T = TypeVar("T")
Report = Callable[[Text], None]
"""Is told what is being done, and what share of it is done, as one line."""


class _Meter:
    def __init__(self, report: Report, delay: float, interval: float) -> None:
        self._report, self._interval = report, interval
        self._due = time.monotonic() + delay
        self._part: tuple[Text, float, float] | None = None
        """Of the item in hand: the outermost loop's label, the share done before it, its own."""

    def follow(self, items: Iterable[T], count: int, doing: Text) -> Iterator[T]:
        """A loop within another fills in that one's item, so the share only ever grows."""
        outer = self._part
        doing, start, width = outer or (doing, 0.0, 1.0)
        try:
            for done, item in enumerate(items):
                share = start + width * done / count
                self._part = doing, share, width / count
                if (now := time.monotonic()) >= self._due:
                    self._due = now + self._interval
                    self._report(Series([doing, f"{int(share * 100)}%"], " "))
                yield item
        finally:
            self._part = outer


_meter: ContextVar[_Meter | None] = ContextVar("meter", default=None)


def metered(items: Iterable[T], count: int, doing: Text) -> Iterable[T]:
    meter = _meter.get()
    return meter.follow(items, count, doing) if meter else items


@contextmanager
def reporting(report: Report, delay: float, interval: float) -> Iterator[None]:
    """Report on the block's loops once it has run for `delay` seconds, and then at intervals."""
    token = _meter.set(_Meter(report, delay, interval))
    try:
        yield
    finally:
        _meter.reset(token)
