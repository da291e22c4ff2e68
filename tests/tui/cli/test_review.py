"""`ocho review`, on a record of the first release."""

import json
from pathlib import Path

import pytest
from click.testing import CliRunner

from engine import load_position
from net.errors import OchoError
from tests.commands import ocho
from tests.pseudo import pseudo_language, unmarked
from tui.cli.review import review

RECORD = str(Path(__file__).parents[2] / "formats" / "format-1" / "records" / "specials")


def reviewed(*words):
    return CliRunner().invoke(review, [RECORD, *words], catch_exceptions=False)


def test_the_json_is_worst_first_and_holds_positions_with_both_moves_legal():
    mistakes = json.loads(reviewed("--seat", "0", "--seed", "4", "--json").stdout)
    losses = [mistake["loss"] for mistake in mistakes]
    assert losses == sorted(losses, reverse=True) and 0 < losses[-1] <= losses[0] <= 1
    assert len({mistake["kind"] for mistake in mistakes}) == len(mistakes)
    for mistake in mistakes:
        released = ["round", "step", "position", "played", "better", "loss", "reason"]
        assert list(mistake) == [*released, "kind", "count", "total", "advice"]
        legal = load_position(mistake["position"]).legal()
        assert mistake["played"] in legal and mistake["better"] in legal
        assert mistake["position"]["turn"] == 0


@pytest.mark.soak
def test_a_seed_gives_the_same_review_in_another_process():
    first, second = (ocho("review", RECORD, "--seat", 0, "--json").stdout for _ in range(2))
    assert json.loads(first) == json.loads(second) != []


def test_the_text_shows_the_table_both_moves_and_the_reason():
    text = reviewed("--seat", "0").stdout
    for part in ("In ana's", "1. Round 1", "Your hand: ", "You chose: ", "Better: ", "Why: "):
        assert part in text


def tried(monkeypatch, *typed):
    async def lines():
        for line in typed:
            yield line

    monkeypatch.setattr("tui.lines.stdin.lines", lines)
    return reviewed("--seat", "0", "--plain", "--try", "1").stdout


def test_a_finding_can_be_tried_again_in_sentences(monkeypatch):
    worst = json.loads(reviewed("--seat", "0", "--json").stdout)[0]
    typed = "play nonsense", worst["played"], "again", "hint", worst["better"], "quit", "help"
    first, second = tried(monkeypatch, *typed).split("Find a better move")[1:]
    assert "There is no card" in first and f"Why: {worst['reason']}." in first
    assert "Good move." not in first and "Good move." in second
    assert f"({worst['reason']})." in second and "Type a move" not in second


def test_trying_again_goes_on_to_the_end_of_the_round_in_the_viewers_language(monkeypatch):
    with pseudo_language():
        text = tried(monkeypatch, "help", *["1"] * 150)
    assert "Ţĥíš ţíɱé" in text
    assert unmarked(text, allowed=["ana", "ben", "fox", "owl", "elk"]) == []


@pytest.mark.parametrize("words", [("--try", "6"), ("--try", "1", "--json")])
def test_only_a_finding_that_is_there_can_be_tried(words):
    refused = reviewed("--seat", "0", *words)
    assert (refused.exit_code, "--try" in refused.stderr) == (2, True)


def test_a_seat_must_be_known():
    with pytest.raises(OchoError, match="0 for ana, 1 for ben"):
        reviewed()
    refused = reviewed("--seat", "3")
    assert (refused.exit_code, "no seat 3" in refused.stderr) == (2, True)


def test_the_text_is_in_the_viewers_language_and_the_json_in_english():
    with pseudo_language():
        text, as_json = (reviewed("--seat", "0", *flag).stdout for flag in ((), ("--json",)))
    assert "1. Ŕóúñð 1" in text
    assert unmarked(text, allowed=["ana", "ben", "fox", "owl", "elk"]) == []
    assert as_json.isascii() and "\\u" not in as_json
