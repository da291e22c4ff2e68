"""The least that a game needs on screen. With `tests.engine.tiny` it is a whole third game."""

from rich.text import Text

from engine.moves import Move
from tui.app.draw.faces import Face
from tui.app.games.ui import GameUi
from tui.app.widgets.buttons import Button
from tui.app.widgets.hand import Hand
from tui.app.widgets.middle import Middle
from tui.common.presenters.palette import PLAIN
from tui.common.text.guides import Example, Guide


def face(card, look):
    return Face(card.upper(), card[1:], PLAIN)


class TinyHand(Hand):
    def lit(self):
        return self.cards

    def note(self):
        return Text("Any card goes")

    def middle(self):
        return Middle([self.face(self.view.top)], [])

    def buttons(self):
        return [Button("play", "lay", "hand('confirm')")]

    def start_afresh(self, before):
        pass

    def propose(self, move):
        self.point_at(move.cards)

    def action_confirm(self):
        self.make(Move("play", (self.cards[self.cursor],)))


GUIDE = Guide("t1 t2", "Lay any card.", lambda: [Example("t7", "A seven", "Like the rest.", "")])
TINY_UI = GameUi(face, lambda: TinyHand(face), GUIDE, ("t19 t20",))
