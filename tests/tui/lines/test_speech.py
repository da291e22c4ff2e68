"""Whatever `--plain` reads out can be typed back."""

import pytest

from engine.catalog import GAMES
from engine.moves import Move
from engine.ocho.plays import PLAYS
from tests.tui.app.board.positions import ocho, otava
from tui.common.text.language import render_aloud
from tui.lines.speech import written

OCHO, OTAVA = GAMES["ocho"], GAMES["otava"]


def test_every_play_of_ocho_is_understood_as_it_is_said():
    teller = ocho("r1").scene.match.teller
    for move in (move for plays in PLAYS.values() for move in plays):
        assert OCHO.read_move(written(render_aloud(teller.move(move)), OCHO)) == move


def test_every_card_of_otava_is_understood_as_it_is_said():
    move = Move("play", OTAVA.cards)
    said = render_aloud(otava("2h").scene.match.teller.move(move))
    assert said.endswith("Ace of hearts, Ace of spades")
    assert OTAVA.read_move(written(said, OTAVA)) == move


@pytest.mark.parametrize(
    ("game", "typed", "move"),
    [
        (OCHO, "play WILD  draw 4, red", "play wild+4 r"),
        (OCHO, "play r+2", "play r+2"),
        (OTAVA, "play q of hearts 10c", "play Qh 10c"),
    ],
)
def test_shorter_ways_to_say_it_are_understood_too(game, typed, move):
    assert str(game.read_move(written(typed, game))) == move
