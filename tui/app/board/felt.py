"""All that everyone at the table can see: the seats, the middle, and what just happened."""

from collections.abc import Sequence
from itertools import pairwise
from random import Random

from rich.cells import cell_len
from rich.text import Text
from textual.geometry import Offset, Region, Size
from textual.reactive import var

from engine.messages import msg, pmsg
from net import MatchScene, Scene
from tui.app.board.flights import Flight, flights_between
from tui.app.board.oval import paint_oval
from tui.app.board.seating import SeatLayout, along_the_top, round_the_table
from tui.app.board.seats import SeatBox, paint_box, paint_line
from tui.app.board.story import coloured_story, lines_since
from tui.app.draw.canvas import Canvas, tinted
from tui.app.draw.pictures import HUGE, LARGE, MEDIUM, SMALL, back, picture
from tui.app.widgets.layouts import LAYOUTS, Layout
from tui.app.widgets.middle import DrawnMiddle, paint_middle
from tui.app.widgets.painted import Painted
from tui.common.games.catalog import ui_of
from tui.common.models.table import Place, TableModel
from tui.common.text.language import render

_ROUND_FROM = Size(76, 19)
_CAPTION = 2
"""Rows for the facts and one line of the story. The cards shrink to leave them free."""
_MOST_STORY = 6
_CLEAR = 16
_FLIGHT_TIME = 0.22
_MOST_FLYING_TIME = 0.6
_HANDS_TIME = 0.7


