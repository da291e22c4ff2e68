"""A verdict says all that is proved, and no more."""

from msgspec.structs import replace

from engine.match import Rules
from engine.moves import DRAW, PASS
from engine.round import RoundScore
from net.guest.match_scene import MatchScene
from net.guest.scene import Scene
from net.protocol.messages import Chair, Status
from net.protocol.options import TableOptions
from net.replica.conduct import Unrated
from net.replica.results import Result, Voided
from tui.common.controllers.hints import Hint, hint_words
from tui.common.presenters.sheet import present_sheet
from tui.lines.telling import round_ended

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
    match = replace(MATCH, between_rounds="results" in changes, **changes)
    scene = Scene(b"", Status("", TableOptions(match.rules), match.chairs), match=match)
    return [str(remark.text) for remark in present_sheet(scene).remarks]


def counting(match, result):
    """What is read out between a round's outcome and the totals."""
    return [str(line) for line in round_ended(match, result)][1:-1]


def test_a_missing_secret_is_reported_with_what_it_costs():
    remark = "The host reports no secret from seat 1 (ben)."
    results = (replace(FAIR, audit="unverified", remark=remark),)
    said, cost = remarks(results=results, winners=(0,), flaw=Unrated.WITHHELD)
    assert (remark in said, "fair" in said) == (True, False)
    assert cost == "Not rated: a deal could not be checked."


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
    ben, di = RoundScore(0, None, (("r5", 5),)), RoundScore(0, None, (("b1", 1), ("b2", 2)))
    standings = RoundScore(8), ben, RoundScore(8), di
    assert counting(match, replace(FAIR, winners=(0, 2), standings=standings)) == [
        "ben held Red 5: 5.",
        "cy held Ocho Wild: 50, not counted.",
        "di held Blue 1, Blue 2: 3.",
    ]


def test_places_are_counted_in_order_and_a_plain_win_needs_no_counting():
    placed = replace(FAIR, standings=tuple(map(RoundScore, (3, 0, 2, 1))))
    said = counting(replace(MATCH, rules=Rules("ocho", {"play_on": True})), placed)
    assert said[-1] == "This round: 3 for you, 2 for cy, 1 for di, 0 for ben."
    assert counting(MATCH, replace(FAIR, standings=tuple(map(RoundScore, (1, 0, 0, 0))))) == []


def test_a_hint_is_one_move_and_its_reason():
    assert str(hint_words(Hint(DRAW, "gathers"), MATCH.teller)) == "Hint: draw (gathers)"


def test_out_of_turn_there_is_no_pass_to_advise():
    assert str(hint_words(Hint(PASS), MATCH.teller, on_turn=False)) == "Hint: do not jump in"
