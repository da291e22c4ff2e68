"""A game's cards, as the page draws them."""

from engine.game import Game
from tui.common.games.catalog import ui_of
from tui.common.games.palette import Palette
from tui.web.models import Face


def faces(game: Game, colour_blind: bool) -> dict[str, Face]:
    ui, palette = ui_of(game), Palette(colour_blind=colour_blind, four_colour=colour_blind)

    def drawn(name: str) -> Face:
        face, (card, *_) = ui.face(name, palette), name.split()
        return Face(
            name=game.name_card(card).spoken,
            layout="badge" if face.badge else "pips",
            ink=face.colours.ink,
            paper=face.colours.paper,
            sign=face.emblem if face.emblem.startswith("+") else face.symbol,
            family=face.family,
            label=face.labels[0] if face.labels else "",
            rainbow=face.rainbow,
        )

    return {name: drawn(name) for name in ui.faces}
