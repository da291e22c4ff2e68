"""`--plain`, through the real command."""

import re
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest

from tests.commands import ocho


def finish(seat):
    """Always take the first offer, and call when reminded."""
    call = ""
    while "again or quit" not in (line := seat.line()):
        if "1 call" in line:
            call = " call"
        elif line.startswith("1: "):
            seat.send(f"1{call}")
            call = ""


def play_out(seat):
    finish(seat)
    seat.send("quit")
    assert seat.exit() == (0, "")
    return "\n".join(seat.seen)


@pytest.mark.parametrize(
    ("flags", "heard"),
    [
        ("--preset party --no-jump-in --rounds 1 --bots 1", "seven-zero"),
        ("--preset classic --rounds 1 --bots 1", " held "),
        ("--play-on --number-finish --hand-size 3", "This round: 3 for "),
        pytest.param("otava --quick --rounds 1", "Otava, 1 round, quick", marks=pytest.mark.soak),
    ],
)
def test_house_rules_are_played_to_the_end(processes, flags, heard):
    said = play_out(processes.start("play", "--plain", "--pace", 0, *flags.split()))
    assert heard in said
    assert "it was fair" in said
    assert "draw again" not in said  # One `draw` goes on until a card fits.
    assert "You forgot" not in said


def lobby(*lines):
    words = ("host", "--plain", "--port", 0, "--name", "ana")
    done = ocho(*words, stdin="".join(f"{line}\n" for line in lines))
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout


def test_options_are_changed_one_upon_another():
    said = lobby("preset Party", "set hand-size to 5", "set jump in off", "set target 7", "options")
    assert "rounds, none; target, 7." in said
    assert "hand size, 5 cards;" in said
    assert "seven-zero, on; jump in, off;" in said


def test_an_option_that_cannot_be_set_says_why():
    said = lobby("set teams", "set play on", "set hand size 99", "set luck on", "options stacking")
    for cause in ("does not go with teams", "from 3 to 15", "Name an option", "off or on"):
        assert cause in said


def test_no_rounds_is_refused_and_a_pace_may_have_a_decimal_comma():
    said = lobby("set rounds 0", "set pace 0,5", "options pace")
    assert "The rounds go from 1 to 100,000." in said
    assert "Pace: 0.5 seconds." in said


def test_saved_rules_and_the_last_ones_come_back():
    assert "type: preset Friday" in lobby("set multiples", "save Friday", "set challenge")
    said = lobby("preset last", "preset friday")
    assert "Last time: multiples, challenge." in said
    plays = [line for line in said.splitlines() if line.startswith("The table plays")]
    assert [line.partition("1 round")[2] for line in plays] == [
        ".",
        ", multiples, challenge.",
        ", multiples.",
    ]
    assert "Multiples" in ocho("rules").stdout.partition("last sat")[0]


def test_an_evening_has_a_tally_and_says_who_used_hints(processes):
    flags = "--pace 0 --bots 1 --name ana"
    seat = processes.start("play", "--plain", *flags.split())
    seat.line("1: ")
    seat.send("hint")
    assert re.fullmatch(r"Hint: .+ \(.+\)\.", seat.line("Hint: "))
    seat.send("table")
    finish(seat)
    assert "You used a hint." in seat.seen
    seat.send("seats")
    assert "ana (used hints)" in seat.line("Seated")
    seat.send("again")
    finish(seat)
    assert not any("altered" in line for line in seat.seen)
    seat.send("say done")
    seat.line("says: done")
    seat.send("tally")
    wins = re.findall(r"\d", seat.line("Matches won here"))
    assert sum(map(int, wins)) == 2


def test_a_table_without_hints_says_so_and_gives_none(processes):
    seat = processes.start("play", "--plain", "--pace", 0, "--no-hints")
    assert "no hints" in seat.line("The table plays")
    seat.line("1: ")
    seat.send("hint")
    assert "hints" in seat.line()


def test_a_seat_is_given_back_to_someone_on_another_machine(processes, monkeypatch, tmp_path):
    flags = "--port 0 --pace 0 --players 2 --rounds 50 --hand-size 3 --turn-time 0 --grace 0"
    ana = processes.start("host", "--plain", "--name", "ana", *flags.split())
    address = ana.line("Others join with").split()[-1]
    processes.seat(address, "--name", "ben").kill()
    ana.until(lambda line: "ben (" in line)
    monkeypatch.setenv("OCHO_HOME", str(tmp_path / "elsewhere"))
    ben = processes.seat(address, "--name", "ben", plays=False)
    ben.next("error", code="namesake")
    ana.send(ana.line("from another machine").partition("type: ")[2])
    ana.send("table")

    def play_on():
        """Ben sits down at the next deal, which may be of this round or of the next."""
        with suppress(AssertionError):  # Her output ends when she is killed.
            while True:
                ana.until(lambda line: line.startswith("1: "))
                ana.send("1")

    with ThreadPoolExecutor() as pool:
        pool.submit(play_on)
        try:
            assert ben.next("view", seat=1)["hand"]
        finally:
            ana.kill()


def test_the_lessons_are_offered_once():
    assert ["ocho learn ocho --plain" in lobby() for _ in range(2)] == [True, False]


def test_a_guest_is_told_new_rules_at_the_deal_and_how_to_come_back_to_a_kept_match(processes):
    flags = "--plain --port 0 --pace 0 --name ana --hand-size 3 --turn-time 0"
    ana = processes.start("host", *flags.split())
    address = ana.line("Others join with").split()[-1]
    ben = processes.start("join", address, "--plain", "--name", "ben")
    ana.line("ben")
    ana.send("start")
    with ThreadPoolExecutor() as pool:
        list(pool.map(finish, (ana, ben)))
    for line in ("again", "set rounds 7", "start"):
        ana.send(line)
    assert ben.line("This match") == "This match: Ocho, 7 rounds, hand size 3."
    ana.line("Round 1.")
    ana.send("keep")
    assert ana.line("is kept").endswith("ocho host --resume")
    assert ben.exit()[1].endswith(f"Come back with: ocho join {address} --wait\n")


def test_a_solo_game_offers_no_chat():
    assert "say TEXT" in lobby("help")
    said = ocho("play", "--plain", stdin="help\n").stdout
    assert "To move" in said and "say TEXT" not in said
