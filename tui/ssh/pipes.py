"""A client with no terminal, as the streams of a line mode."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import AbstractContextManager, nullcontext

from tui.lines.stdin import lines_in
from tui.ssh.client import SshClient

LINES_A_SECOND = 10

_READ_SIZE = 1024


class ClientOutput:
    """It never has to be waited for: a client that leaves too much unread is dropped."""

    def __init__(self, client: SshClient) -> None:
        self._client = client
        self.error: OSError | None = None
        self.broken = asyncio.Event()

    def say(self, text: str) -> None:
        self._client.say(text)

    async def drain(self) -> None: ...

    async def finish(self, stop: asyncio.Event) -> None: ...


class ClientStreams:
    input_is_null = False

    def __init__(self, client: SshClient) -> None:
        self.output = ClientOutput(client)
        self._client = client
        self._lines = self._paced()

    def lines(self) -> AsyncIterator[str | None]:
        """The question for the code and the seat share these, so that none is lost between."""
        return self._lines

    def on_termination(self, stop: Callable[[], None]) -> AbstractContextManager[None]:
        """The process's signals are the host's."""
        return nullcontext()

    async def _paced(self) -> AsyncIterator[str | None]:
        async for line in lines_in(self._chunks()):
            yield line
            await asyncio.sleep(1 / LINES_A_SECOND)

    async def _chunks(self) -> AsyncIterator[bytes]:
        while chunk := await self._client.read(_READ_SIZE):
            yield chunk
