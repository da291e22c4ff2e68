"""Every use of a private name of Textual's. Its test is the one to read after an upgrade."""

from collections.abc import Callable, Mapping
from contextlib import AbstractContextManager, nullcontext, redirect_stderr, redirect_stdout
from functools import partial
from typing import Any

import textual.app
from rich.color import ColorSystem
from rich.console import Console
from textual._xterm_parser import XTermParser as XTermParser
from textual.app import App
from textual.filter import Monochrome, NoColor
from textual.keys import key_to_character
from textual.worker import WorkerFailed


class TextualApp(App[None]):
    failure: BaseException | None = None
    """What stopped the app: an `OchoError` to tell, or else a crash."""

    def write_to_terminal(self, codes: str) -> None:
        if self._driver:
            self._driver.write(codes)

    def _handle_exception(self, error: Exception) -> None:
        self.failure = self.failure or (error.error if isinstance(error, WorkerFailed) else error)
        super()._handle_exception(error)

    def _print_error_renderables(self) -> None:
        """Textual's own report shows local variables, which here are keys and hands."""

    async def _check_bindings(self, key: str, priority: bool = False) -> bool:
        """Textual keeps a field's letters from the default keys, but not from the keymap's."""
        if self.focused and self.focused.check_consume_key(key, key_to_character(key)):
            return False
        return await super()._check_bindings(key, priority)


def draw_on(driver: Any, output: object) -> None:
    """Textual draws on standard error, which may have been sent to a log."""
    driver._file = output


def note_size(driver: Any, size: tuple[int, int]) -> None:
    """An app asks its driver for the size of its terminal."""
    driver._size = size


def draw_in_full_colour(app: App[Any]) -> ColorSystem:
    """Returns the colours that the app's terminal really has."""
    real, app.console._color_system = app.console._color_system, ColorSystem.TRUECOLOR
    return real or ColorSystem.TRUECOLOR


def share_process(app: Any, environ: Mapping[str, str]) -> None:
    """Make an app go by its own terminal's variables, and leave `sys.stdout` alone.

    Each app replaces the standard streams, and at its end puts back those that it found. Two that
    overlap would leave them replaced for good.
    """
    app.console._color_system = Console(
        force_terminal=True, legacy_windows=False, _environ=dict(environ)
    )._color_system
    app.no_color = "NO_COLOR" in environ
    app._filters = [each for each in app._filters if not isinstance(each, Monochrome | NoColor)]
    app._filters += [Monochrome()] if app.no_color else []
    app._capture_stdout = app._capture_stderr = None
    for redirect in (redirect_stdout, redirect_stderr):
        setattr(textual.app, redirect.__name__, partial(_unless_none, redirect))


def _unless_none(
    redirect: Callable[[Any], AbstractContextManager[Any]], stream: object
) -> AbstractContextManager[Any]:
    return nullcontext() if stream is None else redirect(stream)
