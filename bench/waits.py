"""Every wait over 0.2 s, worst first: of the commands, the screens, the page and SSH.

`python -m bench.waits [WORD...]` times each once, as a real process, on the small and the large
inputs of `bench.inputs`. Words such as `large` or `screens` narrow it. A wait ends when its result
is printed or drawn; for the page that is when the server has sent it, as no browser runs. Beside it
are the CPU time, which a busy machine changes less, and the start of a bare interpreter or app.

The inputs are kept in the temporary folder, under `ocho-waits`. Delete that to make them anew.
"""

import asyncio
import os
import resource
import shutil
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

import aiohttp

from bench.inputs import SIZES, inputs
from bench.processes import OCHO as COMMAND
from bench.processes import Processes, cpu_seconds
from bench.terminal import BARE, OCHO, SSH, on_screen
from engine.catalog import GAMES
from tests.net.club.members import THURSDAY
from tests.tui.ssh.clients import client_options
from tests.tui.web.visitors import Site
from tui.common.config.learned import Learned, remember

NOTICED = 0.2
READING = 1.0
"""Seconds that a person spends on a screen before the next key."""
CACHE = Path(tempfile.gettempdir(), "ocho-waits")
HOME = CACHE / "home"

_ESCAPE, _ENTER, _CURSOR = b"\x1b", b"\r", "▲".encode()
_HOME = b"Quick play"
_COMPILE = """
import pkgutil, tui
for each in pkgutil.walk_packages(tui.__path__, "tui."):
    each.name.endswith("__main__") or __import__(each.name)
"""


class Stopwatch:
    def __init__(self):
        self.waits = []
        self.size = ""

    @contextmanager
    def timing(self, name, cpu):
        began, used = time.perf_counter(), cpu()
        yield
        self.waits.append((time.perf_counter() - began, cpu() - used, f"{name} ({self.size})"))

    def command(self, name, *command):
        with self.timing(name, _cpu_of_ended):
            done = subprocess.run(command, input=b"quit\nquit\n", capture_output=True)
        assert done.returncode == 0, done.stderr

    def ocho(self, line, folder=Path(), note=""):
        """A word that begins with @ is a file in the folder."""
        words = [str(folder / word[1:]) if word[0] == "@" else word for word in line.split()]
        self.command(f"ocho {line.replace('@', '')}{note}", *COMMAND, *words)

    @contextmanager
    def screen(self, name, program, *words, until):
        began = time.perf_counter()
        with on_screen(program, str(HOME), *words, until=until) as screen:
            took = time.perf_counter() - began
            self.waits.append((took, cpu_seconds(screen.pid), f"{name} ({self.size})"))
            yield screen

    def press(self, screen, name, keys, until, pid=None):
        time.sleep(READING)
        with self.timing(name, lambda: cpu_seconds(pid or screen.pid)):
            screen.press(keys, until)


def _cpu_of_ended():
    used = resource.getrusage(resource.RUSAGE_CHILDREN)
    return used.ru_utime + used.ru_stime


def _restore(home):
    """Only the data is replaced, so that the compiled code in the home is kept."""
    for file in HOME.glob("ocho.db*"):
        file.unlink()
    shutil.copy(home / "ocho.db", HOME)
    for game in GAMES.values():  # Or its lessons would be offered on the way to a table.
        remember(game, Learned())


def commands(watch, folder, size):
    for line in (
        *("--help", "completion bash", "rules", "profile", "club", "recap"),
        *("stats", "stats --json", f"stats --club {THURSDAY.name} --season"),
        *("history", "history --json", "history --limit 10"),
        *("learn --plain", "learn --daily --plain", "play --plain"),
        f"simulate --rounds {size.rounds * 10} --seed 1",
        *("export 1 -", "replay 1 --plain", "review 1 --seat 0 --json"),
        *("verify @sealed", "verify @dealt", "replay @dealt --plain"),
        *("review @dealt --seat 0 --json", "delete 1 --yes", "import @sealed", "import @dealt"),
        f"delete {size.matches} --yes",
    ):
        watch.ocho(line, folder)
    _restore(folder / "old")
    watch.ocho("stats", note=", first on a database of 1.1")


