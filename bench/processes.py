"""Real processes on loopback, each with a scratch home, and what Linux says that they use."""

import json
import os
import selectors
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path

OCHO = (sys.executable, "-m", "tui")
PATIENCE = 60


class Processes(ExitStack):
    def start(self, *command, home=None):
        """A process with unbuffered pipes, which is killed when this stack is closed."""
        home = home or self.enter_context(tempfile.TemporaryDirectory())
        env = os.environ | {"OCHO_HOME": home, "OCHO_DISCOVERY": "off"}
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "bufsize": 0}
        process = self.enter_context(subprocess.Popen(command, env=env, **pipes))
        self.callback(process.kill)
        return process

    def host(self, flags, home=None):
        """A headless table and its address."""
        usual = "host --headless --bind 127.0.0.1 --port 0 --pace 0 --turn-time 0"
        process = self.start(*OCHO, *usual.split(), *flags.split(), home=home)
        return process, process.stdout.readline().split()[-1].decode()

    def seat(self, address, home=None):
        process = self.start(*OCHO, "join", address, "--json", home=home)
        process.stdout.readline()
        return process


class LineReader:
    """Reads the lines of several processes as they come, on one thread."""

    def __init__(self, processes):
        self._selector = selectors.DefaultSelector()
        self._unread = dict.fromkeys(processes, b"")
        for process in processes:
            self._selector.register(process.stdout, selectors.EVENT_READ, process)

    def next_from_each(self, mark):
        """Wait until each has printed a line with `mark` in it. Returns those lines, parsed."""
        found = {}
        while True:
            for process in self._unread.keys() - found.keys():
                while process not in found and b"\n" in self._unread[process]:
                    line, self._unread[process] = self._unread[process].split(b"\n", 1)
                    if mark in line:
                        found[process] = line
            if len(found) == len(self._unread):
                return found
            ready = self._selector.select(PATIENCE)
            assert ready, "the processes have stopped talking"
            for key, _ in ready:
                data = os.read(key.fd, 1 << 16)
                assert data, "a process has ended"
                self._unread[key.data] += data


def timed(process, line, listening):
    """The seconds from a line until every process has printed a view, and those views."""
    time.sleep(0.01)  # As between people's moves, nothing is left over from the last one.
    began = time.perf_counter()
    process.stdin.write(line)
    views = listening.next_from_each(b'"view"')
    return time.perf_counter() - began, views


def mover(views):
    """Of the latest view of each seat, the process whose turn it is and its first legal move."""
    for process, line in views.items():
        if legal := json.loads(line)["legal"]:
            return process, f"{legal[0]}\n".encode()
    return None, b""


def cpu_seconds(pid):
    """Of all of a process's threads, to the nanosecond."""
    threads = Path(f"/proc/{pid}/task").glob("*/schedstat")
    return sum(int(thread.read_text().split()[0]) for thread in threads) / 1e9


def megabytes(pid):
    resident = int(Path(f"/proc/{pid}/statm").read_text().split()[1])
    return resident * os.sysconf("SC_PAGE_SIZE") / 1e6
