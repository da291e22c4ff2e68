"""The commands for past matches and for profiles."""

import json
import subprocess
from pathlib import Path

import pytest
from click.testing import CliRunner

from net.errors import OchoError
from net.replica.record import read_entries, write_record
from net.store.profiles import Profiles
from tests.commands import OCHO, PATIENCE
from tests.tui.app.stories import store_past
from tui.cli import ocho
from tui.cli.front import own_name

RECORDS = Path(__file__).parents[2] / "formats" / "format-1" / "records"


def run(*words, typed=None):
    """What a command prints. It runs in this process, so a failure is its `OchoError`."""
    done = CliRunner().invoke(ocho, list(map(str, words)), input=typed, catch_exceptions=False)
    assert done.exit_code == 0, done.output
    return done.stdout


def as_json(*words):
    return json.loads(run(*words, "--json"))


def test_the_history_says_whom_a_match_was_rated_for_and_by_which_rules():
    run("import", RECORDS / "teams", RECORDS / "seat-taken")
    taken, teams = as_json("history", "--limit", 10**20)
    assert (taken["rated"], taken["unrated"]) == ([True, False], [None, "late"])
    assert (teams["rated"], teams["options"]["teams"]) == ([True, True, False, False], True)
    lines = run("history")
    assert ("Not rated for cy" in lines, "1 round, teams" in lines) == (True, True)


def test_a_score_is_not_taken_for_part_of_a_name():
    store_past(2, names=("Robin", "Robin 2"))
    assert "Robin: 0, Robin 2: 1 (won)" in run("history")


def test_a_record_goes_through_a_pipe_unchanged_and_a_number_names_it():
    run("import", RECORDS / "teams", RECORDS / "seat-taken")
    piped = subprocess.check_output([*OCHO, "export", "2", "-"], timeout=PATIENCE)
    assert piped == (RECORDS / "teams").read_bytes()
    assert "The record holds" in run("verify", "-", typed=piped)
    assert run("replay", 2) == run("replay", RECORDS / "teams")


def test_verify_counts_by_seat_who_made_the_moves():
    verdict = as_json("verify", RECORDS / "key-handed-over")
    assert [verdict[key] for key in ("ok", "id", "winners", "scores", "rounds")] == [
        *(True, "20796bda9c97", [0], [1, 0], 1)
    ]
    ana, ben = ((seat["signed"], seat["played_for"]) for seat in verdict["seats"])
    assert (sum(ana) + sum(ben), ana[1], ben[1] > ben[0]) == (43, 0, True)
    assert f"{ben[0]} signed, {ben[1]} made by the host" in run(
        "verify", RECORDS / "key-handed-over"
    )


@pytest.mark.parametrize(("entries", "seats"), [(-2, 4), (5, 0)])
def test_verify_says_in_json_too_that_a_record_does_not_hold(entries, seats):
    record = write_record(read_entries((RECORDS / "teams").read_bytes())[:entries])
    done = CliRunner().invoke(ocho, ["verify", "-", "--json"], input=record)
    verdict = json.loads(done.stdout)
    assert (verdict["ok"], len(verdict["seats"])) == (False, seats)
    assert verdict["error"] == str(done.exception)


def test_delete_asks_first():
    run("import", RECORDS / "teams")
    before = as_json("stats")
    run("import", RECORDS / "free-draw", RECORDS / "no-stacking")
    for typed in ("", "\n", "n\n"):
        with pytest.raises(OchoError, match="Nothing was deleted"):
            run("delete", 1, typed=typed)
    run("delete", 1, typed=" Yes\r\n")
    run("delete", as_json("history")[0]["id"], "--yes")
    assert as_json("stats") == before


def test_a_profile_is_listed_renamed_and_moved(tmp_path, monkeypatch):
    assert as_json("profile") == []
    profile = Profiles().claim(own_name(None))
    profile.release()
    run("profile", "rename", profile.name, "Đorđe")
    moved = [{"name": "Đorđe", "identity": profile.identity.public.hex()}]
    assert (as_json("profile"), own_name(None)) == (moved, "Đorđe")

    assert "secret key" in run("profile", "export", "đorđe", tmp_path / "me")
    monkeypatch.setenv("OCHO_HOME", str(tmp_path / "elsewhere"))
    run("profile", "import", tmp_path / "me")
    assert as_json("profile") == moved
