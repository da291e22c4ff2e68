"""OpenSSH's own client, with no configuration and no agent, against a test's table on loopback."""

import asyncio
import os
import subprocess
from contextlib import suppress

import pyte

from tests.commands import PATIENCE


class Ssh:
    """A running client. What it prints is kept as it came, and as a screen shows it."""

    def __init__(self, process, terminal=None, size=(80, 24)):
        self.process, self.output = process, ""
        self._terminal = terminal
        self.screen = pyte.Screen(*size)
        self._stream = pyte.ByteStream(self.screen)
        self._fd = terminal or process.stdout.fileno()
        self._ended = False
        self.read_on()

    def read_on(self):
        asyncio.get_running_loop().add_reader(self._fd, self._read)

    def stop_reading(self):
        asyncio.get_running_loop().remove_reader(self._fd)

    def _read(self):
        data = b""
        with suppress(OSError):
            data = os.read(self._fd, 1 << 16)
        if not data:
            self._ended = True
            self.stop_reading()
        self.output += data.decode(errors="replace")
        if self._terminal:
            self._stream.feed(data.replace(b"\x1b[<u", b""))

    @property
    def text(self):
        return "\n".join(self.screen.display) if self._terminal else self.output

    def send(self, keys):
        os.write(self._terminal or self.process.stdin.fileno(), keys.encode())

    async def shows(self, words):
        await until(lambda: words in self.text, lambda: f"No {words!r} in:\n{self.text}")

    async def press(self, keys, then):
        self.send(keys)
        await self.shows(then)

    async def click(self, words, then):
        await self.shows(words)
        y, row = next((y, row) for y, row in enumerate(self.screen.display) if words in row)
        at = f"\x1b[<0;{row.index(words) + 1};{y + 1}"
        await self.press(f"{at}M{at}m", then)

    def resize(self, width, height):
        import signal
        import termios

        self.screen.resize(height, width)
        termios.tcsetwinsize(self._terminal, (height, width))
        self.process.send_signal(signal.SIGWINCH)

    async def exit(self):
        await until(lambda: self._ended and self.process.poll() is not None, lambda: self.text)
        return self.process.returncode

    def close(self):
        self.stop_reading()
        with self.process:
            self.process.kill()
        if self._terminal:
            os.close(self._terminal)


async def until(holds, complaint=lambda: "It never came to be."):
    with suppress(TimeoutError):
        async with asyncio.timeout(PATIENCE):
            while not holds():
                await asyncio.sleep(0.02)
            return
    raise AssertionError(complaint())


def new_key(path):
    if not path.exists():
        subprocess.run(["ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", path], check=True)
    return path


def client_options(folder, port, key):
    """`key` is the name of one in the folder, which is made if need be, or None for no key."""
    options = {
        "Port": port,
        "IdentityAgent": "none",
        "IdentitiesOnly": "yes",
        "UserKnownHostsFile": folder / "known_hosts",
        "GlobalKnownHostsFile": os.devnull,
        "StrictHostKeyChecking": "accept-new",
        "SendEnv": "LANG NO_COLOR COLORTERM",
    } | ({"IdentityFile": new_key(folder / key)} if key else {"PubkeyAuthentication": "no"})
    return ["-F", os.devnull, *(f"-o{name}={value}" for name, value in options.items())]


class Clients:
    def __init__(self, folder):
        self.folder, self.started = folder, []

    def start(self, command, size=None, **env):
        env = {"PATH": os.environ["PATH"], "TERM": "xterm-256color"} | env
        if size is None:
            pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
            process = subprocess.Popen(command, **pipes, stderr=subprocess.STDOUT, env=env)
            self.started.append(Ssh(process))
        else:
            import termios

            ours, theirs = os.openpty()
            termios.tcsetwinsize(theirs, size[::-1])
            process = subprocess.Popen(command, stdin=theirs, stdout=theirs, stderr=theirs, env=env)
            os.close(theirs)
            self.started.append(Ssh(process, ours, size))
        return self.started[-1]

    def ssh(self, port, user, *flags, key="", run=(), size=None, **env):
        """With a `size`, on a terminal. By default each user has a key of their own."""
        options = client_options(self.folder, port, user if key == "" else key)
        return self.start(["ssh", *flags, *options, f"{user}@127.0.0.1", *run], size, **env)

    def close(self):
        for client in self.started:
            client.close()
