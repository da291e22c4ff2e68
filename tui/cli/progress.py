"""A progress bar on standard error, if that is a terminal."""

import sys
from collections.abc import Iterable, Iterator
from typing import TypeVar

import click

from engine.messages import Text
from tui.common.process.terminal import is_terminal
from tui.common.text.language import render

T = TypeVar("T")


def with_progress(work: Iterable[T], length: int, label: Text) -> Iterator[T]:
    hidden, steps = not is_terminal(2), max(1, length // 500)
    with click.progressbar(
        work, length, label=render(label), file=sys.stderr, hidden=hidden, update_min_steps=steps
    ) as bar:
        yield from bar
