"""Opening a table, new or kept, with or without a seat for the host."""

import secrets
from collections.abc import Callable, Sequence
from contextlib import ExitStack, closing
from typing import TYPE_CHECKING

from msgspec.structs import replace

from engine.messages import Text, msg, nmsg, sentences
from net import limits
from net.account import Account
from net.crypto.keys import Identity
from net.errors import Code, Ended, OchoError, Refused
from net.guest.guest import Guest
from net.guest.scene import Role
from net.host.lobby import Lobby
from net.host.shell import Host
from net.host.table import moved_to
from net.log.entries import SEALED_PARTNERS
from net.log.faults import Fault
from net.protocol.handshake import Caller
from net.protocol.options import TableOptions
from net.session import Session
from net.store.bookmarks import Bookmark
from net.store.database import Database
from net.store.profiles import Profiles
from net.store.tables import ListenOptions, TableState, drop_table, stored_log, stored_tables
from net.succession.route import Route

if TYPE_CHECKING:
    from net.succession.successor import Successor


async def host_table(
    name: str,
    options: TableOptions,
    bots: int,
    listening: ListenOptions | None,
    role: Role = Role.PLAYER,
) -> Session:
    """Host a table and sit at it. Without `listening` there is no network: only bots can join."""
    return await _sit(*await _open(name, options, bots, listening, headless=False), role)


async def host_headless(
    name: str, options: TableOptions, bots: int, listening: ListenOptions
) -> Host:
    host, account = await _open(name, options, bots, listening, headless=True)
    host.cleanup.callback(account.close)
    return host


async def resume_table(state: TableState, role: Role = Role.PLAYER) -> Session:
    """Carry on with a table from `kept_tables`, and sit at it: as a guest, if it has moved on."""
    with ExitStack() as stack:
        account = stack.enter_context(closing(Account()))
        identity = account.claim_host(state).identity
        successor = await _successor(account, identity, state)
        if successor:
            _forget(account, state)
        host = None if successor else await _reopen(account, identity, state, headless=False)
        stack.pop_all()
    if host:
        return await _sit(host, account, role)
    from net.succession.network_route import NetworkRoute

    assert successor and state.listening
    guest = _own_guest(account, identity, state, role)
    guest.progress.redirect(successor.place)
    caller = Caller(identity, state.host, state.listening.code)
    route = NetworkRoute(guest, caller, account, None)
    route.give_up_after(limits.HANDSHAKE_TIME, _moved(successor))
    return await Session(route).seated()


async def resume_headless(state: TableState) -> Host:
    """Raises `Ended` if its match is going on at another host."""
    with ExitStack() as stack:
        account = stack.enter_context(closing(Account()))
        identity = account.claim_host(state).identity
        successor = await _successor(account, identity, state)
        if successor and not successor.finished:
            _forget(account, state)
            raise _moved(successor)
        host = await _reopen(account, identity, state, headless=True)
        host.cleanup.enter_context(stack.pop_all())
    if successor:
        await host.take_ending(successor.finished)
    return host


def kept_tables(warn: Callable[[Text], None] = lambda line: None) -> list[TableState]:
    """The tables stored here that no process is running, the latest first."""
    with closing(Database.open()) as db:
        return [state for state in stored_tables(db, warn) if not Profiles().in_use(state.host)]


def check_table(options: TableOptions, bots: int, listening: ListenOptions | None) -> None:
    """Raise `Refused` if no table can be opened like this."""
    Lobby(options, 0, bool(listening and listening.takes_visitors))
    if bots >= options.seats:
        reason = nmsg(
            "{count} bot leaves none of the {seats} seats for a person: ask for fewer.",
            "{count} bots leave none of the {seats} seats for a person: ask for fewer.",
            bots,
            seats=options.seats,
        )
        raise Refused(Code.OPTIONS, reason)
    if options.players and options.sealed and options.rules.partnered and bots % 2:
        raise Refused(Code.OPTIONS, SEALED_PARTNERS)


async def _open(
    name: str, options: TableOptions, bots: int, listening: ListenOptions | None, headless: bool
) -> tuple[Host, Account]:
    check_table(options, bots, listening)
    table, salt = secrets.token_bytes(16), secrets.token_bytes(32)
    with ExitStack() as stack:
        account = stack.enter_context(closing(Account()))
        profile = account.claim(name, seated=not headless)
        state = TableState(table, profile.name, salt, options, listening, headless, bots)
        host = await _start(account, profile.identity, state, ())
        stack.pop_all()
    return host, account


async def _reopen(account: Account, identity: Identity, state: TableState, headless: bool) -> Host:
    log = stored_log(account.db, state.key)
    try:
        return await _start(account, identity, replace(state, headless=headless), log)
    except Fault as fault:
        damaged = msg("The kept match is damaged, and was left untouched.")
        raise OchoError(sentences(damaged, fault.message)) from None


async def _successor(account: Account, identity: Identity, state: TableState) -> "Successor | None":
    if not (state.standbys and state.listening and (log := stored_log(account.db, state.key))):
        return None
    from net.succession.successor import SuccessorSearch

    return await SuccessorSearch(identity, state).find(log, state.standbys)


def _forget(account: Account, state: TableState) -> None:
    with account.storage_guard():
        drop_table(account.db, state.key)


def _moved(successor: "Successor") -> Ended:
    return Ended(Code.MOVED, moved_to(successor.name, successor.place).message)


async def _start(
    account: Account, identity: Identity, state: TableState, log: Sequence[bytes]
) -> Host:
    with account.storage_guard():
        # A lobby that was left behind is not worth keeping once its host opens another.
        for old in stored_tables(account.db):
            if old.host == state.host and old.id != state.id and not old.unfinished:
                drop_table(account.db, old.key)
    state = replace(state, identity=identity.public)
    if state.listening is None:
        host = Host(identity, state, account.db, account.warnings)
        await host.start(None, log)
        return host
    # Imported here, so that a table with no network does not load TLS.
    from net.succession.successor import watch_for_successor
    from net.transport.listener import listen

    with ExitStack() as stack:
        sock = stack.enter_context(listen(state.listening.bind, state.listening.port))
        state = replace(state, listening=replace(state.listening, port=sock.getsockname()[1]))
        host = Host(identity, state, account.db, account.warnings)
        await host.start(sock, log)
        stack.pop_all()
    host.run_until_stopped(watch_for_successor(host))
    return host


def _own_guest(account: Account, identity: Identity, state: TableState, role: Role) -> Guest:
    fresh = Bookmark(identity.public, state.host, state.id, identity.public, address="")
    return Guest(identity, account.bookmark_like(fresh), account.db, role)


async def _sit(host: Host, account: Account, role: Role) -> Session:
    guest = _own_guest(account, host.identity, host.state, role)
    caller = Caller(host.identity, host.state.host)
    if host.listening is None:
        return await Session(Route(guest, caller, account, host)).seated()
    from net.succession.network_route import NetworkRoute

    session = Session(NetworkRoute(guest, caller, account, host))
    host.seat_cleanup = session.cleanup
    return await session.seated()
