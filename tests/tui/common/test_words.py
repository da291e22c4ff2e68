"""A verdict says all that is proved, and no more."""

from msgspec.structs import replace

from engine.match import Rules
from engine.moves import DRAW, Move
from engine.round import Standing
from net.guest.match_scene import MatchScene
from net.protocol.messages import Chair
from net.replica.results import Result, Voided
from tui.common.controllers.hints import Hint, hint_words
from tui.common.presenters import notes
from tui.common.text import words

FAIR = Result((0,), 1, (1, 0, 0, 0), ((), ("r5",), ("wild",), ("b1", "b2")), "ok", "")
MATCH = MatchScene(
    id="m",
    rules=Rules(),
    sealed=True,
    chairs=tuple(Chair(name, None, None) for name in ("ana", "ben", "cy", "di")),
    seat=0,
    round=1,
    scores=FAIR.scores,
)


def remarks(**changes):
    return [text for text, _ in words.remarks(replace(MATCH, between_rounds=True, **changes))]


def test_a_missing_secret_is_reported_with_what_it_costs():
    remark = "The host reports no secret from seat 1 (ben)."
    [said] = remarks(results=(replace(FAIR, audit="unverified", remark=remark, suspects=(b"k",)),))
    assert (remark in said, "gains rating" in said, "fair" in said) == (True, True, False)


def test_those_left_out_of_a_shuffle_are_named():
    assert remarks(results=(replace(FAIR, left_out=(0, 2)),))[-1].endswith("without you and cy.")


def test_a_round_that_has_failed_in_mid_play_says_so_first():
    assert "one Red Skip too many" in remarks(fault="one Red Skip too many", results=(FAIR,))[0]


def test_a_deal_that_went_with_its_host_blames_nobody():
    assert remarks(voided=(Voided(1, (1,), True),)) == [
        "Round 1 was dealt again: the host was lost"
    ]


def test_card_points_are_counted_by_hand_and_a_partners_are_not():
    match = replace(MATCH, rules=Rules("ocho", {"teams": True, "card_points": True}))
    assert notes.counting(match, replace(FAIR, winners=(0, 2))) == [
        "ben held Red 5: 5.",
        "cy held Ocho Wild: 50, not counted.",
        "di held Blue 1, Blue 2: 3.",
    ]


def test_places_are_counted_in_order_and_a_plain_win_needs_no_counting():
    placed = replace(FAIR, standings=tuple(map(Standing, (3, 0, 2, 1))))
    said = notes.counting(replace(MATCH, rules=Rules("ocho", {"play_on": True})), placed)
    assert said[-1] == "This round: 3 for you, 2 for cy, 1 for di, 0 for ben."
    assert notes.counting(MATCH, replace(FAIR, standings=tuple(map(Standing, (1, 0, 0, 0))))) == []


def test_a_hint_to_gather_also_shows_the_best_play():
    advice = Hint(DRAW, "gathers", Move("play", ("r1", "b1")))
    assert (
        str(hint_words(advice, MATCH.teller))
        == "Hint: draw (gathers). Best play now: Red 1, Blue 1"
    )
