"""The score sheet, as the terminal draws it."""

from rich.console import Group, RenderableType
from rich.style import Style
from rich.table import Table
from rich.text import Text as RichText

from engine.game import Game
from engine.messages import Series, Text, commas, pmsg
from tui.app.draw.canvas import shorten_name
from tui.app.draw.pictures import chip
from tui.app.widgets.painted import Inked
from tui.common.games.catalog import ui_of
from tui.common.models.parts import Remark
from tui.common.models.sheet import ScoreRow, ScoreSheet
from tui.common.text.language import render

_NARROW = 60


class SheetPanel(Inked):
    _shown: tuple[ScoreSheet, Game] | None = None

    def show(self, sheet: ScoreSheet, game: Game) -> None:
        if not self._shown or sheet != self._shown[0]:
            self._shown = sheet, game
            self.refresh(layout=True)

    def render(self) -> RenderableType:
        if not self._shown:
            return ""
        (sheet, game), inks = self._shown, self.inks
        table, roster = self._table(sheet, game), _lines(sheet.roster, inks.accent)
        doubts = [remark for remark in sheet.remarks if remark.tone in ("warning", "bad")]
        small: list[RenderableType] = [
            *(self._remark(remark) for remark in sheet.remarks if remark not in doubts),
            *_lines(sheet.scoring, inks.muted),
        ]
        if sheet.winners:  # They are one faint paragraph, so that the winner stands out.
            notes = (remark.text for remark in sheet.remarks if remark not in doubts)
            small = [*_lines(Series((*notes, sheet.scoring), " · "), inks.muted)]
        parts: list[RenderableType] = [
            *map(self._remark, doubts),  # First, where they cannot be scrolled out of sight.
            table,
            *_lines(sheet.tally, inks.accent),
            *small,
        ]
        scored = sheet.title or sheet.standings[0].rounds
        return Group(*parts, *roster) if scored else Group(*roster, *parts)

    def _table(self, sheet: ScoreSheet, game: Game) -> Table:
        inks, narrow, rows = self.inks, self.app.size.width < _NARROW, sheet.standings
        figures: list[tuple[Text, list[RichText]]] = []
        if any(row.counted for row in rows):
            values = [RichText(str(row.value if row.counted else 0)) for row in rows]
            figures.append((pmsg("a column", "value"), values))
        if any(row.place for row in rows):
            places = [RichText(render(row.place or "-")) for row in rows]
            figures.append((pmsg("a column", "place"), places))
        for number in [*rows[0].rounds][-1 if narrow else 0 :]:
            gains = [
                RichText(f"+{gain}", inks.good) if gain else RichText("-", inks.faint)
                for gain in (row.rounds[number] for row in rows)
            ]
            figures.append((pmsg("a column for a round", "R{round}", round=number), gains))
        totals = [RichText(str(row.total), inks.strong) for row in rows]
        figures.append((pmsg("a column", "total"), totals))
        if any(row.rating for row in rows):
            figures.append((pmsg("a column", "rating"), [*map(self._rating, rows)]))

        table = Table(box=None, header_style=inks.muted, pad_edge=False, expand=True)
        table.padding = (0, 1 if narrow else 2, 0, 0)
        table.add_column("", no_wrap=True)
        hands = pmsg("a column", "left in hand") if sheet.title else pmsg("a column", "in hand")
        table.add_column(RichText(render(hands)), ratio=1)
        for heading, _ in figures:
            table.add_column(RichText(render(heading)), justify="right", no_wrap=True)
        for nth, row in enumerate(rows):
            cells = (column[nth] for _, column in figures)
            table.add_row(self._who(row, narrow), self._hand(row, game), *cells)
        return table

    def _who(self, row: ScoreRow, narrow: bool) -> RichText:
        name = shorten_name(row.name, 8 if narrow else 20)
        star, ink = ("★", self.inks.accent) if row.won else (" ", self.inks.plain)
        who = RichText(self.look.spell(f"{star} {name}"), ink)
        if row.notes and not narrow:
            who.append(f" {render(commas(row.notes))}", self.inks.muted + Style(bold=False))
        return who

    def _rating(self, row: ScoreRow) -> RichText:
        ink = self.inks.bad if row.change.startswith("-") else self.inks.good
        return RichText.assemble((row.rating, self.inks.plain), (f" {row.change:>3}", ink))

    def _hand(self, row: ScoreRow, game: Game) -> RichText:
        faces = (ui_of(game).face(card, self.look) for card in row.cards)
        parts = [chip(face, self.look.spell(face.index)) for face in faces]
        parts += _lines(row.unseen, self.inks.muted)
        if row.went_out:
            parts += _lines(pmsg("a hand on the score sheet", "went out"), self.inks.good)
        return RichText(" ").join(parts)

    def _remark(self, remark: Remark) -> RichText:
        inks = self.inks
        sign, style = {
            "good": ("✓ ", inks.good),
            "bad": ("✗ ", inks.bad),
            "warning": ("", inks.warning),
            "plain": ("", inks.plain),
        }[remark.tone]
        return RichText(self.look.spell(sign + render(remark.text)), style)


def _lines(text: Text, style: Style) -> list[RichText]:
    return [RichText(render(text), style)] if text else []
