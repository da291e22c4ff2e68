"""The review finds planted blunders, by what the seat could know."""

from random import Random
from statistics import fmean

import pytest

from engine.catalog import GAMES
from engine.learn.review import CLEAR, SHOWN, Turn, review, worst
from engine.match import Rules
from engine.position import write_position
from tests.engine.positions import ocho, otava, round_after
from tests.engine.tables import deal

NAMES = ("ana", "fox", "owl", "elk")
MANY = "y1 y2 y3 y4 y6 y7"
STOCK = "g1 g2 g3 g4 g5 g6 g8 g9 b1 b2 b3 b4 b5 b6"
OTHERS = "2c 2d 2h 2s Kc | Kd Kh Ks Ac Ad"
SUITS = "9c 9d 9h 9s 10c 10d 10h 10s"


def judged(position, played, seed=0):
    game, round_ = GAMES[position["game"]], round_after(position)
    turn = Turn(1, 0, round_.view(0), game.read_move(played), position)
    [found] = review(game, [turn], game.teller(NAMES, 0), seed)
    return found


def table(hands, pile, *rules, **keys):
    return ocho(hands, pile, stock=STOCK, options=dict.fromkeys(rules, True), **keys)


@pytest.mark.parametrize(
    ("position", "played", "better", "reason"),
    [
        (
            otava(f"7d 5d 6d | {OTHERS}", "4d", stock=SUITS, drew=True),
            "pass",
            "play 5d 6d 7d",
            "goes out",
        ),
        (otava(f"7d 5d 6d | {OTHERS}", "4d", stock=SUITS), "play 5d", "play 5d 6d 7d", "goes out"),
        (table(f"r1 | {MANY} | r3 r4", "r5", "free_draw"), "draw", "play r1", "goes out"),
        (
            table(f"r1 wild | {MANY} | {MANY}", "r5", "last_call"),
            "play r1",
            "play r1 call",
            "calls",
        ),
        (table(f"r1 wild | {MANY} | {MANY}", "r5"), "play wild g", "play r1", "wild"),
        (
            table(f"shield r1 | {MANY} | {MANY}", "b+2", penalty=8, sender=2),
            "draw",
            "play shield r",
            "8",
        ),
    ],
)
def test_a_blunder_is_found_and_explained(position, played, better, reason):
    mistake = judged(position, played)
    assert str(mistake.better) == better
    assert reason in str(mistake.reason)
    assert max(0.05, CLEAR * mistake.noise) < mistake.loss <= 1


def test_the_best_move_and_its_equal_are_no_mistakes():
    position = table(f"r1 r2 b7 b8 | {MANY} g7 | {MANY} g7", "r5")
    found = [judged(position, f"play r{1 + seed % 2}", seed) for seed in range(1, 5)]
    assert found == [None] * 4


def test_any_way_out_will_do():
    position = otava(f"5d 5h 5s | {OTHERS}", "4d", stock=SUITS)
    assert judged(position, "play 5d 5h 5s") is judged(position, "play 5d 5s 5h") is None


def test_hidden_cards_change_nothing_and_a_seed_repeats():
    def verdict(others, seed):
        return judged(table(f"r1 wild | {others}", "r5"), "play wild g", seed)[1:]

    assert (
        verdict("wild+4 shield | r+2 r9", 1)
        == verdict("g1 g2 | g3 g4", 1)
        != verdict("g1 g2 | g3 g4", 2)
    )


def test_each_turn_is_answered_as_it_is_reached_and_the_worst_few_come_first():
    game, position = GAMES["ocho"], table(f"r1 | {MANY}", "r5", "free_draw")
    view = round_after(position).view(0)
    turns = iter([Turn(1, step, view, game.read_move("draw"), position) for step in range(2)])
    first = next(review(game, turns, game.teller(NAMES, 0), 0))
    assert next(turns).step == 1
    found = [None, *(first._replace(loss=loss / 10) for loss in range(8))]
    assert [mistake.loss for mistake in worst(found)] == [0.7, 0.6, 0.5, 0.4, 0.3][:SHOWN]


def losses(name, level, rounds):
    """The loss that the review reports in each round that a level plays against three `normal`."""
    game = GAMES[name]
    for seed in range(rounds):
        chance, turns = Random(seed), []
        round_ = deal(Rules(name, rounds=1), 4, chance)
        while not round_.over:
            view = round_.view(round_.turn)
            move = game.bots["normal" if view.seat else level](view, chance)
            if view.seat == 0:
                turns.append(Turn(1, len(turns), view, move, write_position(game, round_)))
            round_.make(move, round_.check(view.seat, move))
            round_.settle(chance)
        found = review(game, turns, game.teller(NAMES, 0), seed)
        yield sum(mistake.loss for mistake in found if mistake)


@pytest.mark.soak
def test_the_mean_loss_ranks_ochos_levels():
    easy, normal, hard = (fmean(losses("ocho", each, 30)) for each in ("easy", "normal", "hard"))
    assert easy > normal > hard


@pytest.mark.soak
def test_in_otava_the_level_that_gathers_loses_least():
    easy, normal, hard = (fmean(losses("otava", each, 4)) for each in ("easy", "normal", "hard"))
    assert min(easy, normal) > hard
