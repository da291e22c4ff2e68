"""Real `ocho` processes on loopback."""

import json
import os
import queue
import re
import socket
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from itertools import cycle, islice

import pytest

from tests import forks
from tests.forks import OCHO

PATIENCE = 90
"""Seconds before a test gives up. Nothing that works waits this long."""

_PROGRESS = re.compile(r"^.* \d\d?%\n", re.MULTILINE)

_OWN_PORTS = 100
_FIRST_PORT = 20_000 + os.getpid() % 120 * _OWN_PORTS
_ports = cycle(range(_FIRST_PORT, _FIRST_PORT + _OWN_PORTS))


def ocho(*words, stdin=""):
    """Run a command to its end. Its progress, which depends on the machine's load, is dropped."""
    command = [*OCHO, *map(str, words)]
    process = forks.start(command)
    with ThreadPoolExecutor() as pool, process.stdout, process.stderr:
        output, errors = pool.submit(process.stdout.read), pool.submit(process.stderr.read)
        try:
            with suppress(BrokenPipeError), process.stdin:
                process.stdin.write(stdin)
            status = process.wait(PATIENCE)
        finally:
            process.kill()
        said = _PROGRESS.sub("", errors.result())
        return subprocess.CompletedProcess(command, status, output.result(), said)


def one_line_failure(done, status=1):
    """The message of a command that failed as it should."""
    assert (done.returncode, done.stderr.count("\n")) == (status, 1), done.stderr
    return done.stderr


def free_port():
    """One of this process's own, below those that the system gives to whoever asks for port 0."""
    for port in islice(_ports, _OWN_PORTS):
        with suppress(OSError), socket.create_server(("127.0.0.1", port)):
            return port
    raise OSError(f"The {_OWN_PORTS} ports from {_FIRST_PORT} are all in use.")


class Running:
    """A process whose output is read line by line."""

    def __init__(self, command):
        self.process = forks.start(command)
        self.seen = []
        self._lines = queue.Queue()
        self._reader = threading.Thread(target=self._read, daemon=True)
        self._reader.start()

    def _read(self):
        for line in self.process.stdout:
            self._lines.put(self.take(line.rstrip("\n")))
        self._lines.put(None)

    def take(self, line):
        return line

    def send(self, line):
        with suppress(BrokenPipeError):
            print(line, file=self.process.stdin, flush=True)

    def until(self, wanted):
        """The next line that is wanted."""
        while (line := self._lines.get(timeout=PATIENCE)) is not None:
            self.seen.append(line)
            if wanted(line):
                return line
        raise AssertionError(f"ended after {self.seen[-3:]}: {self.process.stderr.read()}")

    def line(self, text=""):
        return self.until(lambda line: text in line)

    def output(self):
        """All that it prints, from its start to its end."""
        self.seen += iter(lambda: self._lines.get(timeout=PATIENCE), None)
        return "\n".join(self.seen)

    def exit(self):
        return self.process.wait(PATIENCE), self.process.stderr.read()

    def terminate(self):
        if sys.platform == "win32":
            pytest.skip("Windows has no SIGTERM")
        self.process.terminate()

    def kill(self):
        self.process.kill()
        self.process.wait()

    def close(self):
        self.kill()
        self._reader.join()
        for pipe in (self.process.stdin, self.process.stdout, self.process.stderr):
            with suppress(OSError):  # On Windows a broken pipe is an invalid argument.
                pipe.close()


class Seat(Running):
    """`ocho join --json`. While `plays`, it answers each view with its first legal move."""

    def __init__(self, command, plays=True):
        self.plays = plays
        super().__init__(command)

    def take(self, line):
        message = json.loads(line)
        if self.plays and message.get("legal"):
            self.answer(message)
        return message

    def answer(self, view):
        move = view["legal"][0]
        goes_out = len(move.split()) - 1 == len(view["hand"])
        if view["game"] == "otava" and not (view["drew"] or goes_out):
            move = "draw"
        self.send(f"{move} @{view['step']}")

    def next(self, kind, **fields):
        return self.until(lambda line: ({"type": kind} | fields).items() <= line.items())

    def turn(self):
        return self.until(lambda line: line.get("legal"))

    def all(self, kind):
        return [line for line in self.seen if line["type"] == kind]


class Processes:
    """Starts processes, and ends those and no others."""

    def __init__(self):
        self._started = []

    def keep(self, running):
        self._started.append(running)
        return running

    def start(self, *words):
        return self.keep(Running([*OCHO, *map(str, words)]))

    def host(self, *flags):
        """A headless table, with its `address`. It is host-dealt, which is quicker to play."""
        dealer = () if {"--sealed", "--resume"} & {*flags} else ("--no-sealed",)
        return self.default_host(*dealer, *flags)

    def default_host(self, *flags):
        usual = ("--headless", "--bind", "127.0.0.1", "--port", "0", "--pace", "0")
        host = self.start("host", *usual, *flags)
        first = host.line()
        assert first.startswith("Listening on 127.0.0.1:")
        host.address = first.removeprefix("Listening on ")
        return host

    def seat(self, address, *flags, plays=True):
        """A JSON seat that has sat down."""
        seat = self.keep(Seat([*OCHO, "join", address, "--json", *map(str, flags)], plays))
        seat.next("lobby")
        return seat

    def close(self):
        for running in self._started:
            running.close()
