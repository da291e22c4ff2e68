"""Starting `ocho` by forking a process that has imported it, which saves most of a test's time.

Each command is still a process of its own, with its own streams, environment and exit status.
It is started afresh off Linux, and when the test has changed how Python itself would start.
"""

import atexit
import gc
import json
import os
import re
import select
import signal
import socket
import subprocess
import sys
import threading
from contextlib import suppress
from functools import cache
from importlib import import_module
from pathlib import Path

OCHO = [sys.executable, "-m", "tui"]
_LOADED = (
    *("tui.cli.tables", "tui.cli.records", "tui.lines.plain", "tui.lines.json_seat"),
    *("tui.lines.headless", "net.transport.listener", "net.protocol.code", "net.dealers.sealed"),
)


def _startup():
    read_at_start = re.compile("PYTHON.*|LC_.*|LANG").fullmatch
    return {name: value for name, value in os.environ.items() if read_at_start(name)}


_USUAL = _startup()
_asking = threading.Lock()


def start(command):
    """Like `subprocess.Popen`, with three pipes of text."""
    if sys.platform == "linux" and command[: len(OCHO)] == OCHO and _startup() == _USUAL:
        return Forked(command[len(OCHO) :])
    pipe = subprocess.PIPE
    return subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=pipe, encoding="utf-8")


@cache
def _parent():
    ours, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
    with theirs:
        command, root = [sys.executable, "-m", __name__], Path(__file__).parents[1]
        server = subprocess.Popen(command, stdin=theirs, stdout=subprocess.DEVNULL, cwd=root)
    atexit.register(server.wait)
    atexit.register(ours.close)
    return ours


class Forked:
    def __init__(self, words):
        self.args, self.returncode = words, None
        (its_in, stdin), *outputs = (os.pipe() for _ in range(4))
        its = [its_in, *(into for _, into in outputs)]
        request = json.dumps([words, dict(os.environ), str(Path.cwd())]).encode()
        with _asking:
            socket.send_fds(_parent(), [request], its)
            self.pid = int(_parent().recv(32))
        for fd in its:
            os.close(fd)
        self.stdin = os.fdopen(stdin, "w", encoding="utf-8")
        self.stdout, self.stderr, self._status = (
            os.fdopen(fd, encoding="utf-8") for fd, _ in outputs
        )

    def poll(self, timeout=0):
        if self.returncode is None and select.select([self._status], [], [], timeout)[0]:
            with self._status:
                self.returncode = int(self._status.read())
        return self.returncode

    def wait(self, timeout=None):
        if self.poll(timeout) is None:
            raise subprocess.TimeoutExpired(self.args, timeout)
        return self.returncode

    def send_signal(self, number):
        if self.poll() is None:
            with suppress(ProcessLookupError):
                os.kill(self.pid, number)

    def terminate(self):
        self.send_signal(signal.SIGTERM)

    def kill(self):
        self.send_signal(signal.SIGKILL)


def _serve():
    """Returns only in a command's process, with its request."""
    requests = socket.socket(fileno=os.dup(0))
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)
    while True:
        request, fds, *_ = socket.recv_fds(requests, 2**18, 4)
        if not request:
            sys.exit()
        if os.fork() == 0:
            _fork_and_wait(requests, fds[:3], fds[3])
            return json.loads(request)
        for fd in fds:
            os.close(fd)


def _fork_and_wait(requests, streams, status):
    """Returns only in the child. Its parent stays to report how it ends."""
    signal.signal(signal.SIGCHLD, signal.SIG_DFL)
    if (pid := os.fork()) == 0:
        for number, fd in enumerate(streams):
            os.dup2(fd, number)
        requests.detach()
        os.closerange(3, 2**16)
        return
    for fd in streams:
        os.close(fd)
    requests.send(b"%d" % pid)
    with suppress(BrokenPipeError):
        os.write(status, b"%d" % os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1]))
    os._exit(0)


if __name__ == "__main__":
    for module in _LOADED:
        import_module(module)
    gc.freeze()
    words, environment, folder = _serve()
    os.environ.clear()
    os.environ.update(environment)
    os.chdir(folder)
    sys.stdin = sys.__stdin__ = os.fdopen(0, closefd=False)
    sys.stdout = sys.__stdout__ = os.fdopen(1, "w", closefd=False)
    sys.stderr = sys.__stderr__ = os.fdopen(2, "w", buffering=1, closefd=False)
    sys.argv[1:] = words
    import_module("tui.cli").main()
