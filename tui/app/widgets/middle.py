"""The middle of the table: the stock, the pile, and a play that is being built on it."""

from collections.abc import Sequence

from msgspec import Struct
from rich.text import Text
from textual.geometry import Region, Size

from tui.app.draw.canvas import DASHED, Canvas, tinted
from tui.app.draw.pictures import SMALL, back, chip, pen, picture
from tui.app.style.look import Look
from tui.app.widgets.fan import LEAST_STEP
from tui.app.widgets.painted import Inks
from tui.common.controllers.hand import HandController
from tui.common.games.ui import CardFace, Fact
from tui.common.presenters.situation import in_play
from tui.common.text.language import render

_GAP = 3
_BESIDE = 22


class DrawnMiddle(Struct, frozen=True):
    """The pile and the state of play, ready to paint."""

    pile: Sequence[CardFace]
    """The top card is last."""
    facts: Sequence[Text]
    """The state of play, most important first."""
    heaped: bool = False
    """Only the top card matters, so the others show just their edges."""
    laying: Sequence[CardFace] = ()
    direction: int = 1
    penalty: int = 0

    @property
    def peek(self) -> int:
        return 1 if self.heaped else LEAST_STEP


def middle_of(hand: HandController, look: Look, inks: Inks) -> DrawnMiddle:
    pile = hand.ui.pile(hand.view, hand.match.teller, hand.laying, in_play(hand.view))
    faces = [hand.ui.face(name, look) for name in pile.faces]

    def styled(fact: Fact) -> Text:
        words = render(fact.text)
        if fact.tone == "tint":
            return chip(faces[-1], f" {words} ")
        return Text(f" {words} " if fact.tone == "alarm" else words, getattr(inks, fact.tone))

    laying = [] if pile.heaped else [hand.ui.face(card, look) for card in hand.laying]
    facts = [*map(styled, pile.facts)]
    return DrawnMiddle(faces, facts, pile.heaped, laying, pile.direction or 1, pile.penalty)


def paint_middle(
    canvas: Canvas,
    band: Region,
    card: Size,
    middle: DrawnMiddle,
    stock: int,
    inks: Inks,
    hidden: int,
    taken: int,
) -> tuple[Region, Region]:
    """Returns the stock and the top of the pile. The last `hidden` cards are still in flight.

    The last `taken` columns of the line beneath the `band` are left alone.
    """
    under, laying = list(middle.pile[:-1]), list(middle.laying)

    def width() -> int:
        return 2 * card.width + _GAP + middle.peek * len(under) + LEAST_STEP * len(laying)

    def drawn(face: CardFace, covered: bool, dim: bool = False, mark: str = "") -> Canvas:
        size = Size(SMALL.width, card.height) if covered else card  # Or half a picture would show.
        return picture(face, size, canvas.look, dim=dim, mark=mark)

    while width() > band.width and (under or laying):
        del (under or laying)[0]
    x = band.x + (band.width - width()) // 2
    stock_at = Region(x, band.y, *card)
    _paint_stock(canvas, stock_at, stock, inks)

    x += card.width + _GAP
    top_at = Region(x + middle.peek * len(under), band.y, *card)
    landed = [*under, middle.pile[-1]][: max(len(under) + 1 - hidden, 1)]
    for nth, face in enumerate(landed):
        covered = bool(laying) or nth < len(landed) - 1
        dim = bool(laying) or (middle.heaped and covered)
        canvas.paste(x + nth * middle.peek, band.y, drawn(face, covered, dim))
    for nth, face in enumerate(laying, 1):
        mark = str(len(middle.laying) - len(laying) + nth)
        canvas.paste(top_at.x + nth * LEAST_STEP, band.y, drawn(face, nth < len(laying), mark=mark))
    _paint_facts(canvas, band, top_at, middle, inks, taken)
    return stock_at, top_at


def _paint_facts(
    canvas: Canvas, band: Region, top: Region, middle: DrawnMiddle, inks: Inks, taken: int
) -> None:
    """Beside a pile that does not grow sideways, if there is room; otherwise in a line beneath."""
    facts = [tinted(fact, inks.plain) for fact in middle.facts]
    beside = band.shrink((0, 0, 0, top.right + _GAP - band.x))
    if middle.heaped and beside.width >= _BESIDE:
        for y, fact in enumerate(facts, band.y + band.height // 2 - 1):
            canvas.line(beside, y, fact)
        return
    while len(facts) > 1 and Text("  ").join(facts).cell_len > band.width - taken:
        facts.pop()
    line = Text("  ").join(facts)
    shift = min(max(line.cell_len + 2 * taken - band.width, 0), taken)
    canvas.line(band.shrink((0, shift, 0, 0)), band.bottom, line, centred=True)
    if middle.penalty:
        canvas.write(top.right + 1, top.y + top.height // 2, f" +{middle.penalty} ", inks.alarm)


def _paint_stock(canvas: Canvas, area: Region, count: int, inks: Inks) -> None:
    style = inks.muted
    if count:
        canvas.paste(area.x, area.y, back(area.size, canvas.look))
        style = pen(*canvas.look.back_colours, bold=True)
    else:
        canvas.box(area, DASHED, style)
    label = f" {count} " if area.width > 5 else f"{count:^3}"
    canvas.centre(area, area.y + area.height // 2, label, style)
