from random import Random

import pytest

from engine.match import Rules
from net.protocol.options import TableOptions
from net.store.tables import ListenOptions
from tui.app.setup.new_table import NewTable
from tui.common.config.presets import note_rules
from tui.common.controllers.options import Proposal
from tui.common.presenters.options import Occupancy


def proposed(*steps, **how):
    proposal = Proposal(TableOptions(), Occupancy(**how))
    for name, value in steps:
        proposal.set(name, value)
    return proposal


def test_a_conflict_is_explained_and_can_be_put_right_from_the_other_side():
    proposal = proposed(("teams", "on"), ("play_on", "on"))
    assert str(proposal.refused["play_on"].reason) == "It does not go with teams."
    proposal.set("teams", "off")
    assert (proposal.options.rules.changed, proposal.refused) == ({"play_on": True}, {})


@pytest.mark.parametrize(
    ("steps", "how", "reason"),
    [
        ([("sealed", "on"), ("preset", "party")], {}, "jump in"),
        ([("jump_in", "on"), ("sealed", "on")], {}, "too late"),
        ([("sealed", "on")], {"web": True}, "browser seat"),
        ([("players", "6"), ("teams", "on")], {}, "exactly 4"),
        ([("teams", "on")], {"seated": 5}, "5 are seated"),
        ([("players", "2"), ("game", "otava")], {}, "3 to 6"),
        ([("rounds", "two")], {}, "whole number"),
        ([("target", "1,000")], {}, "whole number"),
        ([("pace", "nan")], {}, "goes from 0"),
        ([("hand_size", "9" * 5000)], {}, "3 to 15"),
    ],
)
def test_what_cannot_be_is_refused_with_its_reason_and_changes_nothing(steps, how, reason):
    proposal = proposed(*steps, **how)
    assert reason in str(proposal.refused[steps[-1][0]].reason)
    assert proposal.options == proposed(*steps[:-1], **how).options


def test_numbers_are_read_as_people_type_them():
    options = proposed(("pace", "0,25"), ("grace", "۴۵ seconds"), ("target", " 7 ")).options
    assert options == TableOptions(Rules(target=7), grace=45, pace=0.25)


def test_a_length_replaces_the_other_even_if_that_was_left_blank():
    proposal = proposed(("preset", "classic"), ("target", ""), ("rounds", "2"))
    assert (proposal.options.rules.length, proposal.preset, proposal.refused) == (2, "classic", {})


def test_a_look_at_a_preset_does_not_lose_the_players_own_rules():
    proposal = proposed(("multiples", "on"), ("rounds", "4"), ("preset", "party"))
    proposal.set("preset", "custom")
    assert proposal.options.rules == Rules(options={"multiples": True}, rounds=4)


def test_each_game_is_offered_with_its_last_rules():
    note_rules(quick := Rules("otava", {"quick": True}, rounds=7))
    note_rules(teams := Rules("ocho", {"teams": True}))
    table = NewTable("ocho")
    assert (table.options.rules, table.preset) == (teams, "last")
    table.set("game", "otava")
    assert (table.options.rules, table.preset) == (quick, "last")


def test_a_code_makes_a_table_private_and_a_private_table_gets_a_code():
    table = NewTable("ocho")
    assert table.listening == ListenOptions("127.0.0.1")
    table.set("private", "on")
    assert len(table.listening.code) == 6
    table.set("private", "off")
    table.set("code", "314 159")
    assert table.listening.code == "314159"
    table.set("private", "off")
    assert table.listening.code is None


def test_no_order_of_choices_leaves_options_that_a_table_would_refuse():
    chance, table = Random(1), NewTable("ocho")
    for _ in range(150):
        field = chance.choice(list(table.fields().values()))
        value, label = chance.choice(field.choices or [("", "")])
        typed = chance.choice([str(label), "", "x"])
        table.set(field.name, typed if field.kind == "number" else value)
        table.options.check()
        assert not (table.options.sealed and table.listening.web)
        assert table.presets[table.preset].options == table.options.rules.changed
        assert table.refused.keys() <= table.fields().keys()


def test_a_line_up_takes_the_place_of_a_preset_that_was_refused():
    steps = [("sealed", "on"), ("preset", "party"), ("lineup", "otava, ocho")]
    proposal = proposed(*steps)
    assert (proposal.options.rules.name, proposal.refused) == ("otava", {})


def test_sealing_is_not_offered_if_a_later_match_has_jumping_in():
    options = TableOptions(matches=2, lineup=(Rules(), Rules.of_preset("ocho", "party")))
    offered = dict(Proposal(options, Occupancy()).fields()["sealed"].choices)
    assert "off" in offered and "on" not in offered
