"""Joining someone else's table, or going back to one, wherever it has got to."""

import asyncio
from contextlib import ExitStack, closing, suppress
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from engine.messages import msg
from net import limits
from net.account import Account
from net.errors import OchoError
from net.guest.dial import Contact, dial, dial_again
from net.guest.guest import Guest
from net.guest.scene import Role
from net.lan import discovery
from net.lan.address import Address, parse_address
from net.protocol.handshake import Caller
from net.session import Session
from net.store.bookmarks import Bookmark, bookmarks, drop_bookmark
from net.store.database import Database, StorageError
from net.store.profiles import Profiles
from net.succession.network_route import NetworkRoute
from net.text import check_code
from net.transport.link import LinkLost

_RETRY_PAUSE = 0.5
_SEARCH_TIME = 5.0


class JoinRequest(Struct, frozen=True):
    """Who wants what kind of place."""

    name: str
    role: Role
    code: str | None = None
    watch: bool = False
    visitor: Path | None = None
    identity: bytes | None = None
    """Of the profile to use, if it is free."""
    named: bool = True
    """The player asked for this name. If not, any profile with a seat at the table comes first."""


async def join_table(
    name: str,
    address: Address,
    code: str | None = None,
    watch: bool = False,
    *,
    visitor: Path | None = None,
    role: Role = Role.PLAYER,
    wait: bool = False,
    named: bool = True,
) -> Session:
    """Sit down at a table, or watch it. With `wait`, even at one that is not up yet.

    `visitor` is the folder of a browser's or an SSH client's seat. Raises `OchoError`; a `Refused`
    with `Code.CODE` means: ask the player for the table's code.
    """
    role = Role.FOLLOWER if visitor else role
    request = JoinRequest(name, role, code and check_code(code), watch, visitor, named=named)
    try:
        contact = await dial(address)
    except LinkLost as no_answer:
        # A match that was under way there may have moved, or found another host.
        there = (b for b in tables_to_return_to() if str(address) in (b.address, b.first_address))
        if not visitor and (old := next(there, None)):
            return await _search(old, request, wait, wait or role is Role.CARRY_ON, no_answer)
        if not wait:
            raise
        contact = await _dial_until_up(address, no_answer)
    return await _enter(contact, request)


async def return_to_table(
    bookmark: Bookmark, *, role: Role = Role.PLAYER, wait: bool = False
) -> Session:
    """Go back to a table from `tables_to_return_to`, whoever hosts it now, and wherever."""
    request = JoinRequest(bookmark.name, role, identity=bookmark.identity, named=False)
    contact = await dial_again(parse_address(bookmark.address), bookmark.fingerprint)
    if contact and contact.greeting.table == bookmark.table:
        return await _enter(contact, request)
    if contact:
        contact.link.close()
    no_answer = LinkLost(
        msg("{host}'s table does not answer: ask them to resume it.", host=bookmark.host)
    )
    return await _search(bookmark, request, wait or bool(contact), not contact, no_answer)


def tables_to_return_to() -> list[Bookmark]:
    """Others' tables with a match left unfinished: this terminal's first, then the latest."""
    with suppress(StorageError), closing(Database.open()) as db:
        unfinished = [each for each in bookmarks(db) if each.unfinished and each.address]
        return sorted(unfinished, key=lambda each: not Profiles().used_here(each.name))
    return []


def forget_table(bookmark: Bookmark) -> None:
    with suppress(StorageError), closing(Database.open()) as db:
        drop_bookmark(db, bookmark)


async def _dial_until_up(address: Address, no_answer: LinkLost) -> Contact:
    with suppress(TimeoutError):
        async with asyncio.timeout(limits.RETRY_FOR):
            while True:
                await asyncio.sleep(_RETRY_PAUSE)
                with suppress(LinkLost):
                    return await dial(address)
    raise no_answer


async def _enter(contact: Contact, request: JoinRequest) -> Session:
    address = str(contact.address)
    with ExitStack() as stack:
        stack.callback(contact.link.close)
        account = stack.enter_context(closing(Account(request.visitor)))
        if not (request.visitor or request.code):
            account.check_address(address, contact.fingerprint)
        fresh = Bookmark(b"", "", contact.greeting.table, contact.fingerprint, address)
        route = _route(account, request, fresh)
        stack.callback(route.close)
        progress = route.guest.progress
        pinned = (
            progress.bookmark.unfinished and progress.bookmark.fingerprint == contact.fingerprint
        )
        if progress.bookmark.fingerprint == contact.fingerprint:
            progress.change(address=address)
        progress.change(first_address=progress.bookmark.first_address or address)
        if not await route.introduce(contact, pinned):
            contact.link.close()
            route.restoring = True
            route.give_up_after(
                _SEARCH_TIME, LinkLost(msg("That table has no host just now: try again."))
            )
        stack.pop_all()
    return await Session(route).seated()


async def _search(
    old: Bookmark, request: JoinRequest, wait: bool, restore: bool, no_answer: OchoError
) -> Session:
    """With `restore`, a guest that was closed while its host was lost goes on waiting for one."""
    restore = restore and bool(old.held)
    if not (wait or restore or old.standbys or discovery.enabled()):
        raise no_answer
    with ExitStack() as stack:
        account = stack.enter_context(closing(Account()))
        route = _route(account, request, replace(old, place=None, held=b"", given_up=()))
        stack.pop_all()
    route.restoring = restore
    route.give_up_after(limits.RETRY_FOR if wait else _SEARCH_TIME, no_answer)
    return await Session(route).seated()


def _route(account: Account, request: JoinRequest, fresh: Bookmark) -> NetworkRoute:
    """With the profile that has a seat at this table, if there is one, and what it remembers."""
    here = {b.identity: b for b in account.bookmarks if b.table == fresh.table and b.unfinished}
    players = {
        identity for identity, each in here.items() if each.place and not each.place.watching
    }
    seated = {request.identity} if request.identity else players
    prefer = seated.__contains__ if seated else None
    profile = account.claim(request.name, prefer, any_name=not request.named)
    identity = profile.identity
    # Under another key than the bookmark's, a host must show a log that names it.
    bookmark = here.get(identity.public) or account.bookmark_like(
        replace(fresh, identity=identity.public)
    )
    guest = Guest(identity, replace(bookmark, name=profile.name), account.db, request.role)
    if not request.visitor:  # Only a reloaded page should show a finished match's scores again.
        guest.progress.put_scores_away()
    caller = Caller(identity, profile.name, request.code, request.watch, bool(request.visitor))
    return NetworkRoute(guest, caller, account, None)
