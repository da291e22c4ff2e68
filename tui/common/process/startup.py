"""Collecting garbage less often while the program starts.

Imports make a great many objects and hardly any garbage. A table may then run for weeks, and needs
the collector as it was.
"""

import gc

_USUAL = gc.get_threshold()


def begin_starting() -> None:
    gc.set_threshold(100_000)


def finish_starting() -> None:
    """Call it once a front end is imported, before it begins to run."""
    gc.set_threshold(*_USUAL)
