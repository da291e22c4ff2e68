"""What a guest's screen costs while it waits at a real table, with the turn's clock running."""

import tempfile

from bench.figure import Figure, report
from bench.processes import Processes, megabytes
from bench.terminal import BARE, OCHO, idle_percent, on_screen


def measure():
    with tempfile.TemporaryDirectory() as home, Processes() as processes:
        with on_screen(OCHO, home):
            pass  # Compiling takes memory that an installed program never needs.
        with on_screen(BARE, home) as screen:
            idle_percent(screen)
            bare = megabytes(screen.pid)
        _, address = processes.host("--players 6 --bots 4 --turn-time 60")
        processes.seat(address)
        with on_screen(OCHO, home, "join", address, until=b"hint") as screen:
            idle = idle_percent(screen)
            memory = megabytes(screen.pid)
    return [
        Figure.at_most(2.5, "Memory of a client at a table", memory, "MB", "the bare app", bare),
        Figure.under(1, "CPU while waiting for a turn", idle, "%"),
    ]


if __name__ == "__main__":
    report(measure())
