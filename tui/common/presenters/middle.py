"""The middle of the table: the stock, the pile and the state of play."""

from engine.game import Game
from engine.messages import msg, sentences
from engine.teller import Teller
from engine.view import View
from tui.common.games.catalog import ui_of
from tui.common.models.table import Middle
from tui.common.presenters.situation import in_play
from tui.common.text.language import render_aloud


def middle(game: Game, view: View, teller: Teller) -> Middle:
    pile = ui_of(game).pile(view, teller, (), in_play(view))
    top = msg("The pile: {card}.", card=teller.card(view.top))
    return Middle(
        stock=view.stock,
        pile=list(pile.faces),
        about=game.explain(view.top),
        said=render_aloud(sentences(top, view.describe(teller))),
        heaped=pile.heaped,
        facts=[pile.summary] if pile.summary else [],
        tint=pile.tint,
        direction=pile.direction,
        penalty=pile.penalty,
    )
