"""Ocho's expert does not let a large hand grow."""

from random import Random

from engine.match import Rules
from engine.moves import DRAW
from engine.ocho.bots.expert import expert
from engine.ocho.bots.normal import normal
from tests.engine.tables import deal


def test_under_classic_a_large_hand_never_draws_while_a_card_fits():
    rules = Rules(options=Rules.of_preset("ocho", "classic").options | {"hand_size": 15})
    chance, moves = Random(0), []
    for seats in (2, 3, 4) * 4:
        round_ = deal(rules, seats, chance)
        while not round_.over:
            view = round_.view(round_.turn)
            if len(view.hand) >= 10 and view.playable and not view.penalty:
                moves.append(expert(view, chance))
            round_.apply(round_.turn, normal(view, chance), chance)
    assert len(moves) > 200
    assert DRAW not in moves
