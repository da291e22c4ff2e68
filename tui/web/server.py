"""The web server of one table: its page, and a visitor for each browser."""

import asyncio
import logging
import re
import secrets
import socket
from functools import partial

from aiohttp import hdrs, web
from aiohttp.typedefs import Handler

from engine.messages import msg
from net.host.shell import Host
from net.lan.address import Address
from net.limits import KIB
from tui.common.text.language import render
from tui.visitors.admission import Visitors
from tui.visitors.visitor import act_for
from tui.web import farewells, guards
from tui.web.files import PageFiles
from tui.web.tab import Tab
from tui.web.visitor import BrowserVisitor

MOST_CONNECTIONS = 96
COOKIE = "ocho"

_COOKIE_FORM = re.compile(r"[0-9a-f]{64}")
_HEADER_BYTES = 32 * KIB
"""Cookies ignore the port, so a browser also sends those of every other program at this address."""
_MOST_HEADERS = 48
_YEAR = 365 * 86_400

# With no handler, each bad request would be printed across the host's screen.
logging.getLogger("aiohttp").addHandler(logging.NullHandler())


class Server:
    def __init__(self, host: Host) -> None:
        assert host.listening and host.listening.port
        self._host, self._bind = host, host.listening.bind
        self._visitors = Visitors.of(host)
        self._files = PageFiles()

        app = web.Application(middlewares=[self._check_host])
        app.router.add_get("/", self._page)
        app.router.add_get("/seat", self._seat)
        for path in self._files.static:
            app.router.add_get(path, self._file)
        app.on_response_prepare.append(_add_headers)
        app.on_shutdown.append(lambda app: self._visitors.dismiss_all())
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
        browsers = (v for v in self._visitors.present.values() if isinstance(v, BrowserVisitor))
        playing = {each.tab.connection for each in browsers if each.tab}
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
        elif visitor := await self._visitor_of(cookie, request.remote or ""):
            visitor.attach(tab)
            try:
                await tab.serve(visitor.handle)
            finally:
                visitor.detach(tab)
        elif not self._host.stopped.is_set():
            tab.dismiss(farewells.dismissed("full"))
        await tab.close()
        return tab.socket

    async def _visitor_of(self, cookie: str, address: str) -> BrowserVisitor | None:
        """This browser's visitor, which is made if there is none and there is room."""
        act_for(home := self._visitors.homes.of(cookie))
        if isinstance(visitor := await self._visitors.staying(home), BrowserVisitor):
            return visitor
        return self._visitors.admit(home, partial(BrowserVisitor, home, self._host, address))


def _cookie(request: web.Request) -> str | None:
    cookie = request.cookies.get(COOKIE, "")
    return cookie if _COOKIE_FORM.fullmatch(cookie) else None


async def _add_headers(request: web.Request, response: web.StreamResponse) -> None:
    response.headers["Cache-Control"] = "private, no-cache"
    response.headers["X-Content-Type-Options"] = "nosniff"
