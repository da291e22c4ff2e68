"""Each game's `GameUi`, by its name in `engine.catalog`."""

from engine.game import Game
from tui.common.games.ocho import OchoUi
from tui.common.games.otava import OtavaUi
from tui.common.games.ui import GameUi

GAME_UIS: dict[str, GameUi] = {ui.game.name: ui for ui in (OchoUi(), OtavaUi())}


def ui_of(game: Game) -> GameUi:
    """A game that is not listed can still be played, with plain faces."""
    return GAME_UIS.get(game.name) or GameUi(game)
