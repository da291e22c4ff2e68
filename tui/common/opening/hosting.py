"""Opening a table from any front end: `net.hosting`, and its servers for visitors."""

import asyncio
import os
import socket
from collections.abc import Awaitable, Callable
from contextlib import AbstractAsyncContextManager, AsyncExitStack, ExitStack, suppress
from functools import partial
from typing import Literal, Protocol, TypeVar, runtime_checkable

from msgspec.structs import replace

from engine.messages import Text, msg
from net import (
    Code,
    Ended,
    Host,
    ListenOptions,
    OchoError,
    Role,
    Session,
    TableOptions,
    TableState,
    because,
    hosting,
)
from tui.common.config.settings import load_settings

Opened = TypeVar("Opened", Session, Host)

TIME_TO_TELL_PAGES = 4.0
"""How long a program with nothing else to do stays, to tell open pages that its table has moved."""


class VisitorServer(Protocol):
    def open_port(self, options: ListenOptions) -> socket.socket: ...

    async def serve_table(self, host: Host, sock: socket.socket) -> None: ...


@runtime_checkable
class PageServer(Protocol):
    """A page finds its way back by itself, so it must be told when its table has gone elsewhere."""

    def serve_moved(
        self, listening: ListenOptions, sock: socket.socket, moved: Text
    ) -> AbstractAsyncContextManager[None]: ...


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
    from net import listen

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
        try:
            opened = await open_at(listening)
        except Ended as ended:
            if ended.code == Code.MOVED and listening.web:
                await _point_to_new_host(ports, listening, ended.message, undo)
                await asyncio.sleep(TIME_TO_TELL_PAGES)
            raise
        if isinstance(opened, Host):
            undo.push_async_callback(opened.close, keep=True)
        else:
            undo.push_async_callback(opened.close)
        if host := opened if isinstance(opened, Host) else opened.host:
            for server, sock in ports:
                await server.serve_table(host, sock)
        else:
            assert isinstance(opened, Session)
            moved = because("moved", name=opened.scene.status.host, address=opened.address)
            await _point_to_new_host(ports, listening, moved.message, opened.cleanup)
        undo.pop_all()
    return opened


async def _point_to_new_host(
    ports: list[tuple[VisitorServer, socket.socket]],
    listening: ListenOptions,
    moved: Text,
    cleanup: AsyncExitStack,
) -> None:
    for server, sock in ports:
        if isinstance(server, PageServer):
            await cleanup.enter_async_context(server.serve_moved(listening, sock, moved))
        else:
            sock.close()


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
