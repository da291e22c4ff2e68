"""Which profile plays when no name is given."""

import json
from contextlib import closing

import pytest

from net.account import Account
from net.store.profile_transfer import export_profile, import_profile, rename_profile
from net.store.profiles import Profiles
from net.text import login_name
from tests.commands import ocho
from tui.cli.front import own_name
from tui.common.config.settings import Settings, save_settings


def play_as(*names):
    for name in names:
        with closing(Account()) as account:
            account.claim(name)


def test_the_profile_with_a_seat_there_comes_before_the_setting(processes):
    address = processes.host("--players", 2, "--bots", 1).address
    fox = processes.seat(address, "--name", "fox", plays=False)
    view = fox.turn()
    fox.kill()
    save_settings(Settings(name="ana"))
    play_as("ben")

    named = processes.seat(address, "--name", "ana", plays=False)
    assert named.next("view")["hand"] == []
    named.kill()
    assert processes.seat(address, plays=False).turn()["hand"] == view["hand"]


def test_the_setting_comes_before_the_last_used_and_that_before_the_login_name():
    assert own_name(None) == login_name()
    play_as("fox", "owl", "fox")
    assert own_name(None) == "fox"
    rename_profile("fox", "vixen")
    assert own_name(None) == "vixen"
    save_settings(Settings(name="ana"))
    assert own_name(None) == "ana"


def test_a_profile_that_is_imported_into_an_empty_home_plays(tmp_path, monkeypatch):
    play_as("fox")
    export_profile("fox", tmp_path / "fox")
    monkeypatch.setenv("OCHO_HOME", str(tmp_path / "elsewhere"))
    import_profile(tmp_path / "fox")
    ocho("play", "--plain", stdin="quit\nquit\n")
    assert [each["name"] for each in json.loads(ocho("profile", "--json").stdout)] == ["fox"]


def test_a_second_terminal_a_running_bot_and_a_headless_host_do_not_take_over(processes):
    with closing(Account()) as first:
        first.claim("ana")
        play_as("ana")
    assert list(Profiles().all()) == ["ana", "ana 2"]
    host = processes.host("--name", "den")
    processes.seat(host.address, "--name", "robo")
    host.kill()
    assert own_name(None) == "ana"


@pytest.mark.parametrize("damaged", ["fox", login_name()])
def test_a_damaged_profile_is_named_once_and_not_passed_over_in_silence(damaged):
    play_as(damaged)
    (path := Profiles().path(damaged)).write_text("[" * 200_000)
    said = ocho("play", "--plain", stdin="quit\nquit\n").stderr
    assert said.count(f"{path} is damaged: it has too many brackets.") == 1
