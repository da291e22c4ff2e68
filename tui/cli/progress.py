"""A progress bar on standard error, if that is a terminal."""

import sys
from collections.abc import Iterable, Iterator
from typing import TypeVar

import click

from tui.common.process.terminal import is_terminal

T = TypeVar("T")


def with_progress(work: Iterable[T], length: int, label: str) -> Iterator[T]:
    hidden, steps = not is_terminal(2), max(1, length // 500)
    with click.progressbar(
        work, length, label=label, file=sys.stderr, hidden=hidden, update_min_steps=steps
    ) as bar:
        yield from bar
