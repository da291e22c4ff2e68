"""The line above the hand: whose turn it is, or what else the table is waiting for."""

import time
from collections.abc import Callable
from math import ceil

from rich.text import Text
from textual.timer import Timer

from net.guest.match_scene import MatchScene
from net.guest.scene import Scene
from tui.app.draw.canvas import CONSOLE, Canvas
from tui.app.widgets.painted import Painted
from tui.common.presenters.situation import Call, call_for
from tui.common.text import words

_HURRY = 10
_BAR = 12


def _left(scene: Scene | None) -> float:
    """Seconds on whichever clock is running."""
    if scene and scene.outage:
        return max(0, scene.outage.ask_at - time.monotonic())
    return max(0, scene.countdown.ends - time.monotonic()) if scene and scene.countdown else 0


def on_screen(call: Call, scene: Scene, match: MatchScene, key: Callable[[str], str]) -> str:
    """The call's words, with what only a screen adds: keys, stars and a bar."""
    progress = match.work.progress if match.work else None
    if call.kind == "paused" and scene.owner:
        return f"Paused: {key('pause')} resumes"
    if call.kind == "awaited" and scene.owner:
        return f"{call.text.rstrip('.')}. {key('pause')} goes on without them"
    if call.kind == "lost" and scene.outage and not scene.outage.heir:
        wait = ceil(_left(scene))
        return f"{call.text} " + (
            f"you can choose in {wait} s" if wait else f"{key('leave')} for your choices"
        )
    if call.kind == "autopilot":
        return f"{call.text}: press any key"
    if call.kind == "outcome" and call.tone == "lit":
        return f"★ {call.text} ★"
    if call.kind == "dealing":
        done = round((progress or 0) * _BAR)
        return call.text + ("…" if progress is None else f" {'█' * done}{'░' * (_BAR - done)}")
    return call.text


class TurnLine(Painted):
    scene: Scene | None = None
    call: Call | None = None
    """Said in place of what the scene calls for."""
    _tick: Timer | None = None

    def show(self, scene: Scene, call: Call | None = None) -> None:
        self.scene, self.call = scene, call
        self._count()

    def _count(self) -> None:
        """Wake when the number changes, and not at all while nothing counts."""
        self.repaint()
        if self._tick:
            self._tick.stop()
        left = _left(self.scene)
        self._tick = self.set_timer(left % 1 + 0.01, self._count) if left else None

    def paint(self, canvas: Canvas) -> None:
        if not (self.scene and (match := self.scene.match)):
            return
        seconds = ceil(_left(self.scene))
        clock = self.scene.countdown if self.scene.connected else None
        call = self.call or call_for(self.scene, match, seconds)
        text, tone = on_screen(call, self.scene, match, self.key), call.tone
        style = getattr(self.inks, tone)
        canvas.fill(canvas.area, style)
        room = canvas.area.shrink((0, 1, 0, 1))
        if clock and (tone != "alarm" or len(text) > room.width * room.height):
            time_left = f" {seconds // 60}:{seconds % 60:02} "
            if clock.kind == "round" and room.width > len(text) + 24:
                time_left = f" {words.countdown(match, clock, seconds)} "
            urgent = clock.kind == "turn" and seconds <= _HURRY
            x = canvas.area.width - len(time_left)
            canvas.write(x, 0, time_left, self.inks.alarm if urgent else style)
            balance = len(time_left) if len(text) + 2 * len(time_left) < room.width else 0
            room = room.shrink((0, len(time_left), 0, balance))
        lines = [Text(text)] if room.height == 1 else Text(text).wrap(CONSOLE, room.width)
        for y, line in enumerate(lines, max(0, room.height - len(lines)) // 2):
            canvas.centre(room, y, line.plain.strip(), style)
