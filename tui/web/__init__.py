"""Seats in a browser, for `ocho host --web`.

    page/ ◄─ models ── tab ── visitor ── a Session ◄─ the usual protocol ─► the table
          ── intents ►        screens/ turn its scenes into models
    the visitor's device      the host's process

The page draws and the Python decides. This module can be imported without the extra `web`.
"""

import socket
from contextlib import AbstractAsyncContextManager
from importlib.util import find_spec

from engine.messages import Text, msg
from net import Host, ListenOptions, OchoError
from net.limits import WEB_PORT

_EXTRA = ("aiohttp", "markdown_it", "segno")


def open_port(options: ListenOptions) -> socket.socket:
    """The socket for `serve_table`. Raises `OchoError`, also if the extra is missing."""
    if not all(map(find_spec, _EXTRA)):
        raise OchoError(
            msg(
                'Browser seats need the extra "web": in your checkout of Ocho, run {command}',
                command='pip install ".[web]"',
            )
        )
    from net import listen

    return listen(options.bind, options.web_port, WEB_PORT, "--web-port")


async def serve_table(host: Host, sock: socket.socket) -> None:
    """Let browsers in until the table closes, and set its `web_url`."""
    from tui.web.server import Server

    await Server(host).start(sock)


def serve_moved(
    listening: ListenOptions, sock: socket.socket, moved: Text
) -> AbstractAsyncContextManager[None]:
    """Serve a page that only says where the table has gone."""
    from tui.web import server

    return server.serve_moved(listening, sock, moved)
