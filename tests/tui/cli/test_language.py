"""Which commands speak the player's language, and which stay English."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

from engine.messages import msg
from net.errors import Code, Refused
from tests.commands import ocho, one_line_failure
from tui.cli import tables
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


async def test_the_screen_words_a_refused_code_itself_as_it_cannot_show_persian(monkeypatch):
    refusal, openings = msg("Table code"), []

    async def refuse(*_, **__):
        raise Refused(Code.CODE, refusal)

    async def open_app(opening, name):
        openings.append(opening)

    monkeypatch.setattr("net.join_table", refuse)
    monkeypatch.setattr(tables, "is_terminal", lambda fd: True)
    monkeypatch.setattr(tables, "open_app", open_app)
    flags = {each.name: None for each in tables.join.params} | {"code": "123456"}
    await tables._join("127.0.0.1:8808", "ana", flags, on_screen=True)
    assert [each.problem for each in openings] == [refusal]
