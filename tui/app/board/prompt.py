"""The line above the hand: whose turn it is, or what else the table is waiting for."""

from collections.abc import Callable
from math import ceil

from rich.cells import cell_len
from rich.text import Text as RichText
from textual.timer import Timer

from engine.messages import Text, joined, msg
from net import Scene
from tui.app.draw.canvas import CONSOLE, Canvas
from tui.app.widgets.painted import Painted
from tui.common.models.table import StatusLine
from tui.common.presenters.situation import next_tick, status_line, time_left
from tui.common.text.language import render

_HURRY = 10
_BAR = 12
_ROOM_FOR_A_COUNTDOWN = 24


def on_screen(line: StatusLine, scene: Scene, key: Callable[[str], str]) -> Text:
    """The line's words, with what only a terminal adds: keys, stars and a bar."""
    status = line.text
    match line.kind:
        case "paused" if scene.owner:
            return msg("Paused: {key} resumes", key=key("pause"))
        case "awaited" if scene.owner:
            return msg("{status}. {key} goes on without them", status=status, key=key("pause"))
        case "lost" if scene.outage and not scene.outage.heir:
            if wait := ceil(time_left(scene)):
                return msg("{status} you can choose in {seconds} s", status=status, seconds=wait)
            return msg("{status} {key} for your choices", status=status, key=key("leave"))
        case "autopilot":
            return msg("Autopilot is on: press any key")
        case "outcome" if line.tone == "lit":
            return joined("★", status, "★", separator=" ")
        case "dealing" if line.progress is None:
            return msg("{status}…", status=status)
    if line.progress is not None:
        return joined(status, f"{'█' * round(line.progress * _BAR):░<{_BAR}}", separator=" ")
    return msg("{status}: {detail}", status=status, detail=line.detail) if line.detail else status


class TurnLine(Painted):
    scene: Scene | None = None
    instead: StatusLine | None = None
    """Said in place of the scene's own line."""
    _tick: Timer | None = None

    def show(self, scene: Scene, instead: StatusLine | None = None) -> None:
        self.scene, self.instead = scene, instead
        self._count()

    def _count(self) -> None:
        """Wake when the number changes, and not at all while nothing counts."""
        self.repaint()
        if self._tick:
            self._tick.stop()
        wait = self.scene and next_tick(self.scene)
        self._tick = self.set_timer(wait, self._count) if wait else None

    def paint(self, canvas: Canvas) -> None:
        if not (self.scene and (match := self.scene.match)):
            return
        line = self.instead or status_line(self.scene, match)
        text = render(on_screen(line, self.scene, self.key))
        width, style = cell_len(text), getattr(self.inks, line.tone)
        canvas.fill(canvas.area, style)
        room = canvas.area.shrink((0, 1, 0, 1))
        # An alarm has its seconds among its words, so it needs a clock only if those are cut off.
        if line.seconds is not None and (line.tone != "alarm" or width > room.area):
            clock = f" {line.seconds // 60}:{line.seconds % 60:02} "
            if line.countdown and room.width > width + _ROOM_FOR_A_COUNTDOWN:
                clock = f" {render(line.countdown)} "
            urgent, taken = not line.countdown and line.seconds <= _HURRY, cell_len(clock)
            canvas.write(canvas.area.width - taken, 0, clock, self.inks.alarm if urgent else style)
            room = room.shrink((0, taken, 0, taken if width + 2 * taken < room.width else 0))
        rows = [RichText(text)] if room.height == 1 else RichText(text).wrap(CONSOLE, room.width)
        for y, row in enumerate(rows, max(0, room.height - len(rows)) // 2):
            canvas.centre(room, y, row.plain.strip(), style)
