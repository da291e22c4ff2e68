"""What happened and what can be done, in a player's words."""

import pytest

from engine.catalog import GAMES
from tests.engine.positions import ocho, otava, round_after

NAMES = ["fox", "owl", "elk"]
STOCK = "b1 b2 b3 b4"


def teller(position):
    return GAMES[position["game"]].teller(NAMES, 0)


@pytest.mark.parametrize(
    ("position", "moves", "lines"),
    [
        (
            ocho("r+2 r1 | shield g1", "r5", stock=STOCK),
            ["0 play r+2", "1 play shield g", "0 draw"],
            [
                "You played Red Draw 2",
                "owl played Shield and named green",
                "owl sent +2 back to you",
                "You took the penalty: 2 cards",
            ],
        ),
        (
            ocho("rrev r1 | g1", "r5"),
            ["0 play rrev"],
            ["You played Red Reverse", "Play now goes anticlockwise", "owl lost a turn"],
        ),
        (
            ocho("deadred r1 | g1", "r5"),
            ["0 play deadred"],
            [
                "You played Dead Red",
                "The pile was shuffled into a new stock",
                "Dead Red hit owl: a card",
            ],
        ),
        (
            ocho("b1 | g1", "r5", idle=1),
            ["0 draw"],
            ["You found nothing to draw", "The round is blocked: it can go no further"],
        ),
        (
            otava("9c | 4h 4s | 3c", "4d", stock="Kd"),
            ["0 draw", "0 pass", "1 play 4h 4s"],
            ["You drew a card", "You passed", "owl played 4♥ 4♠", "owl went out"],
        ),
        (
            ocho(
                "r7 b1 | r0 g2 | y1 y2",
                "r5",
                stock=STOCK,
                options={"seven_zero": True, "last_call": True},
            ),
            ["0 play r7 with 1", "1 draw", "1 pass", "2 draw", "2 pass", "0 play r0 call"],
            [
                "You played Red 7",
                "You went down to one card without a call, which cost 2 cards",
                "You swapped hands with owl",
                *("owl drew a card", "owl passed", "elk drew a card", "elk passed"),
                "You played Red 0",
                "You called: one card left",
                "Every hand moved one seat clockwise",
            ],
        ),
        (
            ocho("wild+4 r1 | g1", "r5", stock=STOCK, options={"challenge": True}),
            ["0 play wild+4 g", "1 challenge"],
            [
                "You played Wild Draw 4 and named green",
                "owl challenged you, who did hold red",
                "You lost the challenge: 4 cards",
            ],
        ),
        (
            ocho("r+2 r1 | g+2 | r5 y1", "r5", options={"jump_in": True, "play_on": True}),
            ["2 play r5", "0 play r+2", "1 play g+2"],
            [
                *("elk jumped in", "elk played Red 5", "You played Red Draw 2"),
                *("owl played Green Draw 2", "owl went out in first place"),
                "The penalty of 2 lapsed",
            ],
        ),
    ],
)
def test_events_tell_the_story(position, moves, lines):
    assert [
        str(event.tell(teller(position))) for event in round_after(position, *moves).events
    ] == lines


@pytest.mark.parametrize(
    ("position", "prompt"),
    [
        (ocho("r1 | g1", "r5"), "play a card"),
        (ocho("deadred | g1", "r5"), "play a card or draw"),
        (ocho("b1 | g1", "r5"), "nothing fits, so draw a card"),
        (ocho("b1 r2 | g1", "r5", drew=True), "you drew Red 2: play it or pass"),
        (ocho("r2 b1 | g1", "r5", drew=True), "you drew Blue 1: pass"),
        (ocho("b1 | g1", "r+2", penalty=4, sender=1), "take 4"),
        (
            ocho("g+2 shield | g1", "r+2", penalty=4, sender=1),
            "stack a draw card, play a Shield or take 4",
        ),
        (otava("4h | 2c | 3c", "4d"), "lay any 4, the 3♦ or the 5♦; or draw first"),
        (
            otava("9h | 2c | 3c", "Qc Kd", drew=True),
            "the pile takes any King, any Ace or the Q♦, so pass",
        ),
        (
            ocho("b1 | g1", "r5", options={"draw_until": True}),
            "nothing fits, so draw until a card does",
        ),
        (
            ocho("b1 b2 | g1", "r5", drew=True, options={"draw_until": True}),
            "you drew Blue 2: draw again",
        ),
        (
            ocho("rskip | g1", "r5", options={"number_finish": True}),
            "your last card must be a number, so draw",
        ),
        (ocho("r5 | g1", "r5", turn=1, options={"jump_in": True}), "jump in with Red 5"),
        (
            ocho(
                "b1 | g1",
                "wild+4",
                colour="g",
                penalty=4,
                sender=1,
                before="r",
                options={"challenge": True},
            ),
            "challenge or take 4",
        ),
    ],
)
def test_the_prompt_offers_only_what_can_be_done(position, prompt):
    assert str(round_after(position).view(0).prompt(teller(position))) == prompt


def test_every_card_of_every_game_can_be_explained_with_or_without_a_table():
    for position in ocho("r1 | g1", "r5"), otava("4h | 2c | 3c", "4d"):
        game, view = GAMES[position["game"]], round_after(position).view(1)
        for card in game.cards:
            assert view.explain(card, teller(position)) == game.explain(card)
    assert str(GAMES["ocho"].explain("r5")) == "Red 5: goes on red or any 5"
    assert str(GAMES["otava"].explain("Ah")) == (
        "A♥: joins any Ace in a group, or King and 2 in a run, and counts 15 if left in hand"
    )


@pytest.mark.parametrize(
    ("position", "best"),
    [
        (otava("4h 4s 5d 3d 9c | 2c | 3c", "4d"), ["play 4h 4s", "play 5d", "play 4h"]),
        (ocho("wild r1 rskip b9 | g1", "r5"), ["play rskip", "play r1", "play wild"]),
        (ocho("r9 r1 g1 | g1", "r5", options={"multiples": True}), ["play r1 g1", "play r9"]),
    ],
)
def test_the_best_few_plays_come_once_each(position, best):
    assert [*map(str, round_after(position).view(0).best_plays(3))] == best