def screens(watch, folder, size):
    with watch.screen("The home screen", OCHO, until=_HOME) as screen:
        for name, key, shown in (
            ("Rules", b"r", b"close"),
            ("Settings", b"s", b"back"),
            ("Profiles", b"o", b"back"),
            ("Clubs", b"c", THURSDAY.name.encode()),
            ("Learn", b"e", b"back"),
            ("Host a table", b"h", b"back"),
            ("Join a table", b"j", b"back"),
            ("Leaderboard", b"l", b"player "),
        ):
            watch.press(screen, name, key, shown)
            screen.press(_ESCAPE, _HOME)
        watch.press(screen, "Leaderboard again", b"l", b"player ")
        watch.press(screen, "A player's page", _ENTER, b"Finished")
        screen.press(_ESCAPE, b"Top winners")
        screen.press(_ESCAPE, _HOME)
        watch.press(screen, "History", b"y", b"player ")
        watch.press(screen, "The replay of a sealed match", _ENTER, b"Replay 1 ")
        watch.press(screen, "A step of a replay", b" ", b"Replay 2 ")
        watch.press(screen, "The review of that replay", b"v", b"try again")
    with on_screen(OCHO, str(HOME), until=_HOME) as screen:
        watch.press(screen, "Play against bots", b"b", b"leave")
        watch.press(screen, "A match against bots, from Start to cards in hand", _ENTER, _CURSOR)
    with watch.screen("ocho learn", OCHO, "learn", until=b"back") as screen:
        watch.press(screen, "A lesson", _ENTER, _CURSOR)
    with watch.screen("ocho play, to cards in hand", OCHO, "play", until=_CURSOR):
        pass
    host = "host", "--bind", "127.0.0.1", "--port", "0", "--club", THURSDAY.name
    with watch.screen("ocho host, to a club's lobby", OCHO, *host, until=b"leave"):
        pass


def _table(processes, flags, line_of_port):
    """A club's sealed table for an evening, which deals once two have sat down."""
    host, address = processes.host(f"{flags} --club {THURSDAY.name} --players 2", str(HOME))
    while not (line := host.stdout.readline()).startswith(line_of_port):
        assert line, "the host has ended"
    return host, address, int(line.rstrip(b"/\n").rpartition(b":")[2])


def ssh(watch, folder, size):
    with Processes() as processes:
        host, address, port = _table(
            processes, f"--ssh --ssh-port 0 --matches {size.evening}", b"SSH on"
        )
        words = *client_options(HOME, port, "key"), "ana@127.0.0.1"
        (HOME / "known_hosts").unlink(missing_ok=True)

        def cpu():
            return cpu_seconds(host.pid)

        with watch.timing("SSH, to the lobby", cpu):
            screen = processes.enter_context(on_screen(SSH, str(HOME), *words, until=b"leave"))
        with watch.timing("SSH, from a second player's start to cards in hand", cpu):
            processes.seat(address)
            screen.wait_for(_CURSOR)
        watch.press(screen, "SSH, the scores", b"s", b"total", host.pid)


async def _visit(watch, processes, host, address, port):
    def timing(name):
        return watch.timing(f"The page, {name}", lambda: cpu_seconds(host.pid))

    async with aiohttp.ClientSession(cookie_jar=aiohttp.DummyCookieJar()) as client:
        with timing("to its first question"):
            page = await Site(client, f"http://127.0.0.1:{port}").open()
            await page.shows("Entrance")
        with timing("to the lobby"):
            await page.answer("name", "ben")
            await page.shows("Lobby")
        with timing("to a lesson"):
            await page.send("OpenLesson", number=1)
            await page.shows("Table")
        await page.send("CloseStudy")
        await page.shows("Lobby")
        with timing("from a second player's start to the table"):
            processes.seat(address)
            await page.shows("Table")


def page(watch, folder, size):
    with Processes() as processes:
        table = _table(processes, f"--web --web-port 0 --matches {size.evening}", b"Web on")
        asyncio.run(_visit(watch, processes, *table))


def _chosen(things, name, words):
    return [each for each in things if name(each) in words] or things


def main(words):
    HOME.mkdir(parents=True, exist_ok=True)
    os.environ.update(OCHO_HOME=str(HOME), OCHO_DISCOVERY="off", PYTHONPYCACHEPREFIX=str(HOME))
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    subprocess.run([sys.executable, "-c", _COMPILE], check=True)  # As an installed program is.

    bare, watch = Stopwatch(), Stopwatch()
    bare.size = "the reference"
    bare.command("A bare interpreter", sys.executable, "-c", "")
    with bare.screen("A bare Textual app", BARE, until=b"quit"):
        pass
    try:
        for size in _chosen(SIZES, lambda size: size.name, words):
            watch.size, folder = size.name, inputs(CACHE, size)
            for part in _chosen((commands, screens, ssh, page), lambda part: part.__name__, words):
                _restore(folder / "home")
                part(watch, folder, size)
    finally:
        long = sorted((each for each in watch.waits if each[0] > NOTICED), reverse=True)
        print(f"{len(long)} of {len(watch.waits)} waits are over {NOTICED} s.\n  Wait     CPU")
        for seconds, cpu, name in (*long, *bare.waits):
            print(f"{seconds:6.2f}  {cpu:6.2f}  {name}")


if __name__ == "__main__":
    main(sys.argv[1:])
