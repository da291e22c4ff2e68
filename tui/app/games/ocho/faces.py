"""What is printed on Ocho's cards."""

from functools import cache

from msgspec.structs import replace

from engine.moves import Card
from engine.ocho.cards import COLOUR, COLOURS, SYMBOL
from tui.app.draw.art import SYMBOLS
from tui.app.draw.faces import Face
from tui.app.style.look import Look
from tui.common.presenters.palette import SIGNS


@cache
def face(card: Card, look: Look, named: str | None = None) -> Face:
    """A wild card is given a colour once it has named one."""
    symbol, colour = SYMBOL[card], named or COLOUR[card]
    sign, *labels = SIGNS.get(symbol, (symbol,))
    art = None if look.ascii_only else SYMBOLS[symbol]
    index = (colour or "w").upper() + sign
    plain = Face(index, sign, look.colour(colour), art, tuple(labels), badge=True)
    if colour or look.no_color:
        return plain
    return replace(plain, rainbow=tuple(look.colour(each).paper for each in COLOURS))
