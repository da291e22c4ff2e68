"""A program on a pseudo-terminal, and the bare Textual app that Ocho is compared with."""

import os
import pty
import subprocess
import sys
import termios
import threading
import time
from contextlib import contextmanager, suppress

from bench.processes import PATIENCE, cpu_seconds

IDLE = 5.0

OCHO = "from tui.cli import main; main()"
SSH = "import os, sys; os.execvp('ssh', ['ssh', *sys.argv[1:]])"
BARE = """
from textual.app import App
from textual.widgets import Footer, Label

class Bare(App):
    BINDINGS = [("q", "quit", "quit")]

    def compose(self):
        yield Label("Hello")
        yield Footer()

Bare().run()
"""


class Screen:
    """A running program's terminal. A thread reads all that it draws."""

    def __init__(self, process, terminal):
        self.pid = process.pid
        self._terminal = terminal
        self._drawn = b""
        self._more = threading.Condition()
        self.reader = threading.Thread(target=self._read)
        self.reader.start()

    def _read(self):
        with suppress(OSError):
            while data := os.read(self._terminal, 1 << 16):
                with self._more:
                    self._drawn += data
                    self._more.notify()

    def wait_for(self, text):
        with self._more:
            if not self._more.wait_for(lambda: text in self._drawn, PATIENCE):
                raise TimeoutError(f"{text} was never drawn.")

    def press(self, keys, until):
        """Milliseconds from some keys until some text is drawn."""
        self._drawn, began = b"", time.perf_counter()
        os.write(self._terminal, keys)
        self.wait_for(until)
        return (time.perf_counter() - began) * 1000


@contextmanager
def on_screen(program, home, *arguments, until=b"quit"):
    """Run a program until it has drawn some text, by default its footer."""
    ours, theirs = pty.openpty()
    termios.tcsetwinsize(theirs, (24, 80))
    env = os.environ | {"OCHO_HOME": home, "OCHO_DISCOVERY": "off", "TERM": "xterm-256color"}
    # An installed program is compiled, and the first try sees to that here.
    env["PYTHONPYCACHEPREFIX"] = home
    env.pop("PYTHONDONTWRITEBYTECODE", None)
    command = [sys.executable, "-c", program, *arguments]
    process = subprocess.Popen(command, stdin=theirs, stdout=theirs, stderr=theirs, env=env)
    os.close(theirs)
    screen = Screen(process, ours)
    try:
        screen.wait_for(until)
        yield screen
    finally:
        process.kill()
        process.wait()
        screen.reader.join()
        os.close(ours)


def idle_percent(screen):
    """How much of a core a process uses while nobody touches it."""
    time.sleep(IDLE)  # What is loaded after the first paint is not idling.
    before = cpu_seconds(screen.pid)
    time.sleep(IDLE)
    return (cpu_seconds(screen.pid) - before) / IDLE * 100
