"""Presets that a player saves, and the last rules used."""

import json

import pytest

from engine.errors import BadRules
from engine.match import Rules
from net.errors import OchoError
from tui.common.config import presets

MINE = Rules("ocho", {"hand_size": 5, "multiples": True}, target=3)
FORMAT_1 = (
    '{"format": 1, "presets": [{"name": "Petak", "rules": {"name": "ocho", "options":'
    ' {"hand_size": 5, "multiples": true, "teams": false}, "rounds": null, "target": 3}}]}'
)


def test_a_saved_preset_is_found_however_its_name_is_typed():
    presets.save_preset(" Đorđe's\u00a0night", MINE)
    assert presets.find_preset("đorđe's NIGHT") == MINE
    assert list(presets.presets("ocho")) == ["plato", "classic", "party", "đorđe's night"]
    with pytest.raises(BadRules, match="Otava has no preset"):
        presets.find_preset("đorđe's night", "otava")


def test_saving_again_replaces_and_deleting_removes():
    presets.save_preset("mine", Rules(rounds=2))
    presets.save_preset("Mine", MINE)
    assert (presets.find_preset("mine"), presets.is_saved("mine", "ocho")) == (MINE, True)
    presets.delete_preset("MINE", "ocho")
    assert not presets.is_saved("mine", "ocho")


@pytest.mark.parametrize("name", ["Party", "last", "custom", " "])
def test_some_names_cannot_be_taken(name):
    with pytest.raises(OchoError):
        presets.save_preset(name, MINE)


def test_the_last_rules_are_kept_by_game_and_offered_unless_they_have_a_name():
    presets.note_rules(MINE)
    presets.note_rules(Rules.of_preset("otava", "quick"))
    assert (presets.last_rules().name, presets.last_rules("ocho")) == ("otava", MINE)
    assert ("last" in presets.presets("ocho"), "last" in presets.presets("otava")) == (True, False)


def test_the_standard_rules_write_nothing(home):
    presets.note_rules(Rules())
    assert not home.exists()


@pytest.fixture
def file(home):
    home.mkdir()
    return home / "presets.json"


def test_format_1_is_read(file):
    file.write_text(FORMAT_1, encoding="utf-8-sig")
    assert presets.find_preset("petak") == MINE


def test_a_preset_with_an_unknown_option_is_not_offered_and_not_lost(file):
    file.write_text(FORMAT_1.replace("teams", "luck"))
    presets.save_preset("mine", MINE)
    assert "petak" not in presets.presets("ocho")
    assert [each["name"] for each in json.loads(file.read_text())["presets"]] == ["Petak", "mine"]


@pytest.mark.parametrize(
    ("text", "cause"), [("{", "damaged"), ("[" * 5000, "damaged"), ('{"format": 2}', "newer")]
)
def test_a_file_that_cannot_be_used_is_named_and_left_alone(file, text, cause):
    file.write_text(text)
    assert presets.find_preset("party").rounds == 3
    for attempt in (lambda: presets.save_preset("a", MINE), lambda: presets.find_preset("a")):
        with pytest.raises(OchoError, match=rf"presets\.json is .*{cause}"):
            attempt()
    assert file.read_text() == text


@pytest.mark.parametrize(
    ("stored", "name"), [("presets.json", "Petak"), ("last-rules.json", "last")]
)
def test_a_preset_that_cannot_be_played_is_named_with_its_file_and_the_cause(file, stored, name):
    path = file.with_name(stored)
    path.write_text(FORMAT_1.replace("Petak", name).replace('"hand_size": 5', '"hand_size": 20'))
    with pytest.raises(OchoError, match=r"3 to 15") as error:
        presets.find_preset(name.upper())
    assert str(error.value).startswith(f'The preset "{name}" in {path} cannot be used.')
    assert presets.preset_faults() == [error.value.message]
