"""Opening a table from any front end: `net.hosting`, and the page if it is asked for."""

import os
import socket
from collections.abc import Awaitable, Callable
from contextlib import AsyncExitStack, suppress
from functools import partial
from typing import Protocol, TypeVar

from msgspec.structs import replace

from engine.messages import msg
from net import hosting
from net.errors import OchoError
from net.guest.scene import Role
from net.host.shell import Host
from net.protocol.options import TableOptions
from net.session import Session
from net.store.tables import ListenOptions, TableState
from tui.common.config.settings import load_settings

Opened = TypeVar("Opened", Session, Host)


class WebServing(Protocol):
    """Serves the page. The command hands it down, so that no front end imports another."""

    def open_port(self, listening: ListenOptions) -> socket.socket: ...

    async def serve_table(self, host: Host, sock: socket.socket) -> None: ...


def usual_bind() -> str | None:
    """Where tables listen when nobody says: `OCHO_BIND`, or else every address."""
    return os.environ.get("OCHO_BIND", "").strip() or None


def own_role() -> Role:
    """Whether this player may be made a host. If the settings cannot be read, they may not."""
    with suppress(OchoError):
        if load_settings().hosting:
            return Role.PLAYER
    return Role.VOTER


async def host_table(
    name: str,
    options: TableOptions,
    bots: int,
    listening: ListenOptions | None,
    web: WebServing | None = None,
) -> Session:
    if listening is None:
        return await hosting.host_table(name, options, bots, None)
    return await _open(
        partial(hosting.host_table, name, options, bots, role=own_role()), listening, web
    )


async def resume_table(state: TableState, web: WebServing | None = None) -> Session:
    if state.listening is None:
        return await hosting.resume_table(state)
    _check_address(state.listening)
    return await _open(
        lambda at: hosting.resume_table(replace(state, listening=at), own_role()),
        state.listening,
        web,
    )


async def host_headless(
    name: str, options: TableOptions, bots: int, listening: ListenOptions, web: WebServing
) -> Host:
    return await _open(lambda at: hosting.host_headless(name, options, bots, at), listening, web)


async def resume_headless(state: TableState, web: WebServing) -> Host:
    assert state.listening
    _check_address(state.listening)
    return await _open(
        lambda at: hosting.resume_headless(replace(state, listening=at)), state.listening, web
    )


def _check_address(listening: ListenOptions) -> None:
    """A kept address that has gone needs its own advice: leaving `--bind` out would not help."""
    from net.transport.listener import listen

    try:
        if listening.bind:
            listen(listening.bind, 0).close()
    except OchoError:
        raise OchoError(
            msg(
                "The table is to listen on {address}, which is not an address of this machine now:"
                " run {command} with one that is, or with 0.0.0.0 for all.",
                address=listening.bind or "",
                command="ocho host --resume --bind ADDRESS",
            )
        ) from None


async def _open(
    open_at: Callable[[ListenOptions], Awaitable[Opened]],
    listening: ListenOptions,
    web: WebServing | None,
) -> Opened:
    """The page's port is opened first, so that it is stored with the table or nothing is."""
    if not listening.web:
        return await open_at(listening)
    assert web
    async with AsyncExitStack() as undo:
        sock = undo.enter_context(web.open_port(listening))
        opened = await open_at(replace(listening, web_port=sock.getsockname()[1]))
        if isinstance(opened, Host):
            undo.push_async_callback(opened.close, keep=True)
        else:
            undo.push_async_callback(opened.close)
        if host := opened if isinstance(opened, Host) else opened.host:
            await web.serve_table(host, sock)
        else:
            sock.close()  # The table has another host by now.
        undo.pop_all()
    return opened
