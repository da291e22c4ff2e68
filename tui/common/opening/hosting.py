"""Opening a table from any front end: `net.hosting`, and its servers for visitors."""

import os
import socket
from collections.abc import Awaitable, Callable
from contextlib import AsyncExitStack, ExitStack, suppress
from functools import partial
from typing import Literal, Protocol, TypeVar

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


class VisitorServer(Protocol):
    def open_port(self, options: ListenOptions) -> socket.socket: ...

    async def serve_table(self, host: Host, sock: socket.socket) -> None: ...


Way = Literal["web", "ssh"]
WAYS: tuple[Way, ...] = ("web", "ssh")
"""The ways in for visitors, as `ListenOptions` names them."""
Servers = Callable[[Way], VisitorServer]
"""The command hands this down, so that no front end imports another."""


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
    servers: Servers | None = None,
) -> Session:
    if listening is None:
        return await hosting.host_table(name, options, bots, None)
    return await _open(
        partial(hosting.host_table, name, options, bots, role=own_role()), listening, servers
    )


async def resume_table(state: TableState, servers: Servers | None = None) -> Session:
    if state.listening is None:
        return await hosting.resume_table(state)
    _check_address(state.listening)
    return await _open(
        lambda at: hosting.resume_table(replace(state, listening=at), own_role()),
        state.listening,
        servers,
    )


async def host_headless(
    name: str, options: TableOptions, bots: int, listening: ListenOptions, servers: Servers
) -> Host:
    return await _open(
        lambda at: hosting.host_headless(name, options, bots, at), listening, servers
    )


async def resume_headless(state: TableState, servers: Servers) -> Host:
    assert state.listening
    _check_address(state.listening)
    return await _open(
        lambda at: hosting.resume_headless(replace(state, listening=at)), state.listening, servers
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
    servers: Servers | None,
) -> Opened:
    """Visitors' ports are opened first, so that they are stored with the table or nothing is."""
    async with AsyncExitStack() as undo:
        ports: list[tuple[VisitorServer, socket.socket]] = []
        for way in (way for way in WAYS if getattr(listening, way)):
            assert servers
            sock = undo.enter_context(servers(way).open_port(listening))
            listening = _with_port(listening, way, sock)
            ports.append((servers(way), sock))
        opened = await open_at(listening)
        if isinstance(opened, Host):
            undo.push_async_callback(opened.close, keep=True)
        else:
            undo.push_async_callback(opened.close)
        for server, sock in ports:
            if host := opened if isinstance(opened, Host) else opened.host:
                await server.serve_table(host, sock)
            else:
                sock.close()  # The table has another host by now.
        undo.pop_all()
    return opened


async def open_way(host: Host, way: Way, servers: Servers) -> None:
    """Let visitors come to a table that is already up. Raises `OchoError`."""
    assert host.listening
    if getattr(host.listening, way):
        return
    with ExitStack() as undo:
        sock = undo.enter_context(servers(way).open_port(host.listening))
        await host.listen(_with_port(host.listening, way, sock))
        await servers(way).serve_table(host, sock)
        undo.pop_all()


def _with_port(listening: ListenOptions, way: Way, sock: socket.socket) -> ListenOptions:
    return replace(listening, **{way: True, f"{way}_port": sock.getsockname()[1]})
