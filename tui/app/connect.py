"""The ways to a table, with their dialogs.

Each runs in a worker, and gives a session, or None if it was called off. They raise `OchoError`.
"""

from collections.abc import Awaitable, Callable, Sequence
from functools import partial

from engine.messages import Text, joined, msg
from net import (
    USUAL_BOTS,
    Address,
    LinkLost,
    ListenOptions,
    OchoError,
    Session,
    TableOptions,
    check_code,
)
from tui.app.services import Services
from tui.app.widgets.dialogs import Confirm, Prompt, Waiting
from tui.common.config.presets import last_rules
from tui.common.opening import joining
from tui.common.opening.hosting import host_table
from tui.common.opening.resumable import Unfinished


async def host(
    app: Services, options: TableOptions, bots: int, listening: ListenOptions | None
) -> Session | None:
    opening = partial(host_table, app.player, options, bots, listening, app.servers)
    return await _wait(app, msg("Setting the table..."), opening)


async def against_bots(app: Services, game: str) -> Session | None:
    return await host(app, TableOptions(last_rules(game)), USUAL_BOTS, None)


async def go_back(app: Services, match: Unfinished) -> Session | None:
    return await _dial(app, match.trying, match.waiting, partial(match.enter, app.servers))


async def quick_play(app: Services, game: str) -> Session | None:
    looking = partial(joining.sit_or_host, app.player, game)
    return await _wait(app, msg("Looking for an open table..."), looking)


async def join(
    app: Services, addresses: Sequence[Address], code: str | None, watch: bool, ask: Text = ""
) -> Session | None:
    """`ask` is why `code` was refused. With it, another is asked for before the first try."""

    async def sit(code: str | None) -> Session | None:
        dial = partial(joining.join_any, app.player, addresses, code, watch, named=app.named)
        address = str(addresses[0])
        waiting = msg("Joining {address} as soon as it answers...", address=address)
        return await _dial(app, msg("Joining {address}...", address=address), waiting, dial)

    return await joining.with_code(sit, partial(ask_code, app), code, ask)


async def ask_code(app: Services, problem: Text) -> str | None:
    prompt = Prompt(joining.CODE_TITLE, joining.CODE_QUESTION, check_code, problem=problem)
    return await app.push_screen_wait(prompt)


async def _dial(
    app: Services, trying: Text, waiting: Text, dial: Callable[[bool], Awaitable[Session]]
) -> Session | None:
    """If nothing answers, the player may wait for the table to come up."""
    try:
        return await _wait(app, trying, partial(dial, False))
    except LinkLost as silence:
        advice = msg("If the table is not up yet, Ocho can keep trying for ten minutes.")
        text = joined(silence.message, advice, separator="\n\n")
        question = Confirm(msg("No answer"), text, wait=msg("Wait for it"), back=msg("Back"))
        if await app.push_screen_wait(question) != "wait":
            return None
    return await _wait(app, waiting, partial(dial, True))


async def _wait(
    app: Services, trying: Text, work: Callable[[], Awaitable[Session]]
) -> Session | None:
    dialog = Waiting(trying, work)
    if isinstance(dialog.app.screen, Waiting):
        return None  # A double click.
    outcome = await app.push_screen_wait(dialog)
    if isinstance(outcome, OchoError):
        raise outcome
    return outcome
