"""Real processes are killed, and links fall silent."""

import socket
import stat
import sys
import threading
from contextlib import closing, suppress

import pytest

from tests.commands import ocho, one_line_failure

PATIENT = ("--players", 2, "--turn-time", 0, "--grace", 600)


def waiting_table(processes, *flags, through=None):
    """Ana plays by herself, and the table waits for Ben's move."""
    host = processes.host(*PATIENT, *flags)
    code = flags[1:] if "--code" in flags else ()
    ana = processes.seat(host.address, "--name", "ana", *(("--code", *code) if code else ()))
    address = through(host.address) if through else host.address
    ben = processes.seat(
        address, "--name", "ben", *(("--code", *code) if code else ()), plays=False
    )
    return host, ana, ben, ben.turn()


def finish(seat, view, other):
    seat.plays = True
    seat.answer(view)
    assert seat.next("match") == other.next("match")
    assert [each["audit"] for each in seat.all("round")] == ["ok"]


@pytest.mark.parametrize(
    "flags", [("--code", "123456"), pytest.param(("--sealed",), marks=pytest.mark.soak)]
)
def test_a_killed_guest_gets_its_seat_hand_and_chat_back_without_the_code(processes, flags):
    host, ana, ben, view = waiting_table(processes, *flags)
    ana.send("say hurry up")
    ben.next("chat")
    ben.kill()
    ben = processes.seat(host.address, "--name", "ben", plays=False)
    assert ben.next("chat")["text"] == "hurry up"
    assert ben.turn() == view
    finish(ben, view, ana)


@pytest.mark.parametrize("flags", [pytest.param((), marks=pytest.mark.soak), ("--sealed",)])
def test_a_killed_host_resumes_on_the_same_port_and_guests_come_back(processes, flags):
    host, ana, ben, view = waiting_table(processes, *flags)
    host.kill()
    ben.next("status", state="reconnecting")
    resumed = processes.start("host", "--resume", "--headless", "--bind", "127.0.0.1")
    assert resumed.line() == f"Listening on {host.address}"
    ben.next("status", state="connected")
    assert ben.turn() == view
    finish(ben, view, ana)


def test_the_second_terminal_gets_its_own_seat_back_though_the_first_profile_is_free(processes):
    host = processes.host("--players", 2, "--bots", 1, "--turn-time", 0)
    first = processes.seat(host.address, "--watch", "--name", "ana")
    second = processes.seat(host.address, "--name", "ana", plays=False)
    view = second.turn()
    first.process.terminate()
    first.exit()
    second.kill()
    assert processes.seat(host.address, "--name", "ana", plays=False).turn() == view


class Cable:
    """A relay on loopback whose connections can fall silent without closing."""

    def __init__(self):
        self._door = socket.create_server(("127.0.0.1", 0))
        self._sockets, self._silent = [], set()

    def to(self, address):
        threading.Thread(
            target=self._accept, args=(int(address.split(":")[1]),), daemon=True
        ).start()
        return f"127.0.0.1:{self._door.getsockname()[1]}"

    def _accept(self, port):
        with suppress(OSError):
            for _ in range(20):
                near, far = self._door.accept()[0], socket.create_connection(("127.0.0.1", port))
                self._sockets += [near, far]
                for ends in ((near, far), (far, near)):
                    threading.Thread(target=self._carry, args=ends, daemon=True).start()

    def _carry(self, source, sink):
        with suppress(OSError):
            while (data := source.recv(65536)) and source not in self._silent:
                sink.sendall(data)

    def fall_silent(self):
        self._silent = set(self._sockets)

    def close(self):
        for each in (self._door, *self._sockets):
            each.close()


def test_a_link_that_falls_silent_is_given_up_and_made_again(processes):
    with closing(Cable()) as cable:
        _, ana, ben, view = waiting_table(processes, through=cable.to)
        cable.fall_silent()
        ana.send("say are you there?")
        assert ana.next("chat")
        ben.next("status", state="reconnecting")
        ben.next("status", state="connected")
        assert ben.next("chat")["text"] == "are you there?"
        finish(ben, view, ana)


def test_there_may_be_nothing_to_resume():
    assert "ocho host" in one_line_failure(ocho("host", "--resume", "--headless"))


def test_a_damaged_database_is_named_and_left_untouched_and_play_goes_on(processes, home):
    home.mkdir()
    database = home / "ocho.db"
    database.write_bytes(b"not a database, but somebody's" * 100)
    for words in (["host", "--resume", "--headless"], ["history"], ["stats", "--json"]):
        assert str(database) in one_line_failure(ocho(*words))
    host = processes.host("--players", 2, "--bots", 1)
    assert str(database) in host.line("Warning")
    seat = processes.seat(host.address)
    seat.next("match")
    assert [error["code"] for error in seat.all("error")] == ["disk"]
    assert database.read_bytes() == b"not a database, but somebody's" * 100


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such modes")
def test_keys_and_the_database_are_readable_by_their_owner_only(processes, home):
    waiting_table(processes)
    modes = {path.name: stat.S_IMODE(path.stat().st_mode) for path in home.rglob("*")}
    assert "ocho.db" in modes
    assert [name for name, mode in modes.items() if mode & 0o077] == []


def test_a_match_against_bots_can_be_kept_and_resumed_in_plain_lines(processes):
    seat = processes.start("play", "--plain", "--game", "otava", "--pace", 0)
    hand = seat.line("Your hand: ")
    seat.line("1: ")
    card = hand.removeprefix("Your hand: ").split(",")[0]
    seat.send(f"play {card}, {card}")
    assert "no card" not in seat.line()  # It is read as cards, and then refused as a play.
    seat.send("keep")
    assert "ocho play --resume" in seat.line("kept")
    assert seat.exit() == (0, "")
    assert processes.start("play", "--plain", "--resume").line("Your hand: ") == hand
