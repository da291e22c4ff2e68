"""The app for a visitor at a terminal elsewhere. Several can run in one process.

It goes straight to one table and has no home screen, so no screen leads to another table, to
profiles or to history.
"""

import asyncio
from collections.abc import Awaitable, Callable
from typing import ClassVar, cast

from textual.binding import BindingType
from textual.driver import Driver

from engine.messages import pmsg
from net import Session
from tui.app.app import OchoApp
from tui.app.input.remote_driver import RemoteDriver, RemoteTerminal
from tui.app.internals import share_process
from tui.app.keys import bind_keys
from tui.app.settings.visitor import VisitorSettings
from tui.app.start import Visiting

SETTINGS_KEY = "f2"


class RemoteApp(OchoApp):
    BINDINGS: ClassVar[list[BindingType]] = [
        bind_keys(SETTINGS_KEY, "settings", pmsg("footer", "settings"))
    ]

    def __init__(
        self, terminal: RemoteTerminal, name: str, sit: Callable[[], Awaitable[Session | None]]
    ) -> None:
        self._terminal = terminal
        super().__init__(Visiting(sit), name)
        share_process(self, terminal.environ)

    def get_driver_class(self) -> type[Driver]:
        def driver(app: RemoteApp, **options: object) -> Driver:
            return RemoteDriver(self._terminal, self.gate, app, **options)

        return cast(type[Driver], driver)

    def knows_unicode(self) -> bool:
        return self._terminal.encoding == "utf-8"

    def settings_file(self) -> None:
        """It is on the host's disk."""

    def action_settings(self) -> None:
        self.push_screen(VisitorSettings(), self._reword)

    def _reword(self, language_changed: bool | None) -> None:
        if language_changed and self._visit:
            self.run_worker(self._visit.reopen_screen())

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        is_open = any(isinstance(screen, VisitorSettings) for screen in self.screen_stack)
        return not (action == "settings" and is_open)

    def action_suspend(self) -> None:
        """It would stop the host's process."""

    async def serve(self) -> None:
        """Run until it quits. Raises what stopped it. If cancelled, it still closes in order."""
        running = asyncio.create_task(self.run_async())
        try:
            await asyncio.shield(running)
        except asyncio.CancelledError:
            self.exit()
            await running
            raise
        if self.failure or self.return_code != 0:
            raise self.failure or RuntimeError()
