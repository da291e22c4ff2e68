"""Textual's driver for Unix terminals, drawing on standard output and reading any bytes."""

import os
import select
import shutil
import sys
from contextlib import suppress
from functools import partial
from typing import Any

from rich.color import ColorSystem
from textual import constants
from textual.app import App
from textual.drivers.linux_driver import LinuxDriver

from tui.app.input.colours import fit_colours
from tui.app.input.decoder import Decoder
from tui.app.input.widths import hold_columns
from tui.app.internals import draw_in_full_colour, draw_on


class _TerminalWriter:
    """A terminal that has gone must not stop Textual's output thread, which the app waits for."""

    def __init__(self, encoding: str, colours: ColorSystem) -> None:
        self._encoding, self._colours, self._unsent = encoding, colours, bytearray()

    def write(self, text: str) -> None:
        text = fit_colours(text, self._colours)
        self._unsent += hold_columns(text).encode(self._encoding, "replace")

    def flush(self) -> None:
        with suppress(OSError):
            while self._unsent:
                del self._unsent[: os.write(1, self._unsent)]
        self._unsent.clear()


class TerminalDriver(LinuxDriver):
    def __init__(self, app: App[Any], **options: Any) -> None:
        for stale in ("COLUMNS", "LINES"):  # Textual would believe these, and not the window.
            os.environ.pop(stale, None)
        # The app must start at the size that the driver will report. For a terminal that says 0x0
        # their guesses differ, and Textual would then resize from one to the other for ever.
        options["size"] = tuple(shutil.get_terminal_size())
        super().__init__(app, **options)
        self._quit = partial(app.call_later, app.exit)
        self._encoding, self._reading = sys.stdin.encoding, False
        draw_on(self, _TerminalWriter(self._encoding, draw_in_full_colour(app)))

    def run_input_thread(self) -> None:
        decoder, self._reading = Decoder(self._encoding), True
        while not self.exit_event.is_set():
            events = decoder.pause()
            if select.select([self.fileno], [], [], constants.ESCAPE_DELAY)[0]:
                data = b""
                with suppress(OSError):
                    data = os.read(self.fileno, 4096)
                if not data:  # The terminal has been closed.
                    self._quit()
                    break
                events = decoder.feed(data)
            for event in events:
                self.process_message(event)
        self._reading = False

    def resume_application_mode(self) -> None:
        if self._reading:  # After SIGSTOP, which gave no chance to put the terminal back.
            self.suspend_application_mode()
        super().resume_application_mode()
