"""The top line: the game, the round, how fair the deals were, and what is always on offer."""

from collections.abc import Sequence

from rich.text import Text
from textual.geometry import Region

from net.guest.match_scene import MatchScene
from tui.app.draw.canvas import Canvas
from tui.app.widgets.buttons import Button
from tui.app.widgets.painted import Painted
from tui.common.presenters import notes
from tui.common.text import words
from tui.common.text.language import render

_KEYED_FROM = 76
_SHORT = {"help": "?", "scores": "pts", "pause": "||", "resume": "▶", "leave": "✕", "dismiss": "✕"}


class TopBar(Painted):
    match: MatchScene | None = None
    menu: Sequence[Button] = ()

    def show(self, match: MatchScene, menu: Sequence[Button]) -> None:
        self.match, self.menu = match, menu
        self.repaint()

    def paint(self, canvas: Canvas) -> None:
        if self.match:
            room = Region(1, 0, self._paint_menu(canvas) - 1, 1)
            headings = [self._heading(self.match, brevity) for brevity in range(3)]
            fitting = (heading for heading in headings if heading.cell_len <= room.width)
            canvas.line(room, 0, next(fitting, headings[-1]))

    def _paint_menu(self, canvas: Canvas) -> int:
        """Returns the column at which the menu begins."""
        x, keyed = canvas.area.width, canvas.area.width >= _KEYED_FROM
        for button in reversed(self.menu):
            key = f"{self.key(button.name)} " if keyed else ""
            label = render(button.label if keyed else _SHORT.get(button.action, button.label))
            width = len(key + label) + 2
            x -= width
            canvas.write(canvas.write(x + 1, 0, key, self.inks.accent), 0, label, self.inks.muted)
            canvas.spots.append((Region(x, 0, width, 1), f"screen.{button.action}"))
        return x

    def _heading(self, match: MatchScene, brevity: int) -> Text:
        inks, rules = self.inks, match.rules

        def pick(*wordings: str) -> str:
            return wordings[min(brevity, len(wordings) - 1)]

        parts = [(render(rules.game.title), inks.strong)]
        if rules.length is None:
            parts.append((pick(notes.round_of(match), f"to {rules.target}"), inks.muted))
        elif rules.length > 1:
            parts.append((pick(notes.round_of(match), f"{match.round}/{rules.length}"), inks.muted))
        if match.results and match.seat is not None and rules.length != 1 and brevity < 2:
            parts.append((f"★{match.scores[match.seat]}", inks.plain))
        if voids := len(match.voided):
            restarts = words.counted(voids, "restart")
            parts.append((pick(restarts, restarts, f"↻{voids}"), inks.warning))
        audits = [result.audit for result in match.results]
        if match.fault or "failed" in audits:
            parts.append((pick("✗ audit failed", "✗ audit", "✗"), inks.bad))
        elif audits[-1:] == ["unverified"]:
            parts.append((pick("? last deal unverified", "? unverified", "?"), inks.warning))
        elif audits:
            parts.append((pick("✓ last deal verified", "✓ verified", "✓"), inks.good))
        if match.sealed and brevity < 2:
            parts.append(("sealed", inks.muted))
        return Text(pick(" · ", " · ", " "), inks.faint).join(Text(*part) for part in parts)
