"""A table's options as a form."""

import pytest

from engine.catalog import GAMES
from engine.match import Rules
from net.errors import Refused
from net.protocol.options import TableOptions
from tui.common.presenters.form import changed, fields


def field(options, name, **how):
    return next(each for each in fields(options, **how) if each.name == name)


@pytest.mark.parametrize("game", GAMES)
def test_every_choice_that_is_offered_can_be_made(game):
    options = TableOptions(Rules(game))
    for each in fields(options):
        for value, _ in each.choices:
            assert field(changed(options, each.name, value), each.name).value == value


def test_a_target_takes_the_place_of_rounds():
    options = changed(changed(TableOptions(), "rounds", "3"), "target", 5)
    assert options.rules == Rules(target=5)


def test_an_option_put_back_leaves_no_trace():
    options = changed(TableOptions(), "stacking", " Off")
    assert options.rules.options == {"stacking": False}
    assert changed(options, "stacking", True) == TableOptions()


@pytest.mark.parametrize(
    ("name", "typed", "cause"),
    [("pace", "fast", "number"), ("rounds", "0", "from 1"), ("luck", "on", "no option")],
)
def test_a_wrong_value_is_refused_with_its_cause(name, typed, cause):
    with pytest.raises(Refused, match=cause):
        changed(TableOptions(), name, typed)


def test_a_table_for_browsers_says_why_it_cannot_be_sealed():
    assert "browser" in field(TableOptions(), "sealed", web=True).unavailable
    assert not field(TableOptions(), "sealed").unavailable
