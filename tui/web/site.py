"""The page over HTTP: its files, its cookie, and its socket, which is handed to a `Reception`."""

import asyncio
import logging
import re
import secrets
import socket
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from functools import partial

from aiohttp import hdrs, web
from aiohttp.typedefs import Handler

from engine.messages import msg
from net import ListenOptions
from net.limits import KIB
from tui.common.text.language import render
from tui.web import farewells
from tui.web.files import File, PageFiles
from tui.web.guards import PageAddress
from tui.web.language import adopt_language
from tui.web.tab import Tab

MOST_CONNECTIONS = 96
COOKIE = "ocho"

_COOKIE_FORM = re.compile(r"[0-9a-f]{64}")
_HEADER_BYTES = 32 * KIB
"""Cookies ignore the port, so a browser also sends those of every other program at this address."""
_MOST_HEADERS = 48
_YEAR = 365 * 86_400

# With no handler, each bad request would be printed across the host's screen.
logging.getLogger("aiohttp").addHandler(logging.NullHandler())

Reception = Callable[[Tab, str, str], Awaitable[None]]
"""Is given a page, its cookie and its visitor's address, and returns when it is done with them."""


class Site:
    def __init__(self, listening: ListenOptions, reception: Reception) -> None:
        self._address, self._reception = PageAddress(listening), reception
        self._files = PageFiles()
        self._tabs: set[Tab] = set()

        app = web.Application(middlewares=[_in_own_language, self._check_host])
        routes: dict[str, Handler] = {"/": self._page, "/seat": self._seat}
        routes |= {path: partial(_file, file) for path, file in self._files.static.items()}
        # A proxy may pass the path on whole, or take its own part off.
        if root := self._address.path:
            routes |= {root + path: handler for path, handler in routes.items()}
            routes.setdefault(root, self._page)
        for path, handler in routes.items():
            app.router.add_get(path, handler)
        app.on_response_prepare.append(_add_headers)
        self._runner = web.AppRunner(
            app,
            access_log=None,
            shutdown_timeout=2,
            max_field_size=_HEADER_BYTES,
            max_headers=_MOST_HEADERS,
        )

    @asynccontextmanager
    async def serving(self, sock: socket.socket) -> AsyncIterator[None]:
        await self._runner.setup()
        listener = await asyncio.get_running_loop().create_server(self._accept, sock=sock)
        try:
            yield
        finally:
            listener.close()
            await self._runner.cleanup()

    def _accept(self) -> asyncio.Protocol:
        """Close the oldest connections that have no visitor, or they could use up the sockets."""
        server = self._runner.server
        assert server
        playing = {tab.connection for tab in self._tabs}
        others = [each for each in server.connections if each.transport and each not in playing]
        for connection in others[: 1 - MOST_CONNECTIONS]:
            assert connection.transport
            connection.transport.abort()
        return server()

    @web.middleware
    async def _check_host(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        if not self._address.is_ours(request.headers.get(hdrs.HOST, "")):
            advice = msg("Open this table by the link that its host gives you.")
            raise web.HTTPForbidden(text=render(advice))
        return await handler(request)

    async def _page(self, request: web.Request) -> web.StreamResponse:
        address = self._address
        response = web.Response(text=self._files.document(address.path), content_type="text/html")
        response.headers["Content-Security-Policy"] = address.policy(request.host)
        response.set_cookie(
            COOKIE,
            _cookie(request) or secrets.token_hex(32),
            max_age=_YEAR,
            path=address.path or "/",
            secure=address.secure,
            httponly=True,
            samesite="Lax",  # Strict would lose the seat when a link on another site is followed.
        )
        return response

    async def _seat(self, request: web.Request) -> web.StreamResponse:
        if request.headers.get(hdrs.ORIGIN) != self._address.origin(request.host):
            raise web.HTTPForbidden(text=render(msg("Only this table's own page can sit down.")))
        address = self._address.visitor_address(
            request.remote or "",
            request.get_extra_info("sockname", [""])[0],
            request.headers.getall(hdrs.X_FORWARDED_FOR, []),
        )
        tab = Tab(request)
        await tab.socket.prepare(request)
        if cookie := _cookie(request):
            self._tabs.add(tab)
            try:
                await self._reception(tab, cookie, address)
            finally:
                self._tabs.remove(tab)
        else:
            tab.dismiss(farewells.NO_COOKIE)
        await tab.close()
        return tab.socket


@web.middleware
async def _in_own_language(request: web.Request, handler: Handler) -> web.StreamResponse:
    await adopt_language(request)
    return await handler(request)


async def _file(file: File, request: web.Request) -> web.StreamResponse:
    return web.Response(text=file.text, content_type=file.kind)


def _cookie(request: web.Request) -> str | None:
    cookie = request.cookies.get(COOKIE, "")
    return cookie if _COOKIE_FORM.fullmatch(cookie) else None


async def _add_headers(request: web.Request, response: web.StreamResponse) -> None:
    response.headers["Cache-Control"] = "private, no-cache"
    response.headers["X-Content-Type-Options"] = "nosniff"
