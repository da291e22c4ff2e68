"""Which commands speak the player's language, and which stay English."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

from tests.commands import ocho, one_line_failure
from tui.common.config.settings import Settings, save_settings

RECORD = str(Path(__file__).parents[2] / "formats/format-1/records/specials")


def cyrillic(text):
    return any("а" <= letter <= "ш" for letter in text)


def test_the_system_the_setting_and_the_variable_each_outrank_the_last(monkeypatch):
    monkeypatch.setenv("LANGUAGE", "sr_RS")
    assert cyrillic(ocho("rules", "otava").stdout)
    save_settings(Settings(language="en"))
    assert not cyrillic(ocho("rules", "otava").stdout)
    monkeypatch.setenv("OCHO_LANGUAGE", "sr")
    assert cyrillic(one_line_failure(ocho("verify", "nowhere")))


@pytest.mark.parametrize(
    "words", [["--help"], ["host", "-h"], ["verify", "--json", "nowhere"], ["stats", "--json"]]
)
def test_the_help_and_json_stay_english(words, monkeypatch):
    english = ocho(*words)
    monkeypatch.setenv("OCHO_LANGUAGE", "sr")
    done = ocho(*words)
    assert (done.stdout, done.stderr) == (english.stdout, english.stderr)


@pytest.mark.parametrize("words", [["history"], ["verify", RECORD], ["replay", RECORD]])
def test_persian_lines_have_no_english_and_keep_names_apart(words, monkeypatch):
    ocho("import", RECORD)
    monkeypatch.setenv("OCHO_LANGUAGE", "fa")
    printed = ocho(*words).stdout
    assert printed.count("\u2066") + printed.count("\u2068") == printed.count("\u2069") > 0
    assert not re.search(r"\b(Round|round|wins?|won|signed|audit)\b", printed)


def test_an_unknown_language_is_named(monkeypatch):
    monkeypatch.setenv("OCHO_LANGUAGE", "klingon")
    assert 'OCHO_LANGUAGE cannot be "klingon"' in one_line_failure(ocho("stats"))


def test_english_loads_no_catalog():
    command = [sys.executable, "-X", "importtime", "-m", "tui", "learn", "ocho", "--plain"]
    done = subprocess.run(command, input="hint\n", capture_output=True, text=True, check=True)
    assert "tui.lines.commands" in done.stderr and "babel" not in done.stderr
