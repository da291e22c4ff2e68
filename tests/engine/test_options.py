"""Typed options, shown with a third game that has one of each kind."""

import msgspec
import pytest

from engine import load_position
from engine.errors import BadRules
from engine.match import Rules
from engine.ocho.events import TookPenalty
from engine.options import Conflict, Number, rival
from engine.simulate import simulate
from tests.engine.tiny import TINY, tiny  # noqa: F401

pytestmark = pytest.mark.usefixtures("tiny")

SIZE, WAY, LEAP = TINY.options.values()
WAIT = Number(
    "wait", "Wait", "", None, least=0, most=86_400, unit="seconds", whole=False, unset="none"
)


@pytest.mark.parametrize(
    ("option", "text", "value", "phrase"),
    [
        (LEAP, " ON ", True, "leap"),
        (LEAP, "no", False, "no leap"),
        (SIZE, "4", 4, "cards each 4"),
        (WAY, "RIGHT", "right", "way Right"),
        (WAIT, "0.5", 0.5, "wait 0.5 seconds"),
        (WAIT, "", None, "wait none"),
    ],
)
def test_an_option_reads_what_is_typed_and_what_it_shows(option, text, value, phrase):
    assert option.read(text) == option.read(str(option.show(value))) == value
    assert str(option.phrase(value)) == phrase


@pytest.mark.parametrize(
    ("option", "text", "reason"),
    [
        (LEAP, "2", "Leap is either on or off."),
        (SIZE, "5", "The cards each goes from 1 to 4 cards."),
        (SIZE, "2.5", "Cards each is a whole number from 1 to 4 cards."),
        (SIZE, "", "Cards each is a whole number from 1 to 4 cards."),
        (SIZE, "9" * 5000, "Cards each is a whole number from 1 to 4 cards."),
        (WAY, "up", "Way is one of left, right."),
        (WAIT, "nan", "The wait goes from 0 to 86,400 seconds."),
    ],
    ids=lambda value: str(value)[:12],
)
def test_a_wrong_value_is_refused_with_the_limits(option, text, reason):
    with pytest.raises(BadRules) as refused:
        option.read(text)
    assert str(refused.value) == reason


@pytest.mark.parametrize("options", [{"leap": 1}, {"cards_each": True}, {"way": 0}])
def test_a_value_of_another_type_is_refused(options):
    with pytest.raises(BadRules):
        Rules("tiny", options).check()


def test_a_conflict_is_declared_once_and_holds_both_ways():
    assert rival(TINY.options, {"leap": True}, "way") is LEAP
    assert rival(TINY.options, {"way": "right"}, "leap") is WAY
    assert rival(TINY.options, {"way": "left"}, "leap") is None
    with pytest.raises(Conflict, match="Way does not go with leap"):
        Rules("tiny", {"leap": True, "way": "right"}).check()


def test_rules_in_full_lean_on_no_default():
    rules = Rules("tiny", {"leap": True}).in_full()
    assert rules == Rules("tiny", {"cards_each": 3, "way": "left", "leap": True}, rounds=1)
    assert [*map(str, rules.differences())] == ["leap"]


def test_a_game_says_who_is_on_one_side():
    teams = Rules(options={"teams": True})
    assert [teams.side(seat) for seat in range(4)] == [0, 1, 0, 1]
    assert (teams.partnered, teams.seats) == (True, range(4, 5))
    assert (Rules().partnered, Rules().seats) == (False, range(2, 7))


def test_a_game_in_the_catalog_can_be_played_and_written_down():
    [outcome] = simulate(Rules("tiny", {"cards_each": 2}), ["easy"] * 3, 1, seed=0)
    assert outcome.moves == 4
    game = load_position({"game": "tiny", "hands": ["t1", "t2"], "pile": "t3"})
    assert game.legal() == ["play t1", "draw"]


def test_an_event_has_a_kind_and_an_actor():
    event = TookPenalty(2, 4)
    assert (event.kind, event.seat) == ("took_penalty", 2)
    assert msgspec.to_builtins(event)["kind"] == "took_penalty"
