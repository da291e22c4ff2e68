"""What release 1.1 kept of a player: a history, settings, presets, lessons and profiles."""

import json
import shutil
from datetime import date
from pathlib import Path

import pytest

from engine.catalog import GAMES
from engine.match import Rules
from net.store.profile_transfer import import_profile
from net.store.profiles import Profiles
from net.store.records import stored_record
from tests.commands import ocho
from tui.common.config.learned import Learned, ProgressFile, first_time, learned
from tui.common.config.presets import find_preset, last_rules
from tui.common.config.settings import load_settings
from tui.common.controllers.course import Course

FORMAT_2 = Path(__file__).with_name("format-2")
FACTS = json.loads((FORMAT_2 / "records.json").read_text(encoding="utf-8"))
NOT_IN_THE_HISTORY = {"early-deal", "key-handed-over"}
KEYS = {
    "ana": "0aa66a49951dc4bf121e432a2b16145dc44636dae7476495fc0972e4da9e7230",
    "ben": "ad1db29de9b350eb02cba2ab2c73bb949ea344f77eac986baa07fddaac89c8de",
}


@pytest.fixture(autouse=True)
def _kept(home):
    shutil.copytree(FORMAT_2 / "home", home)


def keys(profiles):
    return {name: file.identity.public.hex() for name, file in profiles.all(pytest.fail).items()}


def test_the_history_has_every_match_with_its_scores_its_verdict_and_its_record():
    listed = {each["id"]: each for each in json.loads(ocho("history", "--json").stdout)}
    for name in FACTS.keys() - NOT_IN_THE_HISTORY:
        facts, match = FACTS[name], listed.pop(FACTS[name]["id"])
        for field in ("players", "scores", "audit"):
            assert match[field] == facts[field]
        assert stored_record(facts["id"]) == (FORMAT_2 / "records" / name).read_bytes()
    assert not listed


def test_the_leaderboard_has_its_people():
    assert {each["name"] for each in json.loads(ocho("stats", "--json").stdout)} >= KEYS.keys()


def test_the_settings_keep_every_value_and_key():
    settings = load_settings(pytest.fail)
    assert (settings.name, settings.theme, settings.card_back) == ("ana", "felt", "waves")
    assert (settings.sort, settings.keys) == ("suit", {"draw": "f", "scores": "f2,k"})
    assert (settings.colour_blind, settings.four_colour, settings.ascii_only) == (True,) * 3
    assert (settings.animations, settings.bell, settings.hosting) == (False,) * 3


def test_presets_and_the_last_rules_mean_what_they_did():
    friday = {"hand_size": 5, "seven_zero": True, "stacking": False}
    assert find_preset("Friday") == Rules("ocho", friday, 3)
    assert find_preset("Đorđe's") == Rules("otava", {"quick": True}, None, 200)
    assert last_rules() == Rules("ocho", {"multiples": True}, 2)
    assert last_rules("otava") == Rules("otava", {"quick": True})


def test_lessons_and_puzzles_stay_done():
    assert learned(GAMES["ocho"]) == Learned(frozenset({"matching", "stacking"}), 3)
    assert not first_time(GAMES["otava"])
    course = Course(GAMES["ocho"], ProgressFile(), date(2027, 1, 31), pytest.fail)
    states = {str(title): str(state) for title, state in course.contents if str(state)}
    assert states == {"Matching": "done", "Stacking": "done", "Puzzles": "3 solved"}


def test_profiles_keep_their_keys():
    assert keys(Profiles()) == KEYS


def test_an_exported_profile_is_imported_with_its_key(tmp_path, monkeypatch):
    monkeypatch.setenv("OCHO_HOME", str(tmp_path / "elsewhere"))
    assert import_profile(FORMAT_2 / "exported-profile") == ("ben", True)
    assert keys(Profiles()) == {"ben": KEYS["ben"]}
