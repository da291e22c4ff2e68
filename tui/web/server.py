"""The web server of one table: its page, and a visitor for each browser."""

import asyncio
import logging
import re
import secrets
import socket
from pathlib import Path

from aiohttp import hdrs, web
from aiohttp.typedefs import Handler

from engine.messages import msg
from net.host.shell import Host
from net.lan.address import Address
from net.limits import KIB
from tui.common.text.language import render
from tui.web import farewells, guards
from tui.web.files import PageFiles
from tui.web.homes import Homes
from tui.web.tab import Tab
from tui.web.visitor import ServedTable, Visitor

MOST_VISITORS = 12
MOST_CONNECTIONS = 96
COOKIE = "ocho"

_COOKIE_FORM = re.compile(r"[0-9a-f]{64}")
_HEADER_BYTES = 32 * KIB
"""Cookies ignore the port, so a browser also sends those of every other program at this address."""
_MOST_HEADERS = 48
_YEAR = 365 * 86_400
_CLOSING_TIME = 2.0

# With no handler, each bad request would be printed across the host's screen.
logging.getLogger("aiohttp").addHandler(logging.NullHandler())


class Server:
    def __init__(self, host: Host) -> None:
        assert host.listening and host.listening.port
        self._host, self._bind = host, host.listening.bind
        loopback = {None: "127.0.0.1", "0.0.0.0": "127.0.0.1", "::": "::1"}
        address = Address(loopback.get(self._bind) or str(self._bind), host.listening.port)
        self._table = ServedTable(address, host.state.id.hex(), lambda: host.status)
        self._homes = Homes(host.state.host, host.state.id.hex())
        self._visitors: dict[Path, Visitor] = {}
        self._files = PageFiles()

        app = web.Application(middlewares=[self._check_host])
        app.router.add_get("/", self._page)
        app.router.add_get("/seat", self._seat)
        for path in self._files.static:
            app.router.add_get(path, self._file)
        app.on_response_prepare.append(_add_headers)
        app.on_shutdown.append(self._dismiss_all)
        self._runner = web.AppRunner(
            app,
            access_log=None,
            shutdown_timeout=2,
            max_field_size=_HEADER_BYTES,
            max_headers=_MOST_HEADERS,
        )

    async def start(self, sock: socket.socket) -> None:
        host = self._host
        await self._runner.setup()
        host.cleanup.push_async_callback(self._runner.cleanup)
        listener = await asyncio.get_running_loop().create_server(self._accept, sock=sock)
        host.cleanup.callback(listener.close)
        host.web_url = f"http://{Address(host.addresses[0].host, sock.getsockname()[1])}"

    def _accept(self) -> asyncio.Protocol:
        """Close the oldest connections that have no visitor, or they could use up the sockets."""
        server = self._runner.server
        assert server
        playing = {each.tab.connection for each in self._visitors.values() if each.tab}
        others = [each for each in server.connections if each.transport and each not in playing]
        for connection in others[: 1 - MOST_CONNECTIONS]:
            assert connection.transport
            connection.transport.abort()
        return server()

    @web.middleware
    async def _check_host(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        if not guards.is_ours(request.headers.get(hdrs.HOST, ""), self._bind):
            advice = msg("Open this table by the link that its host gives you.")
            raise web.HTTPForbidden(text=render(advice))
        return await handler(request)

    async def _file(self, request: web.Request) -> web.Response:
        kind, text = self._files.static[request.path]
        return web.Response(text=text, content_type=kind)

    async def _page(self, request: web.Request) -> web.StreamResponse:
        response = web.Response(text=self._files.document(), content_type="text/html")
        response.headers["Content-Security-Policy"] = guards.page_policy(request.host)
        # Strict would be left out when a link on another site is followed, and the seat lost.
        cookie = _cookie(request) or secrets.token_hex(32)
        response.set_cookie(COOKIE, cookie, max_age=_YEAR, httponly=True, samesite="Lax")
        return response

    async def _seat(self, request: web.Request) -> web.StreamResponse:
        if request.headers.get(hdrs.ORIGIN) != f"http://{request.host}":
            raise web.HTTPForbidden(text=render(msg("Only this table's own page can sit down.")))
        tab = Tab(request)
        await tab.socket.prepare(request)
        if not (cookie := _cookie(request)):
            tab.dismiss(farewells.NO_COOKIE)
        elif visitor := await self._visitor_of(self._homes.of(cookie)):
            visitor.attach(tab)
            try:
                await tab.serve(visitor.handle)
            finally:
                visitor.detach(tab)
        elif not self._host.stopped.is_set():
            tab.dismiss(farewells.full(MOST_VISITORS))
        await tab.close()
        return tab.socket

    async def _visitor_of(self, home: Path) -> Visitor | None:
        """This browser's visitor, which is made if there is none and there is room."""
        while (visitor := self._visitors.get(home)) and visitor.ending:
            await asyncio.wait([visitor.task])  # Its profile is locked until it has ended.
        if visitor:
            return visitor
        if self._host.stopped.is_set() or not self._make_room_for(home):
            return None
        self._homes.prepare(home, self._visitors)
        visitor = self._visitors[home] = Visitor(home, self._table)
        visitor.task.add_done_callback(lambda task: self._visitors.pop(home))
        return visitor

    def _make_room_for(self, home: Path) -> bool:
        """At the limit, a returning player takes the place of a visitor who has not sat down."""
        active = [visitor for visitor in self._visitors.values() if not visitor.ending]
        if len(active) < MOST_VISITORS:
            return True
        unseated = next((visitor for visitor in active if visitor.seat is None), None)
        if not (unseated and self._homes.has_sat(home)):
            return False
        unseated.end(farewells.full(MOST_VISITORS))
        return True

    async def _dismiss_all(self, app: web.Application) -> None:
        """Seated visitors get a moment to hear from the table why it has closed."""
        if seated := [visitor.task for visitor in self._visitors.values() if visitor.seat]:
            await asyncio.wait(seated, timeout=_CLOSING_TIME)
        for visitor in self._visitors.values():
            visitor.end(None if visitor.seat else farewells.SHUT)
        if tasks := [visitor.task for visitor in self._visitors.values()]:
            await asyncio.wait(tasks)


def _cookie(request: web.Request) -> str | None:
    cookie = request.cookies.get(COOKIE, "")
    return cookie if _COOKIE_FORM.fullmatch(cookie) else None


async def _add_headers(request: web.Request, response: web.StreamResponse) -> None:
    response.headers["Cache-Control"] = "private, no-cache"
    response.headers["X-Content-Type-Options"] = "nosniff"
