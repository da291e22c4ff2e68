"""The one session of an SSH connection: a visitor's terminal, or their pipes.

asyncssh refuses a command and a subsystem, such as SFTP, unless a session asks for them.
"""

import asyncio
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import cast

from asyncssh import SSHServerChannel, SSHServerSession

from net.limits import KIB
from tui.ssh.throttle import MOST_UNREAD

LOCALE = ("LC_ALL", "LC_CTYPE", "LANG")
ENVIRONMENT = (*LOCALE, "LANGUAGE", "LC_MESSAGES", "COLORTERM", "NO_COLOR")
"""The variables that a client may send. They go to its own app, never to the process."""
WINDOW = 8 * KIB
"""Bytes that a client may send ahead of what has been read."""


class SshClient(SSHServerSession[bytes]):
    def __init__(self, on_start: Callable[["SshClient"], None]) -> None:
        self.environ: Mapping[str, str] = {}
        self.size = (0, 0)
        self.resized = asyncio.Event()
        self.gone = asyncio.get_running_loop().create_future()
        self._on_start = on_start
        self._input = asyncio.StreamReader(WINDOW)
        self._channel: SSHServerChannel[bytes]

    @property
    def has_terminal(self) -> bool:
        return "TERM" in self.environ

    @property
    def locale(self) -> str:
        """Empty if the client sends none, as those of Windows do not."""
        return next(filter(None, map(self.environ.get, LOCALE)), "")

    @property
    def encoding(self) -> str:
        return "utf-8" if "utf" in (self.locale.lower() or "utf") else "ascii"

    async def read(self, most: int) -> bytes:
        return await self._input.read(most)

    def write(self, text: str) -> None:
        with suppress(BrokenPipeError):
            self._channel.write(text.encode(self.encoding, "replace"))
        if self._channel.get_write_buffer_size() > MOST_UNREAD:
            self.hang_up()

    def say(self, line: str) -> None:
        self.write(f"{line}\n".replace("\n", "\r\n" if self.has_terminal else "\n"))

    def exit(self, status: int) -> None:
        self._channel.exit(status)

    def hang_up(self) -> None:
        if not self.gone.done():
            self._channel.get_connection().abort()

    # What asyncssh calls

    def connection_made(self, chan: SSHServerChannel[bytes]) -> None:
        self._channel = chan
        self._input.set_transport(cast(asyncio.Transport, chan))  # It only pauses and resumes it.

    def pty_requested(
        self, term_type: str, term_size: tuple[int, int, int, int], term_modes: Mapping[int, int]
    ) -> bool:
        """A client that is refused goes on line by line, which suits a dumb terminal."""
        self.size = term_size[:2]
        return term_type != "dumb"

    def terminal_size_changed(self, width: int, height: int, pixwidth: int, pixheight: int) -> None:
        self.size = width, height
        self.resized.set()

    def shell_requested(self) -> bool:
        """This is how a client asks for whatever the server runs, which here is the table."""
        return True

    def session_started(self) -> None:
        sent, term = self._channel.get_environment_bytes(), self._channel.get_terminal_type()
        environ = {name.decode(): value.decode("ascii", "replace") for name, value in sent.items()}
        self.environ = environ if term is None else environ | {"TERM": term}
        self._on_start(self)

    def data_received(self, data: bytes, datatype: int | None) -> None:
        self._input.feed_data(data)

    def eof_received(self) -> bool:
        self._input.feed_eof()
        return True  # There is still output to come.

    def connection_lost(self, exc: Exception | None) -> None:
        self.gone.set_result(None)
