"""Puzzles have a solution, repeat from their number, and get harder."""

from fractions import Fraction
from itertools import pairwise

import pytest

from engine import load_position
from engine.catalog import GAMES
from engine.learn.attempt import Attempt
from engine.learn.puzzles import daily_puzzle, numbered_puzzle
from engine.ocho import puzzles as ocho
from engine.ocho.events import TookPenalty
from engine.otava.puzzles import MOST_CARDS, luck

OCHO, OTAVA = GAMES["ocho"], GAMES["otava"]


def puzzle(number):
    return numbered_puzzle(OTAVA, number)


def luck_of(exercise):
    return luck(exercise.position["pile"].split(), exercise.position["hands"][0].split())


@pytest.mark.parametrize(
    "number",
    [1, 2, 3, 8, 15, 10**9, *(pytest.param(n, marks=pytest.mark.soak) for n in range(16, 100))],
)
def test_its_answer_goes_out_by_the_rules(number):
    exercise = puzzle(number)
    game = load_position(exercise.position)
    game.apply(0, exercise.answer)
    assert game.position()["winners"] == [0]
    assert len(exercise.answer.split()) - 1 <= MOST_CARDS


def test_a_number_is_the_same_puzzle_everywhere():
    assert puzzle(5).answer == "play 7h 8c 9s 8s 7d"


def test_luck_helps_less_and_less():
    chances = [luck_of(puzzle(number)) for number in (1, 5, 10, 15, 20)]
    assert all(easier > harder > 0 for easier, harder in pairwise(chances))


@pytest.mark.parametrize(
    ("hand", "chance"), [("5h 6h", 1), ("5h 7h", 0), ("4c 4s 5s", 0.5), ("3h 5h", 0)]
)
def test_luck_is_the_chance_of_going_out_blindly(hand, chance):
    assert luck(["4h"], hand.split()) == chance


def test_any_play_of_the_whole_hand_is_right_and_no_other():
    exercise = puzzle(4)
    size = len(Attempt(exercise).view.hand)
    for move in Attempt(exercise).view.legal():
        assert Attempt(exercise).judge(move).right == (len(move.cards) == size)


@pytest.mark.parametrize(
    ("game", "pile", "hand"),
    [
        (OCHO, "r4", "rrev yskip yrev yrev y+2 g4 grev brev"),
        (OTAVA, "4h 4c", "4s 5c 5h 6h 6s 7d 7s 8d 8s 9s"),
    ],
)
def test_a_date_is_the_same_puzzle_everywhere(game, pile, hand):
    position = daily_puzzle(game, "2027-01-31").position
    assert (position["pile"], position["hands"][0]) == (pile, hand)
    assert daily_puzzle(game, "2027-02-01").position != position


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
@pytest.mark.parametrize("days", [3, pytest.param(28, marks=pytest.mark.soak)])
def test_each_day_has_a_solution_by_the_rules(game, days):
    for day in range(1, days + 1):
        attempt = Attempt(daily_puzzle(game, f"2027-02-{day:02}"))
        while move := attempt.hint:
            attempt.judge(move)
        assert attempt.solved and attempt.round.winners == (0,)


def play_every_way(exercise, moves=()):
    """The chance of solving one of Ocho's puzzles blindly, with the number kept for last."""

    def after(*moves):
        attempt = Attempt(exercise)
        return attempt, [attempt.judge(move) for move in moves]

    view, chances = after(*moves)[0].view, []
    for move in view.legal():
        attempt, [*_, verdict] = after(*moves, move)
        if verdict is None:
            owls = [event for event in attempt.view.events if isinstance(event, TookPenalty)]
            assert attempt.view.turn == 0 and attempt.view.counts[1] == 1 + 2 * len(owls)
            chances += [play_every_way(exercise, (*moves, move))] * view.hand.count(move.cards[0])
        elif verdict.right:
            assert attempt.round.winners == (0,)
            return Fraction(1)
        else:
            assert attempt.view == Attempt(exercise).view
            assert len(view.hand) > len(move.cards)
    return Fraction(sum(chances), len(chances) or 1)


@pytest.mark.parametrize("number", [1, 2, 3, 5, 8])
def test_ochos_luck_is_what_the_rules_give_over_every_order(number):
    exercise = numbered_puzzle(OCHO, number)
    top, hand = exercise.position["pile"], exercise.position["hands"][0].split()
    assert play_every_way(exercise) == ocho.luck(top, hand) > 0


def test_in_ochos_puzzles_no_card_answers_a_draw_2():
    position = numbered_puzzle(OCHO, 1).position
    assert "shield" not in position["stock"]
    game = load_position(position | {"hands": ["r+2 r1", "r+2 wild+4"], "pile": "r3"})
    game.apply(0, "play r+2")
    assert game.legal() == ["draw"]


def test_ochos_puzzles_get_harder():
    positions = [numbered_puzzle(OCHO, number).position for number in (1, 5, 10, 15)]
    chances = [ocho.luck(each["pile"], each["hands"][0].split()) for each in positions]
    assert all(easier > harder > 0 for easier, harder in pairwise(chances))
