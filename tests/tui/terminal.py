"""The real command on a pseudo-terminal, with its screen kept by a terminal emulator."""

import os
import select
import signal
import subprocess
import sys
import time
from contextlib import contextmanager, suppress

import pyte
import pytest

from tests.commands import PATIENCE

pty = pytest.importorskip("pty")
termios = pytest.importorskip("termios")

MAIN = "from tui.cli import main; main()"
LEAVE_SCREEN = b"\x1b[?1049l"


class Terminal:
    def __init__(self, process, file):
        self.process, self.file, self.drawn = process, file, b""
        self._screen = pyte.Screen(80, 24)
        self._stream = pyte.ByteStream(self._screen)

    @property
    def text(self):
        return "\n".join(self._screen.display)

    def send(self, keys):
        self.file.write(keys.encode() if isinstance(keys, str) else keys)

    def resize(self, width, height):
        self._screen.resize(height, width)
        self._screen.erase_in_display(2)  # So that what is waited for next has to be drawn anew.
        termios.tcsetwinsize(self.file, (height, width))
        self.process.send_signal(signal.SIGWINCH)

    def until(self, wanted):
        """Wait for some text on the screen, some bytes in the output, or a condition."""
        deadline = time.monotonic() + PATIENCE
        while not self._has(wanted):
            assert time.monotonic() < deadline and self._read(), f"No {wanted}:\n{self.text}"

    def exit(self):
        while self._read():
            pass
        return self.process.wait(PATIENCE)

    def _has(self, wanted):
        if callable(wanted):
            return wanted()
        return wanted in (self.drawn if isinstance(wanted, bytes) else self.text)

    def _read(self):
        """False once the other end is closed."""
        with suppress(OSError):
            if not select.select([self.file], [], [], 0.05)[0]:
                return True
            self.drawn += (more := self.file.read(1 << 16))
            self._stream.feed(more.replace(b"\x1b[<u", b""))
            return bool(more)
        return False


@contextmanager
def on_terminal(*words, program=MAIN, stderr=None, size=(24, 80), **env):
    ours, theirs = pty.openpty()
    termios.tcsetwinsize(theirs, size)
    command = [sys.executable, "-c", program, *map(str, words)]
    env = os.environ | {"TERM": "xterm", "LC_ALL": "C.UTF-8", "COLUMNS": "80", "LINES": "24"} | env
    process = subprocess.Popen(
        command, stdin=theirs, stdout=theirs, stderr=stderr or theirs, env=env
    )
    os.close(theirs)
    try:
        with os.fdopen(ours, "r+b", buffering=0) as file:
            yield Terminal(process, file)
    finally:
        process.kill()
        process.wait()
