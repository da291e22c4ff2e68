"""Stopping in good order when the process is told to."""

import asyncio
import signal
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager


@contextmanager
def on_termination(stop: Callable[[], None]) -> Iterator[None]:
    """Call `stop` on the running loop at SIGINT, SIGTERM, SIGHUP or Windows' SIGBREAK."""
    loop = asyncio.get_running_loop()
    with ExitStack() as stack:
        for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK"):
            number = getattr(signal, name, None)
            if number is None or (name == "SIGHUP" and signal.getsignal(number) == signal.SIG_IGN):
                continue  # No platform has all four, and nohup asks for SIGHUP to be ignored.
            try:
                loop.add_signal_handler(number, stop)
                stack.callback(loop.remove_signal_handler, number)
            except NotImplementedError:  # Windows
                before = signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop))
                stack.callback(signal.signal, number, before)
        yield
