"""A change of host, as `--plain` and `--json` tell it."""

import json
import sqlite3
from contextlib import closing

import pytest

from engine.catalog import GAMES
from tests.commands import PATIENCE, ocho

TABLE = ("--players", 3, "--turn-time", 0, "--grace", 1, "--hand-size", 4)


def plain(processes, *words):
    seat = processes.start(*words, "--plain")
    seat.line("You have a seat")
    return seat


def play_out(seat):
    while "again or quit" not in (line := seat.line()):
        if line.startswith("1: "):
            seat.send("1")


@pytest.mark.parametrize("dealer", [(), pytest.param(("--sealed",), marks=pytest.mark.soak)])
def test_a_host_hands_over_to_a_program_and_plays_on_as_a_guest(processes, dealer):
    ana = plain(processes, "host", "--port", 0, "--pace", 0, "--name", "ana", *TABLE, *dealer)
    address = ana.line("Others join with").split()[-1]
    ben = processes.seat(address, "--name", "ben", "--carry-on")
    cy = processes.seat(address, "--name", "cy")
    ana.line("1: ")
    ana.send("hand over cy")
    assert "Say whom you mean: ben." in ana.line()
    ana.send("quit")
    assert "ben and cy" in ana.line()
    assert "hand over" in ana.line()
    ana.send("hand over")
    ana.line("ben hosts the table now")
    told = ben.next("host")
    assert (
        told
        == cy.next("host")
        == {"type": "host", "name": "ben", "seat": 1} | {"address": told["address"]}
    )
    play_out(ana)
    assert ben.next("match") == cy.next("match")
    assert [ben.exit(), cy.exit()] == [(0, "")] * 2
    assert [each["audit"] for each in cy.all("round")] == ["ok"]
    assert {view["voided"] for view in cy.all("view")} == {0}


def test_a_person_and_a_program_carry_on_without_a_killed_host(processes):
    host = processes.host(*TABLE)
    ana = plain(processes, "join", host.address, "--name", "ana")
    ben = processes.seat(host.address, "--name", "ben", "--carry-on")
    cy = processes.seat(host.address, "--name", "cy")
    ana.line("1: ")
    # The host writes to ana first, so ben may not have this step yet.
    last_step = ben.next("view", turn=0)["step"]
    host.kill()
    ben.next("status", state="reconnecting")
    ana.line("Type wait, carry on or keep.")
    ana.send("wait")
    ana.line("ana: waiting; ben: carrying on")
    ana.send("carry on")
    ana.line("You host the table now")
    play_out(ana)
    assert ben.next("host") == cy.next("host")
    match = ben.next("match")
    again = ana.seen[ana.seen.index("Round 1 was dealt again: the host was lost.") :]
    first = next(view for view in ben.all("view") if view["voided"] and view["step"] > last_step)
    turned_up = [line for line in again if "turned up" in line][-1]
    assert turned_up.endswith(f" {GAMES['ocho'].name_card(first['top'])}.")
    assert match == cy.next("match")
    assert [each["id"] for each in json.loads(ocho("history", "--json").stdout)] == [match["id"]]


def test_people_and_programs_are_told_who_cannot_vote(processes, monkeypatch, tmp_path):
    host = processes.host(*TABLE)
    with monkeypatch.context() as elsewhere:
        elsewhere.setenv("OCHO_HOME", str(tmp_path / "ana"))
        ana = processes.seat(host.address, "--name", "ana", "--carry-on", plays=False)
    ben = plain(processes, "join", host.address, "--name", "ben")
    cy = processes.seat(host.address, "--name", "cy", "--carry-on", plays=False)
    for seat in (ana, cy):
        seat.next("view")
    ben.line("Round 1.")
    with closing(sqlite3.connect(tmp_path / "ana" / "ocho.db", timeout=PATIENCE)) as other:
        other.execute("BEGIN IMMEDIATE")
        host.kill()
        why = "ana cannot vote: their database is locked"
        assert cy.next("error", code="vote")["message"] == f"{why}."
        ben.until(lambda line: why in line and "cy: carrying on" in line)
        ben.send("carry on")
        assert ana.next("host") == cy.next("host")


def test_a_guest_who_cannot_carry_on_is_told_why_and_keeps_the_match(processes):
    host = plain(processes, "host", "--port", 0, "--name", "ana", "--grace", 1)
    address = host.line("Others join with").split()[-1]
    ben = plain(processes, "join", address, "--name", "ben")
    host.line("ben")
    host.kill()
    ben.line("nothing to carry on")
    assert ben.line() == "Type wait or keep."
    ben.send("keep")
    assert ben.exit() == (0, "")


def test_a_person_is_asked_before_the_table_is_handed_to_them(processes):
    ana = plain(processes, "host", "--port", 0, "--name", "ana")
    ben = plain(processes, "join", ana.line("Others join with").split()[-1], "--name", "ben")
    ana.line("ana and ben")
    for answer, outcome in (("decline", "ben would rather not"), ("accept", "ben hosts the table")):
        ana.send("hand over ben")
        ana.line("Asking ben to host the table.")
        assert ben.line("ana asks you to host the table.").endswith("Type accept or decline.")
        ben.send(answer)
        ana.line(outcome)
