"""Every flag is obeyed or refused."""

import socket

import click
import pytest
from msgspec.structs import replace

from engine.catalog import GAMES
from engine.errors import BadRules
from engine.match import Rules
from net.errors import OchoError
from net.protocol.options import TableOptions
from net.store.tables import ListenOptions, TableState
from tests.commands import ocho, one_line_failure
from tui.cli import resuming
from tui.cli.options import read_table
from tui.cli.tables import host
from tui.common.opening.hosting import resume_headless


def flags(line):
    return host.make_context("host", line.split()).params


@pytest.mark.parametrize(
    ("line", "rules"),
    [
        ("", Rules()),
        ("OTAVA", Rules("otava")),
        ("otava --game otava --quick", Rules("otava", {"quick": True})),
        (
            "--no-stacking --specials --hand-size 5",
            Rules("ocho", {"stacking": False, "hand_size": 5}),
        ),
        ("--preset Classic", Rules.of_preset("ocho", "classic")),
        ("--preset quick", Rules.of_preset("otava", "quick")),
        ("--preset plato --teams", Rules("ocho", {"teams": True})),
    ],
)
def test_flags_make_rules(line, rules):
    assert read_table(flags(line)).rules == rules


def test_other_flags_change_a_preset():
    rules = read_table(flags("--stacking --preset classic --no-challenge --rounds 2")).rules
    classic = Rules.of_preset("ocho", "classic").values
    assert rules.values == classic | {"stacking": True, "challenge": False}
    assert (rules.rounds, rules.target) == (2, None)


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_every_house_rule_has_its_flag(game):
    for name, option in game.options.items():
        line = option.flag if isinstance(option.default, bool) else f"{option.flag} 4"
        assert read_table(flags(f"{game.name} {line}")).rules.values[name] in (True, 4)


@pytest.mark.parametrize(
    ("line", "both"),
    [
        ("--teams --play-on", "--teams --play-on"),
        ("--play-on --preset classic", "--play-on --card-points --no-card-points"),
        ("--sealed --jump-in", "--sealed --jump-in"),
        ("--sealed --preset party", "--sealed --jump-in party"),
        ("--rounds 2 --target 3", "--rounds --target"),
        ("otava --game ocho", "otava ocho"),
        ("otava --preset party", "Otava party"),
        ("--quick", "Ocho --quick otava"),
    ],
)
def test_a_conflict_names_both(line, both):
    with pytest.raises(BadRules) as refusal:
        read_table(flags(line))
    assert [word for word in both.split() if word not in str(refusal.value)] == []


def test_a_conflict_is_wrong_usage_in_every_command():
    for command in ("play", "simulate", "rules"):
        line = one_line_failure(ocho(command, "--play-on", "--card-points"), status=2)
        assert ("--play-on" in line, "--card-points" in line) == (True, True)


OPENED = TableOptions(Rules("ocho", {"teams": True}, rounds=3), players=4)
KEPT = TableState(b"id", "ana", b"salt", OPENED, ListenOptions("127.0.0.1", 4000), True, 2, OPENED)


@pytest.fixture
def resume(monkeypatch):
    monkeypatch.setattr(resuming, "kept_tables", lambda warn: [KEPT])

    def resume(line):
        with host.make_context("host", line.split()) as context:
            return resuming.kept_table(context.params, alone=False)

    return resume


@pytest.mark.parametrize("line", ["", "ocho --teams --rounds 3 --players 4 --bots 2", "--stacking"])
def test_the_flags_that_opened_a_table_resume_it(resume, line):
    assert resume(line) == KEPT


def test_timings_can_change_on_resuming(resume):
    assert resume("--grace 0").options == replace(OPENED, grace=0)


@pytest.mark.parametrize(
    "flag", ["--rounds 4", "--no-teams", "--sealed", "--level hard", "--bots 0", "--preset party"]
)
def test_a_flag_that_would_change_a_kept_match_is_refused(resume, flag):
    with pytest.raises(click.UsageError, match=f"--resume does not go with {flag.split()[0]}:"):
        resume(f"--players 4 {flag}")


@pytest.mark.parametrize("line", ["otava", "--name ben"])
def test_a_game_or_a_name_picks_the_table_to_resume(resume, line):
    with pytest.raises(OchoError, match="No such table"):
        resume(line)


def test_a_resumed_table_becomes_private_and_takes_any_port_when_asked(processes):
    first = processes.host("--players", 2, "--bots", 1, "--turn-time", 0)
    processes.seat(first.address, plays=False).turn()
    first.kill()
    with socket.create_server(("127.0.0.1", int(first.address.split(":")[1]))):
        resumed = processes.host("--resume", "--private")
    assert resumed.address != first.address
    code = resumed.line("Join with").partition("--code ")[2]
    assert "code" in one_line_failure(ocho("join", resumed.address, "--json", "--name", "eve"))
    resumed.kill()
    assert processes.host("--resume", "--private").line("Join with").endswith(f"--code {code}")


async def test_a_kept_address_that_has_gone_is_named_with_the_way_out(monkeypatch):
    def listen(bind, port):
        raise OchoError("leave it out")

    monkeypatch.setattr("net.listen", listen)
    with pytest.raises(OchoError, match=r"127\.0\.0\.1.*--resume --bind ADDRESS"):
        await resume_headless(KEPT, None)


def test_a_flag_for_joining_needs_a_table():
    assert "--wait needs" in one_line_failure(ocho("join", "--json", "--wait"), status=2)


def test_the_first_releases_flags_for_joining_do_not_change_the_list_of_tables():
    listed, flagged = ocho("join", "--json"), ocho("join", "--json", "--watch", "--code", "123456")
    assert (flagged.returncode, flagged.stderr) == (listed.returncode, listed.stderr)
