"""Every use of a private name of Textual's. Its test is the one to read after an upgrade."""

from typing import Any

from textual._xterm_parser import XTermParser as XTermParser
from textual.app import App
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
