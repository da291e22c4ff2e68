"""Records that releases wrote. Never make them again: they stand for what people keep.

Each `records.json` has what that release read from its records.
"""

import json
from pathlib import Path

import pytest
from click.testing import CliRunner

from net.replica.record import read_entries, run_record
from net.replica.start import read_entry
from tui.cli.records import replay, verify

HERE = Path(__file__).parent
FACTS = {
    f"{path.parent.name}/records/{name}": {"audit": "ok"} | facts
    for path in sorted(HERE.glob("format-*/records.json"))
    for name, facts in json.loads(path.read_text(encoding="utf-8")).items()
}
FAIR = [name for name, facts in FACTS.items() if facts["audit"] == "ok"]


def printed(command, name):
    return CliRunner().invoke(command, [str(HERE / name)], catch_exceptions=False).stdout


def test_every_record_is_listed():
    found = {path.relative_to(HERE).as_posix() for path in HERE.glob("format-*/records/*")}
    assert found == FACTS.keys()


def test_every_released_kind_of_entry_is_in_some_record():
    entries = (entry for name in FACTS for entry in read_entries((HERE / name).read_bytes()))
    found = {type(read_entry(entry).action) for entry in entries}
    assert len(found) == 19


@pytest.mark.parametrize("name", FAIR)
def test_it_verifies_with_the_scores_that_it_had(name):
    facts, (first, *lines) = FACTS[name], printed(verify, name).splitlines()
    assert f"{facts['rounds']} round" in first
    assert f"{facts['void']} void deal" in first
    for player, score in zip(facts["players"], facts["scores"], strict=True):
        assert any(line.startswith(f"{player} (") and f"): {score}" in line for line in lines)


@pytest.mark.parametrize("name", sorted(FACTS.keys() - FAIR))
def test_one_that_was_not_proved_fair_keeps_its_verdict_and_its_scores(name):
    replica = run_record((HERE / name).read_bytes())
    assert replica.verdict == FACTS[name]["audit"]
    assert list(replica.match.scores) == FACTS[name]["scores"]


@pytest.mark.parametrize(
    ("format", "name", "told"),
    [
        (1, "shield-sent-back", "back"),
        (1, "blocked-ocho", "The round is blocked"),
        (1, "blocked-otava", "The round is blocked"),
        (1, "key-handed-over", "(autopilot)"),
        (1, "seat-taken", "cy played"),
        (1, "target-score", "Round 2."),
        (2, "classic", "challenge"),
        (2, "seven-zero", "swap"),
        (2, "jump-in", "jump"),
        (2, "key-handed-over", "(autopilot)"),
        (2, "seat-taken", "cy played"),
        (2, "early-deal", "Round 2."),
    ],
)
def test_its_replay_tells_what_it_was_kept_for(format, name, told):
    assert told in printed(replay, f"format-{format}/records/{name}")


def test_hints_and_changes_of_host_are_still_read():
    hinted, passed, elected = (
        run_record((HERE / "format-2" / "records" / name).read_bytes())
        for name in ("hinted", "host-passed", "host-elected")
    )
    assert [stint.hints for stint in hinted.stints] == [1, 0]
    assert [change.elected for change in (*passed.changes, *elected.changes)] == [False, True]
