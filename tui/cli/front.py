"""Choosing a front end, and the name to sit down with."""

import os
from collections.abc import Coroutine
from typing import TYPE_CHECKING

import click

from engine.messages import Text
from net import OchoError, check_name, clean
from tui.common.process.startup import finish_starting
from tui.common.process.terminal import is_terminal
from tui.common.text.language import render

if TYPE_CHECKING:
    from net import Session
    from tui.app.start import Opening
    from tui.common.opening.hosting import VisitorServer, Way


class WrongUsage(click.UsageError):
    """Flags or arguments that cannot be used. The command ends with status 2."""

    def __init__(self, cause: Text) -> None:
        super().__init__(str(cause), click.get_current_context(silent=True))
        self.cause = cause


def has_screen() -> bool:
    return is_terminal(0) and is_terminal(1) and os.environ.get("TERM") != "dumb"


def say(*lines: Text) -> None:
    for line in lines:
        click.echo(render(line))


def warn(text: Text) -> None:
    click.echo(f"ocho: {clean(render(text))}", err=True)


def own_name(given: str | None) -> str:
    """The name on the command line, or else the one in the settings, or else the one used last."""
    if given is not None:
        return check_name(given)
    from net import usual_name
    from tui.common.config.settings import load_settings

    try:
        return load_settings().name or usual_name(warn)
    except OchoError as error:
        if not has_screen():  # The app has its own way to say so.
            warn(error.message)
        return usual_name(warn)


def run(main: Coroutine[None, None, None]) -> None:
    import asyncio

    asyncio.run(main)


def servers(way: "Way") -> "VisitorServer":
    from tui import ssh, web

    return web if way == "web" else ssh


async def open_app(opening: "Opening", name: str) -> None:
    from tui.app.app import run_app

    finish_starting()
    await run_app(opening, name, servers)


async def take_seat(session: "Session", name: str, plain: bool) -> None:
    """Play at a table: on the screen if there is one and it is wanted, else line by line."""
    if plain or not has_screen():
        from tui.lines.plain import PlainSeat

        finish_starting()
        await PlainSeat(session, servers=servers).play()
    else:
        from tui.app.start import AtTable

        await open_app(AtTable(session), name)
