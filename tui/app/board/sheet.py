"""The score sheet: the hands, what each round brought, the totals, and the audit's verdict."""

from collections.abc import Sequence

from rich.console import Group, RenderableType
from rich.style import Style
from rich.table import Table
from rich.text import Text

from engine.moves import Card
from engine.round import Standing
from net.guest.match_scene import MatchScene
from net.guest.scene import Scene
from tui.app.draw.canvas import shorten_name
from tui.app.draw.pictures import chip
from tui.app.widgets.painted import Inked
from tui.common.games.catalog import GAME_UIS
from tui.common.presenters import notes
from tui.common.text import words
from tui.common.text.language import render

_NARROW = 60
_ROUNDS_SHOWN = 4


class SheetPanel(Inked):
    """In mid-round it has the cards that this seat can see, of which a seat may show only some."""

    scene: Scene | None = None

    def show(self, scene: Scene) -> None:
        if scene != self.scene:
            self.scene = scene
            self.refresh(layout=True)

    def render(self) -> RenderableType:
        if not (self.scene and (match := self.scene.match)):
            return ""
        table, remarks = self._table(match), self._remarks(match)
        remarks += [Text(line, self.inks.muted) for line in _counting(match)]
        if match.over and (tally := notes.tally(self.scene.status)):
            remarks.insert(0, Text(tally, self.inks.accent))
        roster = [Text(words.sealed_match(self.scene), self.inks.accent)] * (
            match.sealed and self.scene.status.under_way
        )
        fair = not match.fault and all(result.audit == "ok" for result in match.results)
        # What must be seen goes first, where it cannot be scrolled out of sight.
        parts: list[RenderableType] = [table, *remarks] if fair else [*remarks, table]
        return Group(*parts, *roster) if match.results else Group(*roster, *parts)

    def _table(self, match: MatchScene) -> Table:
        inks, narrow = self.inks, self.app.size.width < _NARROW
        standings = match.results[-1].standings if match.between_rounds else ()
        rounds = list(enumerate(match.results, 1))[-(1 if narrow else _ROUNDS_SHOWN) :]
        figures: dict[str, list[Text]] = {}
        if any(each.counted for each in standings):
            figures["value"] = [Text(str(_counted(each))) for each in standings]
        if any(each.place for each in standings):
            figures["place"] = [Text(words.ordinal(s.place) if s.place else "-") for s in standings]
        for number, result in [] if match.rules.length == 1 else rounds:
            figures[f"R{number}"] = [
                Text(f"+{each.points}", inks.good) if each.points else Text("-", inks.faint)
                for each in result.standings
            ]
        figures["total"] = [Text(str(score), inks.strong) for score in match.scores]

        table = Table(box=None, header_style=inks.muted, pad_edge=False, expand=True)
        table.padding = (0, 1 if narrow else 2, 0, 0)
        table.add_column("", no_wrap=True)
        table.add_column("left in hand" if match.between_rounds else "in hand", ratio=1)
        for heading in figures:
            table.add_column(heading, justify="right", no_wrap=True)
        for seat in sorted(range(len(match.chairs)), key=lambda seat: -match.scores[seat]):
            hand = self._hand(match, seat, words.known_cards(match, seat))
            row = (column[seat] for column in figures.values())
            table.add_row(self._who(match, seat, narrow), hand, *row)
        return table

    def _who(self, match: MatchScene, seat: int, narrow: bool) -> Text:
        winners = match.winners or (match.results[-1].winners if match.between_rounds else ())
        name = shorten_name(match.chairs[seat].name, 8 if narrow else 20)
        star, ink = ("★", self.inks.accent) if seat in winners else (" ", self.inks.plain)
        who = Text(self.look.spell(f"{star} {name}"), ink)
        if not narrow:
            marks = ["you"] * (seat == match.seat) + words.marks(match.chairs[seat])
            who.append(f" {', '.join(marks)}".rstrip(), self.inks.muted + Style(bold=False))
        return who

    def _hand(self, match: MatchScene, seat: int, cards: Sequence[Card]) -> Text:
        game, look = match.rules.game, self.look
        faces = (
            GAME_UIS[game.name].face(card, look) for card in sorted(cards, key=game.cards.index)
        )
        parts = [chip(face, look.spell(face.index)) for face in faces]
        count = match.view.counts[seat] if match.view else 0
        if count > len(cards):
            parts.append(Text(f"{count - len(cards)} unseen", self.inks.muted))
        elif match.between_rounds and not cards:
            parts.append(Text("went out", self.inks.good))
        return Text(" ").join(parts)

    def _remarks(self, match: MatchScene) -> list[Text]:
        inks = self.inks
        tones = {
            "ok": ("✓ ", inks.good),
            "failed": ("✗ ", inks.bad),
            "unverified": ("? ", inks.warning),
            "warning": ("", inks.warning),
            "note": ("", inks.plain),
        }
        return [
            Text(self.look.spell(tones[tone][0] + text), tones[tone][1])
            for text, tone in words.remarks(match)
        ]


def _counted(standing: Standing) -> int:
    return sum(points for _, points in standing.counted)


def _counting(match: MatchScene) -> list[str]:
    """How the round's points were counted, unless that goes without saying."""
    standings = match.results[-1].standings if match.between_rounds else ()
    values = [value for each in standings if (value := _counted(each))]
    sum_ = f" {' + '.join(map(str, values))} = {sum(values)}." * (len(values) > 1)
    explained = values or any(each.place for each in standings)
    return [render(match.rules.scoring.meaning) + sum_] if explained else []
