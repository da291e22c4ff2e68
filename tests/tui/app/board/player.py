"""Sitting down at a table, and tapping what can be read on the screen."""

from contextlib import asynccontextmanager

from rich.cells import cell_len
from textual import events

from tests.tui.scenes import app_at, lines, text, until
from tui.app.board.screen import TableScreen

STANDARD, ROOMY, LARGE = (80, 24), (120, 36), (160, 46)
UPRIGHT, SIDEWAYS, TINY = (44, 46), (96, 18), (40, 16)


async def table_is_up(pilot):
    app = pilot.app
    await until(pilot, lambda: isinstance(app.screen, TableScreen) and text(app).strip())
    await pilot.pause()


@asynccontextmanager
async def seated(session, size=STANDARD, **settings):
    async with app_at(session, **settings).run_test(size=size, notifications=True) as pilot:
        await table_is_up(pilot)
        yield pilot


def find(app, words, within):
    """Where these words first show in a widget."""
    region = next(each.region for each in app.screen.query(within) if each.display)
    for y in region.line_range:
        before, found, _ = lines(app)[y].partition(words)
        if found:
            return cell_len(before), y
    return None


def click(app, at, when=None):
    """As a terminal sends it. The pilot's own clicks go straight to the screen. Gives its time."""
    for kind in (events.MouseDown, events.MouseUp):
        event = kind(None, *at, 0, 0, 1, False, False, False)
        event.time = when or event.time
        app.post_message(event)
    return event.time


async def tap(pilot, words, within="HandWidget"):
    await until(pilot, lambda: find(pilot.app, words, within))
    await pilot.click(offset=find(pilot.app, words, within))


async def moved(pilot, session, *moves):
    await until(pilot, lambda: len(session.moves) >= len(moves))
    assert session.moves == list(moves)
