"""What each lesson says is true by the rules, after every move that it praises or turns down.

Each exercise has one check here, named after it. It is given the round after each right move, and
the rounds after the wrong ones. `said` holds a check to the words that it proves.
"""

from random import Random

import pytest

from engine.learn.attempt import LEARNER, Attempt
from engine.moves import CHALLENGE, DRAW, PASS
from engine.ocho.cards import COLOUR
from engine.otava.cards import CARDS
from engine.otava.search import way_out
from tests.engine.learn.exercises import EXERCISES, every_move

OWL, FOX = 1, 2


class Outcome:
    """The round after one move of the learner's and, if it was right, the others' replies."""

    def __init__(self, exercise, move):
        attempt = Attempt(exercise)
        self.move, self.before = move, attempt.view
        self.right, self._text = attempt.judge(move)
        self.round, self._game = attempt.round, attempt.game
        if not self.right:
            self.round.apply(LEARNER, move, Random(0))
        self.view = attempt.view
        self.hand, self.counts, self.turn = self.view.hand, self.view.counts, self.view.turn
        self.gains = [now - was for now, was in zip(self.counts, self.before.counts, strict=True)]

    def said(self, words):
        return words in str(self._text)

    def plays(self, seat):
        return [move for move in self.round.view(seat).legal() if move.cards]

    def can_go_out(self, seat):
        return any(len(move.cards) == self.counts[seat] for move in self.plays(seat))

    def then(self, *moves):
        for move in moves:
            self.round.apply(self.round.turn, self._game.read_move(move), Random(0))
        return self.round.view(LEARNER)


def ways_out(hand):
    """On how many top cards, with no run going, an Otava hand goes out in one play."""
    return sum(bool(way_out(hand, [top])) for top in CARDS if top not in hand)


def lays_most(right, wrong, count):
    assert len(right.move.cards) == count > max(len(each.move.cards) for each in wrong)


def ocho_matching_1(right, wrong):
    assert right.said("Red goes on red") and right.before.colour == right.view.colour == "r"
    assert right.said("owl's turn") and right.turn == OWL


def ocho_matching_2(right, wrong):
    assert right.said("9 goes on a 9") and (right.before.top, right.view.top) == ("r9", "b9")
    assert right.said("now blue") and right.view.colour == "b"


def ocho_matching_3(right, wrong):
    assert right.before.legal() == [DRAW]
    assert right.said("fits, as this one does") and right.view.playable == right.hand[-1:]


def ocho_matching_4(right, wrong):
    held = [COLOUR[card] for card in right.hand]
    assert right.said("three green") and held.count("g") == 3 and right.view.colour == "g"
    assert all(held.count(each.view.colour) < 3 for each in wrong)


def ocho_matching_5(right, wrong):
    assert right.said("owl loses the turn") and right.turn == FOX
    assert all(each.can_go_out(OWL) for each in wrong)


def ocho_stacking_1(right, wrong):
    assert right.said("grew to 4") and right.gains == [-1, 4, 0] and right.turn == FOX
    assert all(each.said("2 cards") and each.gains[0] == 2 and each.turn == OWL for each in wrong)


def ocho_stacking_2(right, wrong):
    assert right.before.legal() == [DRAW]
    assert right.said("all 6") and right.gains == [6, 0, 0] and right.turn == OWL


def ocho_shield_1(right, wrong):
    assert right.said("fox takes the 4") and right.gains == [-1, 0, 4]
    assert all(each.said("4 cards") and each.gains == [4, 0, 0] for each in wrong)


def ocho_shield_2(right, wrong):
    assert right.said("Shield stays") and "shield" in right.hand
    assert all("shield" not in each.hand for each in wrong)


def ocho_xray_1(right, wrong):
    assert right.said("those two cards") and [*map(len, right.view.seen.values())] == [1, 1]
    assert right.said("You alone") and not (
        right.round.view(OWL).seen or right.round.view(FOX).seen
    )
    assert not right.can_go_out(OWL)
    assert not any(each.view.seen for each in wrong)


def ocho_xray_2(right, wrong):
    assert right.before.seen[OWL] == right.round.view(OWL).hand == ["r5"]
    assert right.said("does not fit") and not right.plays(OWL)
    assert all(each.said("would go out") and each.can_go_out(OWL) for each in wrong)


def ocho_deadred_1(right, wrong):
    assert right.said("owl had no red, and drew 2") and right.gains == [-1, 2, 0]
    [early] = wrong
    later = early.then("draw", "pass", "play r8", "play deadred")
    assert early.said("will hit you too") and later.counts[0] == early.counts[0] - 1 + 2


def ocho_booblue_1(right, wrong):
    assert right.said("fox draws 2") and right.gains == [-1, 0, 2]
    assert right.said("owl who plays next") and right.turn == OWL
    assert all(each.counts[FOX] == 1 for each in wrong)


def ocho_booblue_2(right, wrong):
    [boo] = wrong
    assert right.said("4 cards, as you would") and right.counts[0] == boo.counts[0] == 4
    assert right.said("drew fits") and right.view.playable and "booblue" in right.hand
    assert boo.said("2 cards, the fewest") and boo.before.counts[0] - 1 == 2
    assert boo.said("only you") and boo.gains == [1, 0, 0]