class Felt(Painted):
    flown = var(0.0, init=False)
    """How many of the flights have been made."""

    scene: Scene | None = None
    table: TableModel
    middle: DrawnMiddle | None = None
    plan: Layout = LAYOUTS[-1]
    flights: Sequence[Flight] = ()
    _spoken_at: int | None = None
    """How many of the round's events came before the last line of chat. None if it is older."""
    _seated: tuple[object, Canvas, SeatLayout] | None = None

    def show(
        self,
        scene: Scene,
        table: TableModel,
        middle: DrawnMiddle | None,
        plan: Layout,
        animated: bool,
    ) -> None:
        assert scene.match
        before = self.scene.match if self.scene else None
        if before and before.round != scene.match.round:
            self._spoken_at = None
        if self.scene and self.scene.chat[-1:] != scene.chat[-1:]:
            self._spoken_at = len(scene.match.view.events) if scene.match.view else 0
        self.scene, self.table, self.middle, self.plan = scene, table, middle, plan
        if before is None or before.view is not scene.match.view:
            self.flights = flights_between(before, scene.match) if animated else ()
            if count := len(self.flights):
                self.set_reactive(Felt.flown, 0.0)
                duration = min(count * _FLIGHT_TIME, _MOST_FLYING_TIME)
                duration += _HANDS_TIME * any(flight.beside for flight in self.flights)
                self.animate("flown", count, duration=duration, easing="linear")
        self.repaint()

    def watch_flown(self) -> None:
        self.repaint()

    def paint(self, canvas: Canvas) -> None:
        if not (self.scene and (match := self.scene.match)):
            return
        seating = self._paste_seats(canvas, match)
        area = seating.middle
        notices = self._notices()
        card = self._card_for(area)
        most = 2 if self.plan.side_panel else _MOST_STORY
        room = max(0, area.height - card.height - 1)
        notices = notices[: max(0, room - 1)]
        told = min(most, room - len(notices) - (room > 3))
        spare = room - told - len(notices)
        y = area.y + (spare + 1) // 2 - (spare > 2)
        band = Region(area.x, y, area.width, card.height)
        y = band.bottom + 1 + (spare > 2)

        lines = self._feed(self.scene, match, told)
        for nth, line in enumerate(lines):
            canvas.line(area, y + nth, line, centred=True)
        taken = 0
        if not self.plan.side_panel:
            offer = self._offer_log(canvas, Region(area.x, y, area.width, len(lines)))
            if offer and offer.y == band.bottom:
                taken = band.right - offer.x + 2
        for nth, line in enumerate(notices):
            canvas.line(area, y + told + nth, line, centred=True)
        if match.view and self.middle:
            self._paint_cards(canvas, band, card, match, seating, taken)
        else:
            canvas.paste(band.x + (band.width - card.width) // 2, band.y, back(card, canvas.look))

    def _offer_log(self, canvas: Canvas, told: Region) -> Region | None:
        canvas.spots.append((told, "screen.log"))
        if told.width >= _ROUND_FROM.width:
            key, label = self.key("moves"), render(pmsg("the list of them", "moves"))
            width = cell_len(f"{key} {label}")
            offer = Region(told.right - width - 1, told.y - 1, width, 1)
            x = canvas.write(offer.x, offer.y, key, self.inks.accent)
            canvas.write(x + 1, offer.y, label, self.inks.muted)
            canvas.spots.append((offer, "screen.log"))
            return offer
        return None

    def _paste_seats(self, canvas: Canvas, match: MatchScene) -> SeatLayout:
        """The table and its seats are painted once a scene, not for each key or frame."""
        key = match, canvas.area, canvas.look, self.inks
        if self._seated is None or self._seated[0] != key:
            table = Canvas(*canvas.area.size, self.inks.floor, canvas.look)
            self._seated = key, table, self._paint_seats(table, match)
        _, table, seating = self._seated
        canvas.paste(0, 0, table)
        canvas.spots += table.spots
        return seating

    def _paint_seats(self, canvas: Canvas, match: MatchScene) -> SeatLayout:
        area, inks, count = canvas.area, self.inks, len(match.chairs)
        order = [((match.seat or 0) + nth) % count for nth in range(count)]
        seats = [
            SeatBox.of(self.table.seats[number], match.rules.game, canvas.look) for number in order
        ]
        direction = self.middle.direction if self.middle else 1
        if area.width >= _ROUND_FROM.width and area.height >= _ROUND_FROM.height:
            paint_oval(canvas, area.shrink((1, 4, 1, 4)), direction, inks)
            self._celebrate(canvas, match)
            seating = round_the_table(seats, area)
        else:
            canvas.fill(area, inks.felt)
            self._celebrate(canvas, match)
            if area.height <= SMALL.height:
                return SeatLayout({}, area, framed=False)
            seats = seats[match.seat is not None :]
            keep = _CAPTION + (MEDIUM if area.height >= 8 else SMALL).height
            seating = along_the_top(seats, area, keep)
            for left, right in pairwise(seating.places.values()):
                if seating.framed and left.right < right.x:
                    gap = Region.from_corners(left.right, 0, right.x, 1)
                    canvas.centre(gap, left.y + 1, "→" if direction > 0 else "←", inks.muted)
        for seat in seats:
            paint = paint_box if seating.framed else paint_line
            paint(canvas, seating.places[seat.number], seat, inks)
            canvas.spots.append((seating.places[seat.number], "screen.scores"))
        return seating

    def _celebrate(self, canvas: Canvas, match: MatchScene) -> None:
        """Confetti for the winner of the match, kept to the sides, clear of the words."""
        if match.seat not in match.winners:
            return
        chance, (width, height) = Random(0), canvas.area.size
        inks = self.inks.accent, self.inks.good, self.inks.bad, self.inks.plain
        for _ in range(width * height // 20):
            x, y = chance.randrange(width), chance.randrange(height)
            if abs(x - width // 2) > _CLEAR:
                canvas.write(x, y, chance.choice("✦✧•★·"), chance.choice(inks))

    def _card_for(self, area: Region) -> Size:
        for size in (HUGE, LARGE, MEDIUM):
            if size.height <= min(self.plan.card.height, area.height - _CAPTION):
                return size
        return SMALL

    def _feed(self, scene: Scene, match: MatchScene, most: int) -> list[Text]:
        """The last moves, with the last line of chat among them where it was said."""
        inks, lines = self.inks, coloured_story(match, self.look, most)
        lines = [Text(line.plain, inks.muted) for line in lines[:-1]] + [
            tinted(line, inks.strong) for line in lines[-1:]
        ]
        if scene.chat and self._spoken_at is not None and not self.plan.side_panel:
            said, place = scene.chat[-1], len(lines) - lines_since(match, self._spoken_at, most)
            lines.insert(
                place, Text.assemble((f"{said.name}: ", inks.accent), (said.text, inks.plain))
            )
        return lines[len(lines) - min(most, len(lines)) :]

    def _notices(self) -> list[Text]:
        table, inks = self.table, self.inks
        notices = [
            Text(f"✗ {render(each.text)}", inks.bad)
            if each.tone == "bad"
            else Text(render(each.text), inks.warning)
            for each in table.notices
        ]
        give = self.key("give_seat")
        advice = [
            msg("{name} is watching: {key} gives them their seat", name=offer.watcher, key=give)
            for offer in table.seat_offers
        ]
        return notices + [Text(render(each), inks.accent) for each in advice]

    def _paint_cards(
        self,
        canvas: Canvas,
        band: Region,
        card: Size,
        match: MatchScene,
        seating: SeatLayout,
        taken: int,
    ) -> None:
        assert match.view and self.middle
        waiting = self.flights[int(self.flown) :]
        hidden = sum(len(flight.cards) for flight in waiting)
        stock, pile = paint_middle(
            canvas, band, card, self.middle, match.view.stock, self.inks, hidden, taken
        )
        canvas.spots += [(stock, "screen.hand('draw')"), (pile, "screen.hand('confirm')")]
        if not waiting:
            return

        def centre(place: Place) -> Offset:
            below = Region(0, canvas.area.bottom, canvas.area.width, 1)
            if isinstance(place, str):
                region = stock if place == "stock" else pile
            else:
                region = seating.places.get(place, below)
            return region.offset + Offset(region.width // 2, region.height // 2)

        flight, part = waiting[0], self.flown % 1
        drawn = back(card, canvas.look)
        if flight.cards:
            face = ui_of(match.rules.game).face(flight.cards[-1], canvas.look)
            drawn = picture(face, card, canvas.look)
        for source, target in ((flight.source, flight.target), *flight.beside):
            x, y = centre(source).blend(centre(target), 1 - (1 - part) ** 2)
            if flight.label:
                label = f" {render(flight.label)} "
                canvas.write(x - cell_len(label) // 2, y, label, self.inks.alarm)
                continue
            for fanned in (-2, 0, 2) if flight.beside else (0,):
                canvas.paste(x + fanned - card.width // 2, y - card.height // 2, drawn)
