"""One open page: its socket, and the limits on what goes through it."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress

import msgspec
from aiohttp import WSMsgType, web

from engine.messages import Phrase
from net.limits import KIB
from tui.common.text.language import render_isolated
from tui.web import intents, models

MOST_BYTES = 4 * KIB
"""In one message from a page."""
BYTES_A_SECOND = 4 * KIB

_LEAST_BYTES = 100
"""A shorter message counts as this long, because each one costs a redraw."""
_HEARTBEAT = 10.0
_CLOSING_TIME = 2.0

_decode = msgspec.json.Decoder(intents.Ask).decode


class Tab:
    def __init__(self, request: web.Request) -> None:
        self.connection = request.protocol
        self.socket = web.WebSocketResponse(
            heartbeat=_HEARTBEAT, max_msg_size=MOST_BYTES, compress=False
        )
        self._unsent: dict[object, models.Message] = {}
        """Only the latest of each kind, so a page that reads slowly costs no memory."""
        self._shown: dict[object, models.Message] = {}
        self._has_unsent = asyncio.Event()
        self._dismissed: asyncio.Future[None] = asyncio.get_running_loop().create_future()

    def show(self, part: models.Message) -> None:
        """Send a part of the screen, unless the page has it."""
        if self._shown.get(_kind(part)) != part:
            self._shown[_kind(part)] = part
            self.tell(part)

    def tell(self, message: models.Message) -> None:
        if not self._dismissed.done():
            self._unsent.pop(_kind(message), None)
            self._unsent[_kind(message)] = message
            self._has_unsent.set()

    def dismiss(self, farewell: models.Farewell | None = None) -> None:
        """Close the page's socket. Without a farewell, the page tries to reconnect."""
        if farewell:
            self.tell(farewell)
        if not self._dismissed.done():
            self._dismissed.set_result(None)

    async def serve(self, handle: Callable[[intents.Ask], Awaitable[None]]) -> None:
        """Returns when the page closes, breaks a limit, or is dismissed."""
        tasks = [asyncio.create_task(each) for each in (self._listen(handle), self._keep_sending())]
        try:
            await asyncio.wait([*tasks, self._dismissed], return_when=asyncio.FIRST_COMPLETED)
        finally:
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)

    async def close(self) -> None:
        with suppress(ConnectionError, TimeoutError):
            async with asyncio.timeout(_CLOSING_TIME):  # A locked phone reads nothing.
                await self._flush()
                await self.socket.close()

    async def _listen(self, handle: Callable[[intents.Ask], Awaitable[None]]) -> None:
        async for message in self.socket:
            if message.type is not WSMsgType.TEXT:
                return
            try:
                ask = _decode(message.data)
            except (msgspec.DecodeError, RecursionError):
                return
            if isinstance(ask, intents.PagePing):
                self.tell(models.Pong())
            else:
                await handle(ask)
            # The table shares this process, so a flood must wait in the socket.
            await asyncio.sleep(max(len(message.data), _LEAST_BYTES) / BYTES_A_SECOND)

    async def _keep_sending(self) -> None:
        while await self._has_unsent.wait():
            self._has_unsent.clear()
            await self._flush()

    async def _flush(self) -> None:
        while self._unsent:
            message = self._unsent.pop(next(iter(self._unsent)))
            await self.socket.send_frame(encode(message), WSMsgType.TEXT)


def encode(message: models.Message) -> bytes:
    """JSON, with its text in the language of the current visitor."""
    return msgspec.json.encode(message, enc_hook=_words)


def _words(text: object) -> str:
    if not isinstance(text, Phrase):
        raise NotImplementedError(f"A page cannot be sent a {type(text).__name__}.")
    return render_isolated(text)


def _kind(message: models.Message) -> object:
    return models.Screen if isinstance(message, models.Screen) else type(message)
