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
    for mistake in mistakes:
        assert list(mistake) == ["round", "step", "position", "played", "better", "loss", "reason"]
        legal = load_position(mistake["position"]).legal()
        assert mistake["played"] in legal and mistake["better"] in legal
        assert mistake["position"]["turn"] == 0


@pytest.mark.soak
def test_a_seed_gives_the_same_review_in_another_process():
    first, second = (ocho("review", RECORD, "--seat", 0, "--json").stdout for _ in range(2))
    assert json.loads(first) == json.loads(second) != []


def test_the_text_shows_the_table_both_moves_and_the_reason():
    text = reviewed("--seat", "0").stdout
    for part in ("Of ana's", "1. Round 1", "Your hand: ", "You chose: ", "Better: ", "Why: "):
        assert part in text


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
