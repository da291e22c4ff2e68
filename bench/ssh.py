"""Visitors over SSH: the host's memory for each further one, and a key to its repaint.

All are real processes on loopback, with OpenSSH's client, at a table of six with a match under way.
The local client is `ocho join` at the same table.
"""

import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from bench.figure import Figure, report
from bench.processes import Processes, megabytes
from bench.terminal import OCHO, SSH, on_screen
from tests.tui.ssh.clients import client_options

VISITORS = 6
PRESSES = 40
SETTLING = 2.0

_RIGHT, _LEFT = b"\x1b[C", b"\x1b[D"
_CURSOR = "▲".encode()


def _table(processes):
    """A table that deals once it is full: its process, its address, and its port for SSH."""
    host, address = processes.host(f"--ssh-port 0 --players {VISITORS}")
    while not (line := host.stdout.readline()).startswith(b"SSH on"):
        assert line, "the host has ended"
    return host, address, int(line.rpartition(b":")[2])


def _visit(stack, folder, port, name):
    words = *client_options(Path(folder), port, name), f"{name}@127.0.0.1"
    return stack.enter_context(on_screen(SSH, folder, *words, until=b"leave"))


def _dealt(screens):
    for screen in screens:
        screen.wait_for(_CURSOR)
    time.sleep(SETTLING)


def memory(folder, count):
    """The host's megabytes, with so many visitors holding cards. Programs have the other seats."""
    with Processes() as stack:
        host, address, port = _table(stack)
        visitors = [_visit(stack, folder, port, f"player{n}") for n in range(count)]
        for _ in range(VISITORS - count):
            stack.seat(address)
        _dealt(visitors)
        return megabytes(host.pid)


def _presses(screen):
    """Presses are spaced out, since Textual paints at most 60 times a second."""
    for key in (_RIGHT, _LEFT):
        time.sleep(0.15)
        yield screen.press(key, _CURSOR)


def repaint(folder):
    """The two take turns to press, so that a busy machine slows both alike."""
    with Processes() as stack:
        _, address, port = _table(stack)
        local = stack.enter_context(on_screen(OCHO, folder, "join", address, until=b"leave"))
        visitors = [_visit(stack, folder, port, f"player{n}") for n in range(VISITORS - 1)]
        _dealt([local, *visitors])
        times = [[*_presses(visitors[0]), *_presses(local)] for _ in range(PRESSES // 2)]
    remote = median(each for row in times for each in row[:2])
    return remote, median(each for row in times for each in row[2:])


def measure() -> list[Figure]:
    with TemporaryDirectory() as folder:
        one, all_six = memory(folder, 1), memory(folder, VISITORS)
        remote, local = repaint(folder)
    each = (all_six - one) / (VISITORS - 1)
    return [
        Figure("A headless host with one SSH visitor", one, "MB"),
        Figure("Each further SSH visitor", each, "MB", target="10 MB or less", met=each <= 10),
        Figure.at_most(2, "Key press to repaint over SSH", remote, "ms", "a local client", local),
    ]


if __name__ == "__main__":
    report(measure())
