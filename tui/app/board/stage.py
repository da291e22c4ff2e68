"""What takes the place of the felt once a match is over: its winner, or the evening's podium."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from rich.cells import cell_len
from rich.style import Style
from rich.text import Text as RichText
from textual.geometry import Region
from textual.timer import Timer

from engine.messages import Text, commas, joined, msg
from tui.app.draw.canvas import CONSOLE, DOUBLE, Canvas, shorten, shorten_name
from tui.app.draw.lettering import lettering
from tui.app.widgets.painted import Painted
from tui.common.models.evening import AwardLine, EveningRow, EveningTable, Podium
from tui.common.presenters.evening import name_and_points
from tui.common.text import words
from tui.common.text.language import render

_FRAMES, _FRAME_TIME = 30, 0.1
_FRAMES_A_STEP = 5
"""The podium's steps are filled one by one, from the lowest."""
_CELLS_A_FLAKE = 28
_BAR = 24
_STEP_WIDTH = 16

Lines = list[RichText]


class MatchEnd(NamedTuple):
    winners: Sequence[str]
    last_move: Text
    evening: EveningTable | None


class Stage(Painted):
    _staged: MatchEnd | Podium | None = None
    _frame = _FRAMES
    _timer: Timer | None = None

    def show(self, shown: MatchEnd | Podium, animated: bool) -> None:
        begins = type(shown) is not type(self._staged)
        if begins and animated:
            self._frame = 0
            if self._timer:
                self._timer.stop()
            self._timer = self.set_interval(_FRAME_TIME, self._advance)
        if shown != self._staged:
            self._staged = shown
            self.repaint()

    def _advance(self) -> None:
        self._frame += 1
        if self._timer and self._frame >= _FRAMES:
            self._timer.stop()
        self.repaint()

    def paint(self, canvas: Canvas) -> None:
        width, height = canvas.area.size
        if isinstance(self._staged, Podium):
            blocks = self._podium(self._staged, width, height)
        elif self._staged:
            blocks = self._match_end(self._staged, width, height)
        else:
            return
        blocks = [block for block in blocks if block]
        spare = height - sum(map(len, blocks))
        gaps = max(0, min(spare, len(blocks) - 1))
        y, taken = max(0, spare - gaps + 1) // 2, []
        for nth, block in enumerate(blocks):
            wide = min(width, max(line.cell_len for line in block))
            taken.append(Region((width - wide) // 2, y, wide, len(block)).grow((0, 3, 0, 3)))
            for line in block:
                canvas.line(canvas.area, y, line, centred=True)
                y += 1
            y += nth < gaps
        if self._staged.winners:
            self._confetti(canvas, taken)

    def _confetti(self, canvas: Canvas, taken: Sequence[Region]) -> None:
        """It falls for a moment, and then hangs where it is."""
        inks, chance, (width, height) = self.inks, Random(8), canvas.area.size
        for _ in range(width * height // _CELLS_A_FLAKE):
            x, rest, speed = chance.randrange(width), chance.randrange(height), chance.random()
            y = (rest - round((_FRAMES - self._frame) * (0.3 + speed / 2))) % height
            flake = (
                chance.choice("•▪·•*"),
                chance.choice((inks.accent, inks.good, inks.bad, inks.faint)),
            )
            if not any(area.contains(x, y) for area in taken):
                canvas.write(x, y, *flake)

    def _names(self, names: Sequence[str], width: int, height: int) -> Lines:
        """As large as there is room for. A name with no large letters is framed."""
        text, gold = " + ".join(names), self.inks.accent
        if not self.look.ascii_only and (rows := lettering(text, width - 2, height)):
            return [RichText(row, gold) for row in rows]
        if not (text and height > 0):
            return []
        middle = f"  ★  {shorten(text, width - 12)}  ★  "
        if height < 3:
            return [RichText(middle, gold)]
        top_left, across, top_right, down, bottom_left, bottom_right = tuple(DOUBLE)
        edge = across * cell_len(middle)
        rows = [
            top_left + edge + top_right,
            down + middle + down,
            bottom_left + edge + bottom_right,
        ]
        return [RichText(row, gold) for row in rows]

    # After a match

    def _match_end(self, end: MatchEnd, width: int, height: int) -> list[Lines]:
        standings = self._standings(end.evening, width, height - 3) if end.evening else []
        room = height - len(standings)
        names = self._names(end.winners, width, room - 2 if room > 5 else room)
        last_move = _lines(end.last_move, self.inks.muted, width)[: max(0, room - len(names))]
        return [names, last_move, standings]

    def _standings(self, table: EveningTable, width: int, height: int) -> Lines:
        """A bar for each player, on which what this match has added is lit."""
        inks, rows = self.inks, table.rows
        if height <= len(rows):
            points = commas(map(name_and_points, rows))
            line = msg("{heading}: {points}", heading=table.title, points=points)
            return _lines(line, inks.accent, width)
        names = [shorten_name(row.name, width // 3) for row in rows]
        wide, most = max(map(cell_len, names)), max(1, *(row.points for row in rows))
        full = max(1, min(_BAR, width - wide - 14))
        grown = min(1.0, 2 * self._frame / _FRAMES)
        lines = _lines(joined(table.title, table.upcoming, separator=" · "), inks.strong, width)
        for name, row in zip(names, rows, strict=True):
            old = round(full * max(0, row.points - row.gain) / most)
            new = round((full * row.points / most - old) * grown)
            ink = inks.muted if row.bot else inks.accent if row.place == 1 else inks.plain
            lines.append(
                RichText.assemble(
                    (" " * (wide - cell_len(name)) + name + " ", ink),
                    ("▄" * old, inks.faint if row.bot else inks.muted),
                    ("▄" * new, inks.good),
                    (" " * (full - old - new) + f"{row.points:4} ", ink),
                    (f"+{row.gain}" if row.gain else "  ", inks.good),
                )
            )
        return lines

    # After the evening

    def _podium(self, podium: Podium, width: int, height: int) -> list[Lines]:
        inks = self.inks
        notes = _lines(commas(map(name_and_points, podium.others)), inks.muted, width)
        notes += _lines(podium.note, inks.muted, width)
        awards = self._awards(podium.awards, width)
        room = height - 1 - len(notes) - len(awards)
        steps = self._steps(podium.steps, width, tall=room >= 11)
        names = self._names(podium.winners, width, room - len(steps) - 3)
        heading = [*(names if len(names) > 1 else ()), *_lines(podium.title, inks.strong, width)]
        if self._frame < _FRAMES_A_STEP * len(podium.steps):
            heading = [RichText() for _ in heading]
        return [heading, steps + notes, awards]

    def _steps(self, rows: Sequence[EveningRow], width: int, tall: bool) -> Lines:
        """The first stands in the middle, with the second on its left."""
        wide = min(_STEP_WIDTH, (width - 2) // 3)
        top = 4 if tall else 2
        columns = []
        for nth, row in enumerate(rows):
            shown = self._frame >= _FRAMES_A_STEP * (len(rows) - nth)
            lower = (row.place or max(2, nth + 1)) - 1
            step = self._step(row, wide, max(1, top - lower) + tall, shown)
            columns.append([RichText(" " * wide)] * (top + tall + 1 - len(step)) + step)
        columns[:2] = columns[1::-1]
        return [RichText(" ").join(parts) for parts in zip(*columns, strict=True)]

    def _step(self, row: EveningRow, wide: int, high: int, shown: bool) -> Lines:
        inks = self.inks
        ink = inks.lit if row.place == 1 else inks.panel if row.bot else inks.rail
        name = shorten_name(row.name, wide - 4)
        place = words.ordinal(row.place) if row.place else words.BOT
        face = [place, row.score] if high > 1 else [joined(place, str(row.points), separator=" · ")]
        margin = [""] * (high > 3)
        texts = [
            f"★ {name} ★" if row.place == 1 else name,
            *margin,
            *map(render, face),
            *[""] * high,
        ]
        lines = []
        for nth, text in enumerate(texts[: high + 1]):
            style = ink if nth else inks.accent if row.place == 1 else inks.strong
            line = RichText(text if shown else "")
            line.align("center", wide)
            line.stylize(style)
            lines.append(line)
        return lines

    def _awards(self, awards: Sequence[AwardLine], width: int) -> Lines:
        inks = self.inks
        cells = [
            (render(each.title), shorten_name(each.name, width // 5), render(each.feat))
            for each in awards
        ]
        widths = [max(map(cell_len, column)) for column in zip(*cells, strict=True)]
        if sum(widths) + 4 > width:  # There is no room for columns.
            widths = [0] * 3
        lines = []
        for row in cells:
            gaps = [" " * (wide - cell_len(cell)) for wide, cell in zip(widths, row, strict=True)]
            title, name, feat = row
            lines.append(
                RichText.assemble(
                    (f"{gaps[0]}{title}  ", inks.accent),
                    (f"{name}{gaps[1]}  ", inks.strong),
                    (f"{feat}{gaps[2]}", inks.muted),
                )
            )
        return lines


def _lines(text: Text, style: Style, width: int) -> Lines:
    return [*RichText(render(text), style).wrap(CONSOLE, width)] if text else []
