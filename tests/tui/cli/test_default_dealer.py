"""`ocho host` with neither flag, and seats that know only the first release's lines."""

import pytest

SHORT = ("--hand-size", 3, "--no-specials")


@pytest.mark.parametrize(("flags", "sealed"), [((), True), (("--no-sealed",), False)])
def test_programs_finish_their_match(processes, flags, sealed):
    host = processes.default_host("--players", 3, "--bots", 1, *SHORT, *flags)
    seats = [processes.seat(host.address, "--name", name) for name in ("ana", "ben")]
    assert seats[0].next("match") == seats[1].next("match")
    for seat in seats:
        assert {view["sealed"] for view in seat.all("view")} == {sealed}
        assert ([each["audit"] for each in seat.all("round")], seat.all("error")) == (["ok"], [])
        assert seat.exit() == (0, "")


def test_a_plain_owner_hears_the_shuffle_waits_for_a_lost_player_and_deals_again(processes):
    host = processes.default_host("--grace", 600, "--turn-time", 0, *SHORT)
    ana = processes.start("join", host.address, "--plain", "--name", "ana")
    ana.line("Sealed: not even the host")
    ben = processes.seat(host.address, "--name", "ben", plays=False)
    ana.send("start")
    ana.line("Round 1.")
    assert ana.seen.count("Shuffling.") == 1 and not any("roster" in line for line in ana.seen)
    ben.kill()
    ana.line("Type wait to stop the countdown")
    ana.send("wait")
    ana.line("Waiting for ben to come back")
    ana.send("deal again")
    ana.line("Round 1 was dealt again: no answer from ben")
