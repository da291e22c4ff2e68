"""The web server of one table: a visitor for each browser, and then word of where it has gone."""

import asyncio
import socket
from contextlib import AbstractAsyncContextManager, AsyncExitStack
from functools import partial

from engine.messages import Text
from net import Address, Code, Ended, Host, ListenOptions
from tui.common.opening import hosting
from tui.visitors.admission import Visitors
from tui.visitors.visitor import act_for
from tui.web import farewells
from tui.web.site import Site
from tui.web.tab import Tab
from tui.web.visitor import BrowserVisitor


class Server:
    def __init__(self, host: Host) -> None:
        self._host = host
        self._visitors = Visitors.of(host)
        self._serving = AsyncExitStack()

    async def start(self, sock: socket.socket) -> None:
        host = self._host
        assert host.listening
        await self._serving.enter_async_context(Site(host.listening, self._receive).serving(sock))
        host.cleanup.push_async_callback(self._close)
        direct = Address(host.addresses[0].host, sock.getsockname()[1])
        host.web_url = host.listening.web_url or f"http://{direct}"

    async def _receive(self, tab: Tab, cookie: str, address: str) -> None:
        if visitor := await self._visitor_of(cookie, address):
            visitor.attach(tab)
            try:
                await tab.serve(visitor.handle)
            finally:
                visitor.detach(tab)
        elif isinstance(ended := self._host.failure, Ended):
            tab.dismiss(farewells.ended(ended.code, ended.message))
        elif not self._host.stopped.is_set():
            tab.dismiss(farewells.dismissed("full"))

    async def _visitor_of(self, cookie: str, address: str) -> BrowserVisitor | None:
        """This browser's visitor, which is made if there is none and there is room."""
        act_for(home := self._visitors.homes.of(cookie))
        if isinstance(visitor := await self._visitors.staying(home), BrowserVisitor):
            return visitor
        return self._visitors.admit(home, partial(BrowserVisitor, home, self._host, address))

    async def _close(self) -> None:
        """If the table has moved, the page stays up for those who were not connected just then."""
        host = self._host
        await self._visitors.dismiss_all()
        if host.heir and host.seat_cleanup is not None:
            host.seat_cleanup.push_async_exit(self._serving)
            return
        async with self._serving:
            if host.heir:
                await asyncio.sleep(hosting.TIME_TO_TELL_PAGES)


def serve_moved(
    listening: ListenOptions, sock: socket.socket, moved: Text
) -> AbstractAsyncContextManager[None]:
    async def tell(tab: Tab, cookie: str, address: str) -> None:
        tab.dismiss(farewells.ended(Code.MOVED, moved))

    return Site(listening, tell).serving(sock)
