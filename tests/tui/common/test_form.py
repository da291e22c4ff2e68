"""A table's options as a form."""

import pytest

from engine.catalog import GAMES
from engine.match import Rules
from net.protocol.options import TableOptions
from tui.common.controllers.options import Proposal
from tui.common.presenters.options import Occupancy


def fields(options, **how):
    return Proposal(options, Occupancy(**how), stored=False).fields()


def field(options, name, **how):
    return fields(options, **how)[name]


def changed(options, name, typed):
    proposal = Proposal(options, Occupancy(), stored=False)
    proposal.set(name, typed)
    assert not proposal.refused
    return proposal.options


@pytest.mark.parametrize("game", GAMES)
def test_every_choice_that_is_offered_can_be_made(game):
    options = TableOptions(Rules(game))
    for each in fields(options).values():
        for value, _ in each.choices:
            assert field(changed(options, each.name, value), each.name).value == value


def test_a_target_takes_the_place_of_rounds():
    options = changed(changed(TableOptions(), "rounds", "3"), "target", "5")
    assert options.rules == Rules(target=5)


def test_an_option_put_back_leaves_no_trace():
    options = changed(TableOptions(), "stacking", " Off")
    assert options.rules.options == {"stacking": False}
    assert changed(options, "stacking", "on") == TableOptions()


@pytest.mark.parametrize(
    ("name", "typed", "cause"),
    [("pace", "fast", "number"), ("rounds", "0", "from 1"), ("luck", "on", "no option")],
)
def test_a_wrong_value_is_refused_with_its_cause(name, typed, cause):
    proposal = Proposal(TableOptions(), Occupancy())
    proposal.set(name, typed)
    assert cause in str(proposal.refused[name].reason)


def test_a_table_for_browsers_is_not_offered_to_insist_on_sealing():
    assert list(dict(field(TableOptions(), "sealed", web=True).choices)) == ["", "off"]
    assert list(dict(field(TableOptions(), "sealed").choices)) == ["", "on", "off"]
    assert changed(TableOptions(sealed=False), "sealed", "where possible") == TableOptions()


@pytest.mark.parametrize("typed", ["plato", "Standard", "standard"])
def test_the_plato_preset_shows_as_standard(typed):
    options = changed(TableOptions(Rules.of_preset("ocho", "party")), "preset", typed)
    preset = field(options, "preset")
    assert (preset.value, str(preset.shown)) == ("plato", "Standard")
