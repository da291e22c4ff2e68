"""Removals, requests for a seat and playing again, as `--plain` tells them."""

from tests.commands import ocho, one_line_failure
from tests.tui.lines.test_new_host import plain, play_out


def test_a_removed_player_is_kept_out_until_let_in(processes):
    host = processes.host()
    ana = plain(processes, "join", host.address, "--name", "ana")
    ben = plain(processes, "join", host.address, "--name", "ben")
    ana.line("Seated: ana and ben")
    ana.send("remove ben")
    assert ana.line("stays out") == "ben stays out until you type: let ben in"
    ben.exit()
    assert "let you in" in one_line_failure(ocho("join", host.address, "--name", "ben", "--plain"))
    ana.send("let ben in")
    ana.send("bot")
    ana.line("owl")
    plain(processes, "join", host.address, "--name", "ben")


def test_players_hear_who_waits_and_again_says_what_it_waits_for(processes):
    host = processes.host("--players", 3, "--bots", 1, "--hand-size", 7)
    ana = plain(processes, "join", host.address, "--name", "ana")
    ben = processes.seat(host.address, "--name", "ben")
    ben.next("view")
    eve = processes.start("join", host.address, "--name", "eve", "--watch", "--plain")
    eve.line("You are watching")
    eve.send("sit")
    offered = [line for line in iter(ana.line, "eve is waiting for a seat.") if line[:3] == "1: "]
    eve.send("quit")
    eve.exit()
    if offered:
        ana.send("1")
    play_out(ana)
    ben.exit()
    ana.send("again")
    assert ana.line("starts by itself with 1 more player")
