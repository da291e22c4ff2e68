"""A driver for a terminal on another machine. It has no thread, and changes nothing in the process.

The table shares this event loop, so input is taken no faster than a person could make it.
"""

import asyncio
from collections.abc import Mapping
from contextlib import suppress
from contextvars import Context
from copy import copy
from typing import TYPE_CHECKING, Any, Protocol

from textual import constants, events
from textual.driver import Driver
from textual.geometry import Size
from textual.message import Message

from tui.app.input.colours import fit_colours
from tui.app.input.decoder import Decoder
from tui.app.input.gate import Gate
from tui.app.input.widths import hold_columns
from tui.app.internals import draw_in_full_colour, note_size

if TYPE_CHECKING:
    from textual.app import App

LARGEST_WINDOW = Size(300, 100)
EVENTS_A_SECOND = 100
RESIZES_A_SECOND = 5
LONGEST_PASTE = 16 * 1024

_MOST_WAITING = 32
_READ_SIZE = 256
_ACCEPTED = events.Key | events.Paste | events.MouseEvent | events.AppFocus | events.AppBlur

_MODES = (1049, 1000, 1003, 1015, 1006, 1004, 2004)
"""The other screen, four for the mouse, reports of focus, and marked pastes."""
_KITTY_KEYS, _USUAL_KEYS = "\x1b[>25u", "\x1b[<u"
_START = "".join(f"\x1b[?{mode}h" for mode in _MODES) + f"\x1b[?25l\x1b[?7l{_KITTY_KEYS}"
_STOP = f"{_USUAL_KEYS}\x1b[?7h\x1b[?25h" + "".join(f"\x1b[?{mode}l" for mode in reversed(_MODES))


class RemoteTerminal(Protocol):
    environ: Mapping[str, str]
    """What it has said of itself, such as `TERM`."""
    size: tuple[int, int]
    resized: asyncio.Event

    @property
    def encoding(self) -> str: ...

    async def read(self, most: int) -> bytes:
        """Empty once there will be no more."""

    def write(self, text: str) -> None:
        """Never waits, and never fails."""

    def hang_up(self) -> None: ...


class RemoteDriver(Driver):
    def __init__(
        self, terminal: RemoteTerminal, gate: Gate, app: "App[Any]", **options: Any
    ) -> None:
        self._terminal, self._gate = terminal, gate
        options["size"] = self._window
        super().__init__(app, **options)
        self._colours = draw_in_full_colour(app)
        self._tasks: list[asyncio.Task[None]] = []

    @property
    def _window(self) -> Size:
        """A terminal that does not know its size says 0."""
        width, height = self._terminal.size
        return Size(
            min(width or 80, LARGEST_WINDOW.width), min(height or 24, LARGEST_WINDOW.height)
        )

    def write(self, data: str) -> None:
        self._terminal.write(hold_columns(fit_colours(data, self._colours)))

    def start_application_mode(self) -> None:
        self.write(_START)
        # Textual caches its parsers, with their last events, for good. An event that was made in
        # the app's context, or was delivered itself, would keep the app in memory.
        reading = asyncio.create_task(self._read(), context=Context())
        self._tasks = [reading, asyncio.create_task(self._follow_size())]

    def disable_input(self) -> None:
        for task in self._tasks:
            task.cancel()

    def stop_application_mode(self) -> None:
        self.disable_input()

    def close(self) -> None:
        """This comes after the app's last write, and after a crash too."""
        self.disable_input()
        self.write(_STOP)

    def open_url(self, url: str, new_tab: bool = True) -> None:
        """Textual would open a browser on the host's desktop."""

    async def _follow_size(self) -> None:
        while True:
            self._terminal.resized.clear()
            note_size(self, self._window)
            self.process_message(events.Resize(self._window, self._window))
            await asyncio.sleep(1 / RESIZES_A_SECOND)
            await self._terminal.resized.wait()

    async def _read(self) -> None:
        decoder, unused = Decoder(self._terminal.encoding), 0
        while unused <= LONGEST_PASTE:
            data = None
            with suppress(TimeoutError):
                async with asyncio.timeout(constants.ESCAPE_DELAY):
                    data = await self._terminal.read(_READ_SIZE)
            if data is None:
                await self._pass_on(list(decoder.pause()))
                data = await self._terminal.read(_READ_SIZE)
            if not data:
                return
            messages = list(decoder.feed(data))
            unused = 0 if messages else unused + len(data)
            await self._pass_on(messages)
        self._terminal.hang_up()

    async def _pass_on(self, messages: list[Message]) -> None:
        """Of the pointer's path only the end matters. A size comes only from the terminal."""
        for message, following in zip(messages, [*messages[1:], None], strict=False):
            passing = isinstance(message, events.MouseMove) and type(following) is type(message)
            if passing or not isinstance(message, _ACCEPTED):
                continue
            self.process_message(copy(message))
            await asyncio.sleep(1 / EVENTS_A_SECOND)
            while self._gate.backlog > _MOST_WAITING:
                await asyncio.sleep(1 / EVENTS_A_SECOND)
