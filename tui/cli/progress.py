"""How far a slow command has got, on standard error."""

from collections.abc import Iterator
from contextlib import contextmanager

import click

from engine.messages import Text
from net import reporting
from tui.common.process.terminal import is_terminal
from tui.common.text.language import render

DELAY = 0.5
"""A command that is over sooner says nothing."""
_REDRAW = 0.1
_BETWEEN_LINES = 3.0


@contextmanager
def showing_progress(plain: bool = False) -> Iterator[None]:
    """A terminal has one line, which is wiped at the end. A pipe or a screen reader has a few."""
    in_place, width = is_terminal(2) and not plain, 0

    def show(progress: Text) -> None:
        nonlocal width
        line = render(progress)
        width = max(width, len(line))
        click.echo(f"\r{line:{width}}" if in_place else line, err=True, nl=not in_place)

    try:
        with reporting(show, DELAY, _REDRAW if in_place else _BETWEEN_LINES):
            yield
    finally:
        if in_place and width:
            click.echo(f"\r{'':{width}}\r", err=True, nl=False)
