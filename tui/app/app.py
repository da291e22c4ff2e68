"""The wiring: which screen leads to which, and the way to a table and back.

The bottom screen is the home screen, or a blank one if the command line went straight somewhere.
Only what the first paint needs is imported at the top of this module.
"""

import gc
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar

from textual import events
from textual.binding import Binding, BindingType
from textual.screen import Screen
from textual.worker import Worker

from engine.messages import Text, msg
from net import Ended, OchoError
from tui.app.keys import bind, help_row
from tui.app.services import Connect
from tui.app.shell import Shell
from tui.app.start import (
    AtHome,
    AtTable,
    Joining,
    Learning,
    Opening,
    Replaying,
    Reviewing,
    Visiting,
)
from tui.common.process.signals import on_termination
from tui.common.text.language import render

if TYPE_CHECKING:
    from engine.match import Rules
    from net import Replay, Session
    from tui.app.visit.visit import AppSeat
    from tui.common.opening.hosting import Servers


class OchoApp(Shell):
    """The app that players run. Screens see it as `Services`."""

    CSS_PATH = "app.tcss"
    BINDINGS: ClassVar[list[BindingType]] = [
        bind("exit", "quit", priority=True),
        bind("suspend", priority=True),
        Binding("ctrl+c", "quit", show=False),
    ]

    def __init__(self, opening: Opening, name: str, servers: "Servers | None" = None) -> None:
        super().__init__()
        self.opening, self.player, self.servers = opening, name, servers
        self._default_name = None if isinstance(opening, Joining) and opening.named else name
        self.session = opening.session if isinstance(opening, AtTable) else None
        self._visit: AppSeat | None = None
        self._session_worker: Worker[None] | None = None
        self.way_back: Text = ""
        """How to carry on the match that was last kept. It is printed once the app has closed."""

    @property
    def named(self) -> bool:
        return self.player != self._default_name

    def get_default_screen(self) -> Screen[Any]:
        if not isinstance(self.opening, AtHome):
            return Screen()
        from tui.app.home.screen import HomeScreen

        self.stylesheet.read(Path(__file__).with_name("home") / "home.tcss")
        return HomeScreen()

    def on_mount(self) -> None:
        if not isinstance(self.opening, AtHome):
            self.enter(self._open)

    async def on_event(self, event: events.Event) -> None:
        if (
            self._visit
            and isinstance(event, events.Key | events.MouseDown)
            and not event.is_forwarded
        ):
            self._visit.wake()
        await super().on_event(event)

    # To a table and back

    async def _open(self) -> "Session | None":
        match self.opening:
            case Joining(None, code, watch):
                from tui.app.home.join import JoinScreen

                return await self.push_screen_wait(JoinScreen(code, watch))
            case Joining(address, code, watch, problem) if address:
                from tui.app.connect import join

                return await join(self, [address], code, watch, ask=problem)
            case Visiting(sit):
                return await sit()
            case Learning(game, daily):
                from tui.app.learn.screen import learn

                return await learn(self, game, daily)
            case Reviewing(replay, seat, seed):
                await self._show_review(replay, seat, seed)
            case Replaying(replay):
                await self._show_replay(replay)
        return self.session

    def enter(self, connect: Connect) -> None:
        """A double click enters once. The worker is the app's, as it must outlive any screen."""
        if self._session_worker is None or self._session_worker.is_finished:
            self._session_worker = self.run_worker(self._enter(connect))

    async def _enter(self, connect: Connect) -> None:
        failure, quitting = None, False
        try:
            if session := await connect():
                quitting = await self._play(session)
        except OchoError as error:
            failure = error
        if quitting or not isinstance(self.opening, AtHome):
            self.failure = self.failure or failure
            self.exit()
            return
        await self.clear_screens()
        self.session = None
        self.clear_notifications()
        if failure:
            from tui.app.widgets.dialogs import Confirm

            title = (
                msg("You are no longer at the table")
                if isinstance(failure, Ended)
                else msg("Could not sit down")
            )
            self.push_screen(Confirm(title, failure.message))

    async def _play(self, session: "Session") -> bool:
        from tui.app.visit.visit import AppSeat

        self.session, self._visit = session, AppSeat(self, session)
        try:
            return await self._visit.run()
        finally:
            self.way_back, self._visit = self._visit.way_back, None
            self.title = "Ocho"

    def ask_to_leave(self) -> None:
        if self._visit:
            self._visit.ask_to_leave(then_quit=False)

    async def action_quit(self) -> None:
        if self._visit:
            self._visit.ask_to_leave(then_quit=True)
        else:
            self.exit()

    def action_suspend(self) -> None:
        if self._visit and not self._visit.alone:
            self.notify(msg("Suspending would cut the others off. Leave the table first."))
        elif sys.platform == "win32":
            self.notify(msg("Windows cannot suspend a program."))
        else:
            self.action_suspend_process()

    # Screens that several others lead to

    async def replay(self, record: bytes) -> None:
        if replay := await self._load(record):
            await self._show_replay(replay)

    async def review(self, record: bytes, seat: int) -> None:
        if replay := await self._load(record):
            await self._show_review(replay, seat)

    async def _load(self, record: bytes) -> "Replay | None":
        from net import load_replay
        from tui.app.widgets.dialogs import with_progress

        return await with_progress(self, lambda: load_replay(record))

    async def _show_replay(self, replay: "Replay") -> None:
        from tui.app.records.replay import ReplayScreen

        names = [chair.name for chair in replay.scene(0, 0, False).chairs]
        seat = names.index(self.player) if self.player in names else 0
        await self.push_screen_wait(ReplayScreen(replay, seat))

    async def _show_review(self, replay: "Replay", seat: int, seed: int = 0) -> None:
        from tui.app.learn.review import ReviewScreen

        await self.push_screen_wait(ReviewScreen(replay, seat, seed))

    def show_help(self, game: str, actions: Sequence[str], rules: "Rules | None" = None) -> None:
        from tui.app.help.screen import HelpScreen

        keys = [help_row(action, self.settings.keys) for action in actions]
        self.push_screen(HelpScreen(game, keys, rules))


async def run_app(opening: Opening, name: str, servers: "Servers | None" = None) -> None:
    """Run the app until it quits, and leave its table.

    Raises `OchoError`, once the terminal is restored, if the app crashed or the table that it was
    opened on ended.
    """
    gc.freeze()  # What the imports made lives until exit, so the collector may skip it.
    app = OchoApp(opening, name, servers)
    with on_termination(app.exit):
        try:
            await app.run_async()
        finally:
            if app.session:
                from tui.common.controllers.table import interrupted

                await interrupted(app.session)
    if isinstance(app.failure, OchoError):
        raise app.failure
    if app.failure or app.return_code != 0:  # Textual can also stop without a word.
        from tui.common.process.crash import crash_report

        raise crash_report(app.failure or RuntimeError())
    if app.way_back:
        print(render(app.way_back))
