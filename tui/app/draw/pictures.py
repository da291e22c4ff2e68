"""Cards as pictures to paste on a canvas, and as chips to put in a line of text."""

from functools import lru_cache

from msgspec.structs import replace
from rich.style import Style
from rich.text import Text
from textual.color import Color
from textual.geometry import Size

from engine.messages import Language
from tui.app.draw.art import ACES, PIPS, SYMBOLS, Art
from tui.app.draw.canvas import DOUBLE, ROUND, Canvas
from tui.app.style.look import Look
from tui.common.games.palette import BLACK, WHITE, Colours
from tui.common.games.ui import CardFace
from tui.common.text.language import viewer_language

SMALL, MEDIUM, LARGE, HUGE = Size(5, 3), Size(7, 5), Size(11, 7), Size(13, 9)
ART_WIDTH = 9
"""The narrowest card with room for a picture."""

_SHADE = "#1e2028"


@lru_cache(maxsize=512)
def pen(ink: str, paper: str, bold: bool = False) -> Style:
    return Style(color=ink, bgcolor=paper, bold=bold)


def chip(face: CardFace, words: str = "") -> Text:
    """The card's index, or other words, in the card's colours."""
    return Text.assemble((words or face.index, pen(*face.colours, bold=True)))


def picture(
    face: CardFace,
    size: Size,
    look: Look,
    *,
    dim: bool = False,
    chosen: bool = False,
    mark: str = "",
) -> Canvas:
    """`mark` goes in the top edge, where it still shows when the card is mostly covered."""
    return _picture(face, size, look, viewer_language(), dim, chosen, mark)


@lru_cache(maxsize=1024)
def _picture(
    face: CardFace, size: Size, look: Look, language: Language, dim: bool, chosen: bool, mark: str
) -> Canvas:
    art = _art(face, look)
    if dim:
        face = _shaded(face)
    ink, paper = face.colours
    card = Canvas(*size, pen(ink, paper), look)
    if chosen:
        card.box(card.area, DOUBLE, pen(ink, paper, bold=True))
    else:
        card.box(card.area, ROUND, pen(_mix(ink, paper, 0.25), paper))
    bold = pen(ink, paper, bold=True)
    card.write(1, 0, mark, bold)
    if size.width >= ART_WIDTH and size.height >= LARGE.height and art:
        _paint_art(card, face, art)
    elif size.height >= MEDIUM.height:
        _paint_emblem(card, face)
    if size.height > SMALL.height:
        labels = map(language.render, face.labels)
        foot = next((label for label in labels if len(label) <= size.width - 2), None)
        if foot:
            card.centre(card.area, size.height - 2, foot, pen(ink, paper))
        elif size.height >= MEDIUM.height:
            card.write(size.width - 1 - len(face.index), size.height - 2, face.index, bold)
    card.write(1, 1, face.index, pen(paper, ink, bold=True) if chosen else bold)
    return card


@lru_cache(maxsize=64)
def back(size: Size, look: Look) -> Canvas:
    ink, paper = look.back_colours
    card = Canvas(*size, pen(ink, paper), look)
    card.box(card.area, ROUND, pen(ink, paper))
    for y in range(1, size.height - 1):
        tile = look.back_pattern[y % len(look.back_pattern)]
        card.write(1, y, (tile * size.width)[: size.width - 2], pen(_mix(ink, paper, 0.3), paper))
    return card


def _paint_emblem(card: Canvas, face: CardFace) -> None:
    ink, paper = face.colours
    y = card.area.height // 2
    if not face.badge:
        card.centre(card.area, y, face.emblem, pen(ink, paper, bold=True))
        return
    x = card.area.width // 2 - 1
    if card.area.width >= MEDIUM.width and face.rainbow:
        red, yellow, green, blue = face.rainbow
        card.write(x - 1, y, "▀", pen(red, green))
        card.write(x + 3, y, "▀", pen(yellow, blue))
    elif card.area.width >= MEDIUM.width:
        card.write(x - 1, y, "▐   ▌", pen(ink, paper))
    card.write(x, y, face.emblem.center(3), pen(paper, ink, bold=True))


def _art(face: CardFace, look: Look) -> Art | None:
    if face.badge:
        return None if look.ascii_only else SYMBOLS.get(face.symbol)
    if face.symbol == "A" and not look.ascii_only:
        return ACES[face.family]
    top, middle, bottom = (row.replace("x", face.index[-1]) for row in PIPS[face.symbol])
    return top, middle, bottom


def _paint_art(card: Canvas, face: CardFace, art: Art) -> None:
    ink, paper = face.colours
    left, top = (card.area.width - len(art[0])) // 2, card.area.height // 2 - 1
    for y, row in enumerate(art):
        for x, glyph in enumerate(row):
            if face.rainbow:
                ink = face.rainbow[(x + y) * len(face.rainbow) // (len(row) + 2)]
            card.write(left + x, top + y, glyph, pen(ink, paper))


def _shaded(face: CardFace) -> CardFace:
    """In shadow, yet readable, even where colours are rounded to the nearest of sixteen."""
    ink, paper = face.colours
    if paper == WHITE:
        colours = Colours(_mix(ink, BLACK, 0.3), _mix(paper, _SHADE, 0.3))
    else:
        dark = Color.parse(paper).brightness < 0.3
        colours = Colours(_mix(paper, WHITE, 0.62 if dark else 0.3), _mix(paper, _SHADE, 0.76))
    rainbow = tuple(_mix(colour, _SHADE, 0.4) for colour in face.rainbow)
    return replace(face, colours=colours, rainbow=rainbow, badge=False)


def _mix(colour: str, other: str, share: float) -> str:
    return Color.parse(colour).blend(Color.parse(other), share).hex
