"""Keys and clicks reach the screens one at a time, and only those that the player meant.

Each waits until the one before has had its effect, so what is typed while a screen opens goes to
that screen. A terminal does not say when a key is let go, so a held key is told by its rhythm.
"""

import asyncio
import re
from collections import deque
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any

from textual import events
from textual.app import App
from textual.errors import NoWidget
from textual.keys import key_to_character
from textual.message import Message
from textual.message_pump import MessagePump
from textual.widgets import Input

from tui.app.input.layouts import Keyboard
from tui.common.config.keys import ACTIONS

REPEAT = 0.11
"""Seconds: a held key repeats sooner than this, and no finger does."""
FIRST_REPEAT = 1.0
"""Seconds within which a held key begins to repeat."""
DOUBLE_CLICK = 0.5
_SLIP = 2
"""Cells that the pointer may move within a double click."""
_LONGEST_WAIT = 2.0
_PLAIN = re.compile("[a-z0-9_]+")
_WORD_KEYS = {"alt+b": "ctrl+left", "alt+f": "ctrl+right", "alt+backspace": "ctrl+w"}
"""A shell's keys for moving by words, which a Mac's Option key sends, as a text field has them."""

Gated = events.Key | events.Paste | events.MouseDown | events.MouseUp


class Gate:
    def __init__(self, app: App[Any], deliver: Callable[[events.Event], Awaitable[None]]) -> None:
        self.lock = asyncio.Lock()
        """Input waits while this is held."""
        self._app, self._deliver = app, deliver
        self._keyboard = Keyboard()
        self._waiting: deque[Gated] = deque()
        self._arrived = asyncio.Event()
        self._screen: object = None
        self._ignored_until = 0.0
        self._key: events.Key | None = None
        self._holding = False
        self._click: tuple[events.MouseDown, object] | None = None
        """The last press of the mouse, and what was under it."""
        self._click_dropped = False

    @property
    def backlog(self) -> int:
        return len(self._waiting)

    def put(self, event: Gated) -> None:
        self._waiting.append(event)
        self._arrived.set()

    def ignore_input(self, seconds: float) -> None:
        """Drop the clicks and moves of the next moment: they were aimed at what was there."""
        self._ignored_until = Message().time + seconds  # On the clock that events carry.

    async def run(self) -> None:
        while await self._arrived.wait():
            while self._waiting and self._app.is_running:
                async with self.lock:
                    await self._let_screen_open()
                    if event := await self._meant(self._waiting.popleft()):
                        await self._deliver(event)
                        await self._settle(event)
            self._arrived.clear()

    async def _meant(self, event: Gated) -> Gated | None:
        if isinstance(event, events.Key):
            return await self._meant_key(event)
        if isinstance(event, events.Paste):  # A field would keep only the first line.
            return events.Paste(" ".join(event.text.splitlines()))
        if isinstance(event, events.MouseDown):
            self._click_dropped = self._ends_gesture(event) or event.time < self._ignored_until
        return None if self._click_dropped else event

    # Keys

    async def _meant_key(self, event: events.Key) -> events.Key | None:
        last, self._key = self._key, event
        focused = self._app.focused
        if isinstance(focused, Input) and event.key in _WORD_KEYS:
            return events.Key(_WORD_KEYS[event.key], None)
        if focused and focused.check_consume_key(event.key, event.character):
            self._keyboard.see((event.character or "").lower())
            return event
        gap = event.time - last.time if last and last.key == event.key else FIRST_REPEAT
        too_soon, self._holding = (
            event.time < self._ignored_until,
            self._holding and gap < FIRST_REPEAT,
        )
        if _PLAIN.fullmatch(event.key) and gap >= FIRST_REPEAT and not too_soon:
            return event  # The usual case, which is spared the slow search of the bindings.
        bound = self._app.active_bindings
        key = self._keyboard.meant(event.key, bound)
        action = ACTIONS.get(bound[key].binding.id or "") if key in bound else None
        if action.once if action else key == "enter":
            self._holding = await self._repeats(event, gap)
            if self._holding or too_soon:
                return None
        return event if key == event.key else events.Key(key, key_to_character(key))

    async def _repeats(self, event: events.Key, gap: float) -> bool:
        if gap < REPEAT * (2 if self._holding else 1):
            return True
        if gap >= FIRST_REPEAT:
            return False
        # The first repeat comes after a pause, like a second press. What follows tells them apart.
        await asyncio.sleep(0 if self._waiting else event.time + REPEAT - Message().time)
        await _handled(self._app)
        after = self._waiting[0] if self._waiting else None
        if isinstance(after, events.Key) and after.key == event.key:
            return after.time - event.time < REPEAT
        return False

    # Clicks

    def _ends_gesture(self, event: events.MouseDown) -> bool:
        """Whether this is the rest of a double click that has changed what is under it."""
        screen, widget = self._app.screen, None
        with suppress(NoWidget):
            widget, _ = screen.get_widget_at(event.x, event.y)
        under = widget, getattr(screen, "offering", None)
        first, was_under = self._click or (event, under)
        near = abs(event.x - first.x) <= _SLIP and abs(event.y - first.y) <= _SLIP // 2
        changed = near and event.time - first.time < DOUBLE_CLICK and under != was_under
        self._click = event, was_under if changed else under
        return changed

    # Waiting for the effect

    async def _settle(self, event: Gated) -> None:
        """Wait until an event is handled, and with more input queued, for its effects too."""
        start = self._app.focused or self._app.screen
        if isinstance(event, events.MouseEvent):
            with suppress(NoWidget):
                start, _ = self._app.screen.get_widget_at(event.x, event.y)
        await _handled(start)
        if self._waiting:
            await _handled(start)

    async def _let_screen_open(self) -> None:
        while self._app.is_running and self._app.screen is not self._screen:
            self._screen = self._app.screen
            await _handled(self._screen)


class Probe(Message):
    """A marker that reaches the app once every message posted before it has been handled."""

    def __init__(self) -> None:
        super().__init__()
        self.arrived = asyncio.get_running_loop().create_future()


async def _handled(node: MessagePump) -> None:
    probe = Probe()
    probe.set_sender(node.app)  # A message does not bubble past its sender.
    if node.post_message(probe):
        gone = [] if node is node.app else [node.task]
        either = asyncio.FIRST_COMPLETED
        await asyncio.wait([probe.arrived, *gone], timeout=_LONGEST_WAIT, return_when=either)
