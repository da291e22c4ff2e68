"""The least that a game needs on screen. With `tests.engine.tiny` it is a whole third game."""

from tests.engine.tiny import TINY
from tui.common.games.ui import GameUi
from tui.common.text.guides import CardExample, Guide

GUIDE = Guide("t1 t2", "Lay any card.", [CardExample("t7", "A seven", "Like the rest.", "")])
TINY_UI = GameUi(TINY, GUIDE)
