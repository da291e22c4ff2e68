"""`ocho simulate`: matches, house rules, and one result on any number of cores."""

import json
from types import SimpleNamespace

import pytest

from engine.match import Rules
from tests.commands import ocho, one_line_failure
from tui.cli import contest


@pytest.mark.parametrize(("count", "of_matches"), [(45, False), (5, True)])
def test_any_number_of_cores_gives_the_same_outcomes(monkeypatch, count, of_matches):
    def outcomes(cores):
        monkeypatch.setattr(contest, "_cores", lambda: cores)
        return list(contest.Contest(Rules(rounds=2), ["easy"] * 3, 7, count, of_matches).outcomes())

    monkeypatch.setattr(contest, "ALONE", -1)
    alone = outcomes(1)
    assert len(alone) == count
    assert len({outcome.moves for outcome in alone}) > 3
    assert outcomes(3) == alone


def test_matches_are_counted_and_have_the_presets_length():
    words = ("--preset", "party", "--bots", "expert,easy", "--matches", 2, "--seed", 1, "--json")
    result = json.loads(ocho("simulate", *words).stdout)
    assert (result["matches"], result["rounds"], sum(result["wins"])) == (2, 6, 2)


def test_a_target_needs_matches():
    assert "--matches" in one_line_failure(ocho("simulate", "--target", 5), status=2)


@pytest.mark.parametrize(("platform", "workers"), [("win32", 60), ("linux", 128)])
def test_windows_gets_no_more_workers_than_its_pool_can_wait_for(monkeypatch, platform, workers):
    monkeypatch.setattr(contest, "os", SimpleNamespace(cpu_count=lambda: 128))
    monkeypatch.setattr(contest, "sys", SimpleNamespace(platform=platform))
    assert contest._cores() == workers
