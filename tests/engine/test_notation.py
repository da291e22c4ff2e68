"""How moves are written."""

import msgspec
import pytest

from engine import UnreadableMove, load_position
from engine.catalog import GAMES
from engine.moves import Move
from tests.engine.positions import after, has, ocho, otava, refusal

OCHO = ocho("wild r1 | g1", "r5")
OTAVA = otava("Jh Js 2c | 3c | 4c", "Jd")


@pytest.mark.parametrize("text", ["play wild g", "  PLAY   Wild\tG ", "play wild green"])
def test_case_and_spaces_do_not_matter_in_ocho(text):
    has(after(OCHO, f"0 {text}"), pile="r5 wild", colour="g")


@pytest.mark.parametrize("text", ["play Jh Js", "play jh js", " Play  JH  JS\n"])
def test_nor_in_otava(text):
    assert after(OTAVA, f"0 {text}")["hands"][0].startswith("2c")


@pytest.mark.parametrize(
    ("position", "text", "reason"),
    [
        (OCHO, "", "'' is not a move: write play CARD, draw or pass."),
        (OCHO, "r1", "'r1' is not a move"),
        (OCHO, "draw 2", "'draw 2' is not a move"),
        (OCHO, "play", "Say which card to play."),
        (OCHO, "play r10", "There is no card or colour called 'r10': write one like r0."),
        (OCHO, "play wild pink", "There is no card or colour called 'pink': write one like r0."),
        (OCHO, "play call", "Say which card to play."),
        (OCHO, "play r1 with", "After the cards, write with and a seat's number"),
        (OCHO, "play r1 with fox", "After the cards, write with and a seat's number"),
        (OCHO, "play r1 with ²", "After the cards, write with and a seat's number"),
        (OCHO, "play r1 call with 1", "There is no card or colour called 'call'"),
        (OTAVA, "play r1", "There is no card called 'r1': write one like 2c."),
        (OTAVA, "play Jh g", "There is no card called 'g': write one like 2c."),
    ],
)
def test_text_that_is_no_move_is_unreadable(position, text, reason):
    with pytest.raises(UnreadableMove) as refused:
        load_position(position).apply(0, text)
    assert str(refused.value).startswith(reason)


@pytest.mark.parametrize(
    "text", ["x" * 9999, "play " + "x" * 9999, "\x1b[2J", "\ud800"], ids=range(4)
)
def test_a_refusal_does_not_repeat_long_or_unprintable_text(text):
    reason = refusal(OCHO, f"0 {text}")
    assert len(reason) < 100
    assert reason.isprintable()


def test_an_otava_card_can_be_written_as_it_is_shown():
    game = load_position(OTAVA | {"stock": "9d"})
    game.apply(0, "play J♥ j♠")
    assert game.position()["pile"] == "Jd Jh Js"


@pytest.mark.parametrize(
    ("text", "stored"),
    [
        ("draw", ("draw", (), None)),
        ("challenge", ("challenge", (), None)),
        ("play wild g", ("play", ("wild",), "g")),
        ("play wild g call", ("play", ("wild",), "g", None, True)),
        ("play r7 g7 with 0", ("play", ("r7", "g7"), None, 0, False)),
        ("play r7 with 2 call", ("play", ("r7",), None, 2, True)),
    ],
)
def test_a_move_is_written_as_it_is_read_and_read_from_a_log_without_its_unused_fields(
    text, stored
):
    move = GAMES["ocho"].read_move(text.upper())
    assert str(move) == text
    assert msgspec.convert(stored, Move) == move
