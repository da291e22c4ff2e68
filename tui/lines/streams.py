"""Where a line mode reads and writes: this process's own streams, or a visitor's."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import AbstractContextManager
from typing import Protocol

from tui.common.process import signals
from tui.lines import stdin
from tui.lines.stdout import LineWriter


class LineOutput(Protocol):
    """What a seat needs of a `LineWriter`."""

    error: OSError | None
    broken: asyncio.Event

    def say(self, text: str, /) -> None: ...

    async def drain(self) -> None: ...

    async def finish(self, stop: asyncio.Event) -> None: ...


class Streams(Protocol):
    input_is_null: bool

    @property
    def output(self) -> LineOutput: ...

    def lines(self) -> AsyncIterator[str | None]:
        """As `stdin.lines`."""

    def on_termination(self, stop: Callable[[], None]) -> AbstractContextManager[None]: ...


class StandardStreams:
    def __init__(self) -> None:
        self.output, self.input_is_null = LineWriter(), stdin.is_null()

    def lines(self) -> AsyncIterator[str | None]:
        return stdin.lines()

    def on_termination(self, stop: Callable[[], None]) -> AbstractContextManager[None]:
        return signals.on_termination(stop)
