"""A slow command says how far it has got on standard error, and prints what it always did."""

import re
from pathlib import Path

import pytest
from click.testing import CliRunner

from tui.cli import progress
from tui.cli.records import import_, replay, verify
from tui.cli.review import review

RECORD = str(Path(__file__).parents[2] / "formats" / "format-1" / "records" / "specials")


def run(monkeypatch, delay, command, *words):
    monkeypatch.setattr(progress, "DELAY", delay)
    return CliRunner().invoke(command, [RECORD, *words], catch_exceptions=False)


@pytest.fixture(autouse=True)
def piped(monkeypatch):
    monkeypatch.setattr(progress, "is_terminal", lambda fd: False)


@pytest.mark.parametrize(
    "words",
    [(verify, "--json"), (replay, "--plain"), (review, "--seat", "0", "--json"), (import_,)],
)
def test_a_pipe_gets_lines_and_the_same_output(monkeypatch, words):
    _, quick, slow = (run(monkeypatch, delay, *words) for delay in (3600, 3600, 0))
    assert (quick.stderr, quick.stdout) == ("", slow.stdout)
    assert slow.stderr.startswith("Verifying... 0%\n")
    assert ("Reviewing 0%\n" in slow.stderr) == (words[0] is review)


def test_a_terminal_has_one_line_that_is_wiped(monkeypatch):
    monkeypatch.setattr(progress, "is_terminal", lambda fd: True)
    assert re.fullmatch(r"(\rVerifying\.\.\. \d+%)+\r +\r", run(monkeypatch, 0, verify).stderr)