def ocho_teams_1(right, wrong):
    assert right.said("You both win") and right.round.winners == (LEARNER, FOX)
    assert all(each.view.colour == "r" and not each.plays(OWL) for each in wrong)


def ocho_calling_1(right, wrong):
    assert right.said("down to one card") and right.counts[0] == 1
    assert all(each.said("hold 3 cards") and each.counts[0] == 3 for each in wrong)


def ocho_challenging_1(right, wrong):
    assert right.before.before == "g" and right.before.seen[FOX] == ["g7"]
    assert right.said("draws the 4") and right.gains == [0, 0, 4] and right.turn == LEARNER
    assert all(each.said("4 cards") and each.gains[0] == 4 and each.turn == OWL for each in wrong)


def ocho_challenging_2(right, wrong):
    [challenge] = wrong
    drew = right.before.events[0]
    assert right.said("holds no blue") and drew.seat == FOX and {"b0", "b+2"} <= drew.lacking
    assert right.said("4 cards, and not 6") and (right.gains[0], challenge.gains[0]) == (4, 6)
    assert challenge.move == CHALLENGE


def ocho_jumping_1(right, wrong):
    assert right.before.turn == FOX and right.counts[FOX] == 1
    assert right.said("owl is next") and right.turn == OWL


def ocho_sevenzero_1(right, wrong):
    assert right.said("the 2 cards") and right.said("your 5") and right.counts == [2, 4, 5]
    for each in wrong:
        held = 4 if each.move.swap else 5
        assert each.said(f"{held} cards") and each.counts[0] == held


def ocho_sevenzero_2(right, wrong):
    assert right.said("hold 2 cards") and right.counts[0] == 2
    assert all(each.said("6 cards") and each.counts == [6, 2, 1] for each in wrong)


def otava_groups_1(right, wrong):
    lays_most(right, wrong, 3)
    assert right.said("Three cards went, and one came") and right.gains[0] == -2
    assert {each.gains[0] for each in wrong if len(each.move.cards) == 1} == {0}


def otava_runs_1(right, wrong):
    lays_most(right, wrong, 3)


def otava_runs_2(right, wrong):
    lays_most(right, wrong, 4)
    assert right.said("pass the Ace") and right.move.cards[1] == "As"


def otava_suits_1(right, wrong):
    lays_most(right, wrong, 4)
    assert right.said("any suit would do") and [card[-1] for card in right.move.cards] == [*"chsd"]


def otava_suits_2(right, wrong):
    lays_most(right, wrong, 2)
    assert right.before.run == 1
    assert right.said("next player can carry") and "Kh" in right.plays(OWL)[0].cards


def otava_turning_1(right, wrong):
    lays_most(right, wrong, 4)
    assert right.said("in the suit of the 6♠") and right.move.cards[1:3] == ("6s", "5s")


def otava_mixing_1(right, wrong):
    lays_most(right, wrong, 4)
    assert right.said("ended on the 4♠") and right.move.cards[1] == "4s"


def otava_mixing_2(right, wrong):
    lays_most(right, wrong, 4)
    grouped = [each for each in wrong if each.said("After that group")]
    assert max(len(each.move.cards) for each in grouped) == 3


def otava_drawing_1(right, wrong):
    assert right.said("run of four") and len(right.view.longest_play()) == 4
    assert all(len(each.move.cards) == 1 and each.turn == OWL for each in wrong)


def otava_drawing_2(right, wrong):
    assert right.said("with no draw") and right.round.winners == (LEARNER,) and not right.hand
    [drawn] = [each for each in wrong if each.move == DRAW]
    assert drawn.said("might not fit") and not drawn.can_go_out(LEARNER)


def otava_gathering_1(right, wrong):
    assert right.said("on 10 different") and ways_out(right.hand) == 10
    assert all(each.said("3 top cards at most") and each.hand for each in wrong)
    assert max(ways_out(each.hand) for each in wrong) == 3


def otava_gathering_2(right, wrong):
    assert right.said("13 cards") and right.gains[0] == -13 and right.round.winners == (LEARNER,)
    assert right.said("on 24 different") and ways_out(right.before.hand) == 24
    assert right.said("only 5") and {ways_out([card]) for card in CARDS} == {5}
    assert all(each.hand for each in wrong)


def otava_gathering_3(right, wrong):
    [passed] = [each for each in wrong if each.move == PASS]
    assert right.said("24 points, not 59") and (right.view.points, passed.view.points) == (24, 59)
    assert min(each.view.points for each in wrong) > 24
    assert right.counts[OWL] == 1 and not ways_out(right.before.hand)


@pytest.mark.parametrize("name", EXERCISES)
def test_the_moral_is_true(name):
    check = globals()[name.replace("-", "_")]
    outcomes = [Outcome(EXERCISES[name], move) for move in every_move(EXERCISES[name])]
    rights = [each for each in outcomes if each.right]
    assert rights
    for right in rights:
        check(right, [each for each in outcomes if not each.right])


@pytest.mark.parametrize("name", [name for name, each in EXERCISES.items() if each.after])
def test_the_other_seats_reply_as_they_must(name):
    attempt = Attempt(EXERCISES[name])
    round_ = attempt.round
    round_.apply(LEARNER, attempt.answer, Random(0))
    for reply in EXERCISES[name].after:
        [only] = round_.view(round_.turn).legal()
        assert str(only) == reply
        round_.apply(round_.turn, only, Random(0))
