"""The review finds planted blunders, by what the seat could know."""

import re
from functools import reduce
from itertools import pairwise
from random import Random
from statistics import fmean

import pytest

from bench.review import losses
from engine.catalog import GAMES
from engine.learn.review import SHOWN, Mistake, Turn, charged, findings, review
from engine.moves import DRAW, PASS
from engine.otava.chain import Chain
from engine.otava.coach import OtavaCoach
from tests.engine.learn.claims import CARD
from tests.engine.positions import ocho, otava, round_after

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
            "play shield",
            "8",
        ),
    ],
)
def test_a_blunder_is_found_and_explained(position, played, better, reason):
    mistake = judged(position, played)
    assert str(mistake.better).startswith(better)
    assert reason in str(mistake.reason)
    assert 0.05 < mistake.loss <= 1


def test_a_forgotten_call_is_charged_for_the_call_alone():
    mistake = judged(table(f"r1 wild | {MANY} | {MANY}", "r5", "last_call"), "play wild g")
    assert (mistake.kind, str(mistake.better)) == ("call", "play wild g call")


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


def test_each_turn_is_answered_as_it_is_reached():
    game, position = GAMES["ocho"], table(f"r1 | {MANY}", "r5", "free_draw")
    view = round_after(position).view(0)
    turns = iter([Turn(1, step, view, game.read_move("draw"), position) for step in range(2)])
    assert next(review(game, turns, game.teller(NAMES, 0), 0)).kind == "out"
    assert next(turns).step == 1


def made_up(round_, kind, loss):
    return Mistake(Turn(round_, 0, None, DRAW, {}), kind, PASS, loss, "")


def test_repeats_are_one_finding_with_a_count_and_the_next_kind_follows():
    calls = [made_up(round_, "call", round_ / 10) for round_ in range(1, 7)]
    found = findings([None, *calls, made_up(7, "colour", 0.02)])
    assert [(each.example.kind, each.example.loss, each.times) for each in found] == [
        ("call", 0.6, 6),
        ("colour", 0.02, 1),
    ]
    assert found[0].total == pytest.approx(2.1)


def test_the_worst_few_kinds_come_first():
    found = findings(made_up(kind, str(kind), kind / 10) for kind in range(8))
    assert [each.example.loss for each in found] == [0.7, 0.6, 0.5, 0.4, 0.3][:SHOWN]


def test_a_habit_is_charged_once_a_round_and_a_round_is_lost_only_once():
    habit = [made_up(round_, "gathering", loss) for round_ in (1, 2) for loss in (0.3, 0.4, 0.2)]
    charges = [each.loss for each in charged([*habit, made_up(1, "out", 0.9)])]
    assert charges == pytest.approx([0.9, 0.3, 0.03])


GATHERED = "5d 6d 7d 9d 10d Jd Qs"


def advice_on(position, kind):
    game = GAMES["otava"]
    return str(game.coach().advice(round_after(position).view(0), kind, game.teller(NAMES, 0)))


def test_a_lesson_in_gathering_shows_the_run_and_when_to_stop():
    advice = advice_on(otava(f"{GATHERED} | {OTHERS}", "4d", stock=SUITS), "gathering")
    assert advice.startswith("With the 8♦, you could have built 5♦ 6♦ 7♦ 8♦ 9♦ 10♦ J♦ Q♠.")
    assert "Stop gathering" in advice


@pytest.mark.parametrize("size", [1, 2, 5, 9, 14, 30])
def test_the_run_that_could_have_been_built_is_a_legal_play(size):
    for seed in range(5):
        top, *cards = Random(seed).sample(GAMES["otava"].cards, size + 3)
        hand = cards[2:]
        advice = advice_on(otava(f"{' '.join(hand)} | {cards[0]} | {cards[1]}", top), "gathering")
        named = [CARD[name] for name in re.findall(r"\w+[♣♦♥♠]", advice)]
        if advice.startswith("With"):
            hand.append(named.pop(0))
        assert len(set(named)) == len(named) > 1 and set(named) <= set(hand)
        reduce(Chain.then, named[1:], Chain.on(named[:1]))


def test_a_play_made_before_the_draw_is_judged_as_a_play(monkeypatch):
    monkeypatch.setattr("engine.otava.coach.ranked", lambda view, chance: view.other_moves())
    monkeypatch.setattr("engine.otava.coach.normal", lambda view, chance: view.legal()[0])
    monkeypatch.setattr(OtavaCoach, "rating", lambda self, view, move: 0.5 - len(move.cards) / 10)
    position = otava(f"{GATHERED} | {OTHERS}", "4d", stock=f"{SUITS} 3c 3h 3s 4c 4h 4s")
    mistake = judged(position, "play 5d 6d 7d")
    assert (mistake.kind, mistake.better, mistake.loss) == ("gathering", DRAW, pytest.approx(0.3))


def test_a_play_that_is_poor_even_for_a_small_hand_is_another_kind_of_mistake(monkeypatch):
    read = GAMES["otava"].read_move
    ratings = {PASS: 0.5, read("play 4s"): 0.45, read("play 5d"): 0.3}
    monkeypatch.setattr("engine.otava.coach.ranked", lambda view, chance: [PASS])
    monkeypatch.setattr("engine.otava.coach.normal", lambda view, chance: read("play 4s"))
    monkeypatch.setattr(OtavaCoach, "rating", lambda self, view, move: ratings[move])
    stock = f"{SUITS} 3c 3h 3s 4c 4h"
    position = otava(f"{GATHERED} 4s | {OTHERS}", "4d", stock=stock, drew=True)
    poor, tidy = judged(position, "play 5d"), judged(position, "play 4s")
    assert (str(poor.better), str(poor.reason)) == ("play 4s", "keeps your run 5♦ 6♦ 7♦ whole")
    assert (poor.kind, tidy.kind, tidy.better) == ("shape", "gathering", PASS)


@pytest.mark.soak
@pytest.mark.parametrize(("name", "rounds"), [("ocho", 100), ("otava", 60)])
def test_the_mean_loss_ranks_the_levels(name, rounds):
    means = [fmean(losses(name, level, range(rounds))) for level in GAMES[name].bots]
    assert all(weaker > stronger for weaker, stronger in pairwise(means)), means
