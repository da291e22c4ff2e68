"""Sitting down at someone's table: trying its addresses, and asking for its code."""

from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from functools import partial

from engine.match import Rules
from engine.messages import Text, msg
from net import (
    Address,
    Code,
    LinkLost,
    ListenOptions,
    OchoError,
    Refused,
    Session,
    TableOptions,
    join_table,
)
from net.lan import discovery
from tui.common.opening.hosting import host_table, own_role, usual_bind

CODE_TITLE = msg("Table code")
CODE_QUESTION = msg("This table is private. Type its six-digit code.")

_LOOK_FOR = 1.5
_MOST_ADDRESSES = 3


def wants_code(refused: Refused) -> bool:
    return refused.code in (Code.CODE, Code.WAIT)


async def with_code(
    sit: Callable[[str | None], Awaitable[Session | None]],
    ask: Callable[[Text], Awaitable[str | None]],
    code: str | None = None,
    refusal: Text = "",
) -> Session | None:
    """Try to `sit`, and `ask` for the code until the table takes it. None calls it off.

    `ask` is told what was wrong with the last code. With a `refusal`, it is asked first.
    """
    while True:
        # The refusal of a missing code speaks of a flag, so it is shown only if one was tried.
        if refusal and not (code := await ask(refusal if code else "")):
            return None
        try:
            return await sit(code)
        except Refused as refused:
            if not wants_code(refused):
                raise
            refusal = refused.message


async def join_any(
    name: str,
    addresses: Sequence[Address],
    code: str | None,
    watch: bool,
    wait: bool = False,
    named: bool = True,
) -> Session:
    """With `wait`, the last address is tried until its table is up."""
    join_at = partial(join_table, name, code=code, watch=watch, role=own_role(), named=named)
    for address in addresses[:-1]:
        with suppress(LinkLost):
            return await join_at(address)
    return await join_at(addresses[-1], wait=wait)


def addresses_of(notice: discovery.TableNotice) -> list[Address]:
    return [Address(each, notice.port) for each in notice.addresses[:_MOST_ADDRESSES]]


async def sit_or_host(name: str, game: str) -> Session:
    """Sit at an open table of this game on the network, or else open one."""

    def is_open(notice: discovery.TableNotice) -> bool:
        waiting = notice.seated < notice.seats and not notice.under_way
        return notice.game == game and waiting and not notice.private

    for notice in await discovery.look_for(is_open, _LOOK_FOR):
        with suppress(OchoError):  # It has filled up, or was never there.
            return await join_any(name, addresses_of(notice), None, watch=False)
    return await host_table(name, TableOptions(Rules(game)), 0, ListenOptions(usual_bind()))
