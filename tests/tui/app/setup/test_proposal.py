from random import Random

import pytest

from engine.match import Rules
from net.protocol.options import TableOptions
from net.store.tables import ListenOptions
from tui.app.setup.proposal import NewTable, Proposal
from tui.common.config.presets import note_rules


def proposed(*steps, **how):
    proposal = Proposal(TableOptions(), **how)
    for name, value in steps:
        proposal.set(name, value)
    return proposal


def test_a_conflict_is_explained_and_can_be_put_right_from_the_other_side():
    proposal = proposed(("teams", True), ("play_on", True))
    assert proposal.held["play_on"].reason == "It does not go with teams."
    proposal.set("teams", False)
    assert (proposal.options.rules.changed, proposal.held) == ({"play_on": True}, {})


@pytest.mark.parametrize(
    ("steps", "how", "reason"),
    [
        ([("sealed", True), ("preset", "party")], {}, "jump in"),
        ([("jump_in", True), ("sealed", True)], {}, "too late"),
        ([("sealed", True)], {"web": True}, "browser seat"),
        ([("players", "6"), ("teams", True)], {}, "exactly 4"),
        ([("teams", True)], {"seated": 5}, "5 are seated"),
        ([("players", "2"), ("game", "otava")], {}, "3 to 6"),
        ([("rounds", "two")], {}, "whole number"),
        ([("target", "1,000")], {}, "whole number"),
        ([("pace", "nan")], {}, "goes from 0"),
        ([("hand_size", "9" * 5000)], {}, "3 to 15"),
    ],
)
def test_what_cannot_be_is_held_with_its_reason_and_changes_nothing(steps, how, reason):
    proposal = proposed(*steps, **how)
    assert reason in proposal.held[steps[-1][0]].reason
    assert proposal.options == proposed(*steps[:-1], **how).options


def test_numbers_are_read_as_people_type_them():
    options = proposed(("pace", "0,25"), ("grace", "۴۵ seconds"), ("target", " 7 ")).options
    assert options == TableOptions(Rules(target=7), grace=45, pace=0.25)


def test_a_length_replaces_the_other_even_if_that_was_left_blank():
    proposal = proposed(("preset", "classic"), ("target", ""), ("rounds", "2"))
    assert (proposal.options.rules.length, proposal.preset, proposal.held) == (2, "classic", {})


def test_a_look_at_a_preset_does_not_lose_the_players_own_rules():
    proposal = proposed(("multiples", True), ("rounds", "4"), ("preset", "party"))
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
    assert table.door == ListenOptions("127.0.0.1")
    table.set("private", True)
    assert len(table.door.code) == 6
    table.set("private", False)
    table.set("code", "314 159")
    assert table.door.code == "314159"
    table.set("private", False)
    assert table.door.code is None


def test_no_order_of_choices_leaves_options_that_a_table_would_refuse():
    chance, table = Random(1), NewTable("ocho")
    for _ in range(150):
        field = chance.choice([field for page in table.pages().values() for field in page])
        value, label = chance.choice(field.choices or [("", "")])
        typed = chance.choice([label, "", "x"])
        table.set(field.name, typed if field.kind == "number" else value)
        table.options.check()
        assert not (table.options.sealed and table.door.web)
        assert table.presets[table.preset].options == table.options.rules.changed
        assert table.held.keys() <= {f.name for page in table.pages().values() for f in page}
