"""What `main` does round every command: the garbage collector, and errors in the player's words."""

import gc
import shutil
import sys
from pathlib import Path
from unittest.mock import AsyncMock

import pytest

from tests import forks
from tests.pseudo import pseudo_language, unmarked
from tui.cli import main


@pytest.fixture
def command(monkeypatch):
    def run(*words):
        monkeypatch.setattr(sys, "argv", ["ocho", *words])
        with pytest.raises(SystemExit) as ended:
            main()
        return ended.value.code

    threshold = gc.get_threshold()
    yield run
    gc.set_threshold(*threshold)


def test_a_headless_host_runs_with_the_usual_garbage_collector(command, monkeypatch):
    usual, seen = gc.get_threshold(), []

    def keep_table(opening):
        opening.close()
        seen.append(gc.get_threshold())

    monkeypatch.setattr("tui.lines.headless.keep_table", AsyncMock(side_effect=keep_table))
    assert not command("host", "--headless")
    assert seen == [usual]


@pytest.mark.parametrize(
    "line",
    [
        "",
        "play --players 2 --bots 3",
        "play --rounds 2 --target 3",
        "play ocho --game otava",
        "play otava --teams",
        "play --teams --play-on",
        "play --resume",
        "host --sealed --preset party",
        "host --code 12",
        "join --json --plain",
        "join --wait",
        "join 127.0.0.1:88o9",
        "join 127.0.0.1:0",
        "join --name aaaaaaaaaaaaaaaaaaaaa",
        "profile",
        "profile rename ana ben",
        "profile export ana -",
        "simulate --target 5",
        "simulate --bots easy,easy --rounds 2",
        "simulate --bots easy,easy --matches 1",
    ],
)
def test_no_english_escapes_the_catalog(command, capsys, line):
    with pseudo_language():
        command(*line.split())
    said = "".join(capsys.readouterr())
    typed = unmarked(line)
    assert said
    assert unmarked(said, [*typed, "ocho", "help", "easy", "no", "jump", "in"]) == []


@pytest.mark.parametrize("line", ["export 1 out", "delete 1", "delete 1 --yes"])
def test_nor_from_the_commands_for_a_finished_match(command, capsys, home, monkeypatch, line):
    shutil.copytree(Path(__file__).parents[2] / "formats" / "format-2" / "home", home)
    monkeypatch.chdir(home)
    monkeypatch.setattr(sys, "stdin", None)
    with pseudo_language():
        command(*line.split())
    said = "".join(capsys.readouterr())
    assert said
    assert unmarked(said, ["ocho", "out", "ana", "cy"]) == []


@pytest.mark.skipif(sys.platform != "linux", reason="Commands are forked only on Linux")
def test_the_tests_own_settings_let_commands_be_forked(processes):
    assert isinstance(processes.start("--version").process, forks.Forked)
