"""The hand when the table does something unusual. `test_one_hand` has the ordinary moves."""

from msgspec.structs import replace

from engine.moves import DRAW, Move
from tests.tui.app.board.positions import ocho, otava
from tui.common.controllers.hand import HandController
from tui.common.intents.hand import MakeMove, PickCard

RED_5 = Move("play", ("r5",))


def following(session):
    hand = HandController()
    hand.follow(session.scene.match)
    return hand


def test_one_move_comes_out_at_a_step_until_the_table_asks_again():
    hand = following(ocho("r5 g9"))
    asking = hand.match
    assert [hand.obey(MakeMove(0, RED_5)) for _ in range(2)] == [RED_5, None]
    hand.follow(replace(asking, pending=True))
    assert hand.obey(MakeMove(0, RED_5)) is None
    hand.follow(asking)
    assert hand.obey(MakeMove(0, RED_5)) == RED_5


def test_a_new_deal_that_turns_up_the_same_card_drops_the_chain():
    hand = following(otava("4h 5s"))
    hand.obey(PickCard(0, "4h", 0))
    assert hand.follow(otava("2h Qd").scene.match)
    assert (hand.picked, hand.fitting) == ((), ("2h",))


def test_taking_a_penalty_does_not_make_the_clocks_next_draw_the_players():
    session = ocho("", "play r+2", hands=["y1 b2", "r+2 r4 r5"], turn=1, stock="g1 g2 g9 b7")
    hand = following(session)
    assert hand.obey(MakeMove(1, DRAW)) == DRAW
    session.play("draw", "play r4")
    hand.follow(session.scene.match)
    session.play("draw")
    hand.follow(session.scene.match)
    assert (hand.on_turn, hand.view.drew, hand.go_on()) == (True, True, None)
