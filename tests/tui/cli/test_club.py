"""A club between real processes, each with a home of its own."""

import json
from contextlib import closing, contextmanager

import pytest
from click.testing import CliRunner

from net.store.clubs import join_club
from net.store.database import Database
from net.store.profiles import Profiles
from net.store.records import import_matches
from tests.commands import ocho, one_line_failure
from tests.net.club.members import FRIDAY, THURSDAY, ids, played
from tests.pseudo import pseudo_language, unmarked
from tests.tui.cli.test_history import as_json, run
from tui.cli import clubs, records

QUICK = ("--hand-size", 3, "--rounds", 1, "--no-sealed")


@pytest.fixture
def at(tmp_path, monkeypatch):
    @contextmanager
    def at(name):
        with monkeypatch.context() as moved:
            moved.setenv("OCHO_HOME", str(tmp_path / name))
            yield

    return at


def be_member(*seeds):
    with closing(Database.open()) as db:
        join_club(db, THURSDAY.name, THURSDAY.secret)
        import_matches(db, [played(seed) for seed in seeds])


def club_matches():
    return {match["id"] for match in as_json("history", "--club", "thursday")}


def test_whoever_skipped_a_night_catches_up_and_a_visitor_gets_only_their_own_match(processes, at):
    with at("host"):
        be_member(1)
        host = processes.host("--club", "thursday", "--players", 3, *QUICK)
    with at("ana"):
        be_member(2, 3)
        seats = [processes.seat(host.address, "--name", "ana")]
    with at("ben"):
        seats.append(processes.seat(host.address, "--name", "ben", "--join-club"))
    with at("cy"):
        seats.append(processes.seat(host.address, "--name", "cy"))
    tonight = {seat.next("match")["id"] for seat in seats}
    assert [seat.exit() for seat in seats] == [(0, "")] * 3
    boards = []
    for name in ("ana", "ben"):
        with at(name):
            assert club_matches() == ids(1, 2, 3) | tonight
            assert as_json("club") == [{"name": "Thursday", "id": THURSDAY.id.hex(), "matches": 4}]
            boards.append(
                [(r["identity"], r["rating"]) for r in as_json("stats", "--club", "Thursday")]
            )
    assert boards[0] == boards[1]
    with at("cy"):
        assert [(match["id"], match["club"]) for match in as_json("history")] == [(*tonight, None)]
        assert as_json("club") == []


def test_a_club_is_founded_joined_and_handed_over_line_by_line(processes, at):
    with at("ana"):
        ana = processes.start("host", "--plain", "--name", "ana", "--port", 0, *QUICK)
    address = ana.line("Others join with").split()[-1]
    ana.send("club Book [b]club")
    ana.line("This table plays for the club Book [b]club.")
    with at("ben"):
        ben = processes.start("join", address, "--plain", "--name", "ben")
    assert "shared among its members" in ben.line("Join the club Book [b]club?")
    ben.send("join club")
    ana.line("Type admit ben or refuse ben.")
    ana.send("admit ben")
    ben.line("You are in the club")
    ben.send("say here")
    ana.line("ben says")
    ana.send("hand over ben")
    ben.line("Type accept")
    ben.send("accept")
    address = ana.line("ben hosts the table now").split(" at ")[1].split(". ")[0]
    with at("cy"):
        cy = processes.start("join", address, "--plain", "--name", "cy", "--join-club")
    ben.line("Type admit cy")
    ben.send("admit")
    cy.line("You are in the club Book [b]club.")


def test_the_history_of_a_club_keeps_its_numbers_and_stays_after_leaving():
    be_member(1)
    with closing(Database.open()) as db:
        import_matches(db, [played(2, None), played(3, FRIDAY)])
    [line] = [line for line in run("history").splitlines() if min(ids(1)) in line]
    assert run("history", "--club", "Thursday").splitlines()[0] == line
    assert "Club Thursday, sorted by wins, then by rating." in run("stats", "--club", "Thursday")
    assert "You have left" in run("club", "leave", "thursday")
    assert (as_json("club"), club_matches()) == ([], ids(1))
    assert 'No club is called "Friday"' in one_line_failure(ocho("stats", "--club", "Friday"))


def test_an_exported_profile_carries_its_clubs(at, tmp_path):
    file = tmp_path / "ana.json"
    be_member()
    Profiles().claim("ana").release()
    run("profile", "export", "ana", file)
    with at("laptop"):
        run("profile", "import", file)
        assert [club["id"] for club in as_json("club")] == [THURSDAY.id.hex()]
    exported = json.loads(file.read_text())
    exported["clubs"][0]["secret"] = FRIDAY.secret.hex()
    file.write_text(json.dumps(exported))
    with at("desktop"):
        assert "is damaged" in one_line_failure(ocho("profile", "import", file))


def test_the_reports_can_be_translated():
    def run(name, *words):
        """Not through `ocho` itself, which chooses a language."""
        [command] = [each for each in (*clubs.COMMANDS, *records.COMMANDS) if each.name == name]
        return CliRunner().invoke(command, words, catch_exceptions=False).stdout

    with pseudo_language():
        shown = run("club") + run("stats") + run("history")
        be_member(1)
        shown += run("stats", "--club", "Thursday") + run("stats", "--season") + run("history")
        shown += run("club") + run("club", "leave", "Thursday")
    key = THURSDAY.id[:8].hex(" ", 2).split()
    assert not unmarked(shown, ["ana", "ben", "Thursday", *key, *ids(1)])
