"""Opening a table from any front end: `net.hosting`, and the browser's door if it is asked for."""

import os
import socket
from collections.abc import Awaitable, Callable
from contextlib import AsyncExitStack, suppress
from functools import partial
from typing import Protocol, TypeVar

from msgspec.structs import replace

from net import hosting
from net.errors import OchoError
from net.guest.scene import Role
from net.host.shell import Host
from net.protocol.options import TableOptions
from net.session import Session
from net.store.tables import ListenOptions, TableState
from tui.common.config.settings import load_settings

Opened = TypeVar("Opened", Session, Host)


class WebDoor(Protocol):
    """What lets browsers in. The command hands it down, so that no front end imports another."""

    def open_port(self, door: ListenOptions) -> socket.socket: ...

    async def serve_table(self, host: Host, sock: socket.socket) -> None: ...


def usual_bind() -> str | None:
    """Where tables listen when nobody says: `OCHO_BIND`, or else every address."""
    return os.environ.get("OCHO_BIND", "").strip() or None


def own_role() -> Role:
    """Whether this player may be made a host. Settings that cannot be read may have said no."""
    with suppress(OchoError):
        if load_settings().hosting:
            return Role.PLAYER
    return Role.VOTER


async def host_table(
    name: str,
    options: TableOptions,
    bots: int,
    door: ListenOptions | None,
    web: WebDoor | None = None,
) -> Session:
    if door is None:
        return await hosting.host_table(name, options, bots, None)
    return await _open(partial(hosting.host_table, name, options, bots, role=own_role()), door, web)


async def resume_table(state: TableState, web: WebDoor | None = None) -> Session:
    if state.door is None:
        return await hosting.resume_table(state)
    _check_address(state.door)
    return await _open(
        lambda at: hosting.resume_table(replace(state, door=at), own_role()), state.door, web
    )


async def host_headless(
    name: str, options: TableOptions, bots: int, door: ListenOptions, web: WebDoor
) -> Host:
    return await _open(lambda at: hosting.host_headless(name, options, bots, at), door, web)


async def resume_headless(state: TableState, web: WebDoor) -> Host:
    assert state.door
    _check_address(state.door)
    return await _open(lambda at: hosting.resume_headless(replace(state, door=at)), state.door, web)


def _check_address(door: ListenOptions) -> None:
    """The usual advice is to leave `--bind` out, which would bring back the kept address."""
    from net.transport.listener import listen

    try:
        if door.bind:
            listen(door.bind, 0).close()
    except OchoError:
        raise OchoError(
            f"The table is to listen on {door.bind}, which is not an address of this machine now:"
            " run ocho host --resume --bind ADDRESS with one that is, or with 0.0.0.0 for all."
        ) from None


async def _open(
    open_at: Callable[[ListenOptions], Awaitable[Opened]], door: ListenOptions, web: WebDoor | None
) -> Opened:
    """The web port is taken first: a failure stores nothing, and a resumed table has its port."""
    if not door.web:
        return await open_at(door)
    assert web
    async with AsyncExitStack() as undo:
        sock = undo.enter_context(web.open_port(door))
        opened = await open_at(replace(door, web_port=sock.getsockname()[1]))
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
