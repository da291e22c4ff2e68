"""An evening in `--plain` and `--json`, and `ocho recap`."""

from tests.commands import ocho, one_line_failure
from tests.tui.lines.test_plain import finish


def test_an_evening_is_kept_between_its_matches_and_ends_with_a_recap(processes):
    assert "--matches" in one_line_failure(ocho("recap"))
    flags = ["--plain", "--pace", "0", "--bots", "1", "--hand-size", "3", "--matches", "3"]
    seat = processes.start("play", "--name", "ana", *flags)
    finish(seat)
    assert any(line.startswith("Ratings: ana ") for line in seat.seen)
    seat.send("again")
    finish(seat)
    seat.send("lobby")
    seat.send("set hand size 4")
    assert "match 3 of 3" in seat.line("hand size 4")
    seat.send("keep")
    seat.line("ocho play --resume")
    assert seat.exit() == (0, "")
    assert ocho("recap").stdout.startswith("Points after 2 of 3 matches")

    seat = processes.start("play", "--resume", *flags)
    finish(seat)
    assert any(line.startswith("You win the evening.") for line in seat.seen)
    seat.send("recap")
    assert seat.line("🏆") == ocho("recap").stdout.splitlines()[0]


def test_programs_stay_for_the_whole_line_up(processes):
    flags = "--players", 3, "--bots", 1, "--rounds", 1, "--lineup", "ocho,otava quick"
    host = processes.host(*flags)
    seats = [processes.seat(host.address), processes.seat(host.address)]
    for seat in seats:
        assert seat.next("evening", played=2)["matches"] == 2
        assert {view["game"] for view in seat.all("view")} == {"ocho", "otava"}
        assert (len(seat.all("match")), seat.exit()) == (2, (0, ""))
