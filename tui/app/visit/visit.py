"""The app's stay at one table: it follows the session, and keeps the right screen up."""

import asyncio
from typing import Protocol, cast

from textual.screen import Screen

from engine.messages import Text, msg, sentences
from net import Ended, NewHost, OchoError, Refused, Scene, Session
from tui.app.shell import Shell
from tui.app.visit.club import ClubDialogs
from tui.app.visit.leaving import LeaveDialogs
from tui.app.visit.offer import OfferDialog
from tui.app.visit.outage import OutageDialog
from tui.app.widgets.chat import ChatBox
from tui.common.config.learned import first_time, offer
from tui.common.config.presets import note_rules
from tui.common.controllers.table import TableController, interrupted
from tui.common.presenters.outage import OutagePrompt, new_host, outage_prompt
from tui.common.presenters.situation import window_title
from tui.common.text.language import render

_UNTIL_DONE = 3600.0
_DEAL_POLLS, _DEAL_POLL_TIME = 50, 0.01
"""How long to hold back the lobby of a table that is about to deal."""


class SessionScreen(Protocol):
    """The lobby or the card table."""

    chat: ChatBox

    @property
    def chatting(self) -> bool: ...

    def action_chat(self) -> None: ...

    def show(self, scene: Scene) -> None: ...


class AppSeat:
    def __init__(self, app: Shell, session: Session) -> None:
        self._app = app
        self._session = session
        self._screen: SessionScreen | None = None
        self._match: str | None = None
        """The match that the screen is for; None is the lobby."""
        self._my_move = False
        self._ended: Ended | None = None
        self._table = TableController(session)
        self._leaving = LeaveDialogs(app, self._table)
        self._offer = OfferDialog(app, session)
        self._club = ClubDialogs(app, session)
        self._outage: OutageDialog | None = None
        """Set while there is something to ask, even if the player has put it away."""

    async def run(self) -> bool:
        """Returns, once the player has left, whether to quit. Raises `Ended` if the table ends."""
        try:
            await self._stay()
        except OchoError as error:
            await interrupted(self._session)
            raise self._table.explained(error) from None
        return self._leaving.quitting

    async def _stay(self) -> None:
        with self._app.batch_update():
            for _ in range(_DEAL_POLLS):
                if _starts_by_itself(self._session.scene):
                    await asyncio.sleep(_DEAL_POLL_TIME)
            await self._show(self._session.scene)
        if first_time(game := self._session.scene.status.options.rules.game):
            self._app.notify(offer(game), timeout=10)
        try:
            await self._follow()
        except Ended as ended:
            match = self._session.scene.match
            if not (match and match.between_rounds):
                raise
            # The scores are being read, and stay until the player is done with them.
            self._ended = ended
            done = msg("Press {key} when you are done.", key=self._app.key("leave"))
            self._app.notify(sentences(ended.message, done), timeout=_UNTIL_DONE)
            await self._follow()
            finished = match.over and not self._session.scene.status.evening.unfinished
            if not (finished or self._leaving.quitting):
                raise

    async def _follow(self) -> None:
        async for update in self._session:
            if isinstance(update, Refused):
                self._app.notify(update.message, severity="warning")
            elif isinstance(update, NewHost):
                self._app.notify(new_host(update), timeout=10)
            elif self._ended and update.match is None:
                raise self._ended
            elif update is self._session.scene:  # Of a burst, only the last is worth drawing.
                await self._show(update)

    async def reopen_screen(self) -> None:
        self._screen = None
        await self._show(self._session.scene)

    async def _show(self, scene: Scene) -> None:
        match = scene.match.id if scene.match else None
        if self._screen and match == self._match:
            self._screen.show(scene)
        else:
            async with self._app.gate.lock:
                self._match, old = match, self._screen
                draft = old.chat.draft if old and old.chatting else None
                self._screen = await self._open_screen(scene)
                self._app.ignore_input(0)
                self._screen.show(scene)
                if draft is not None:  # Or the rest of the sentence would play cards.
                    self._screen.action_chat()
                    self._screen.chat.draft = draft
        if rules := self._table.unseen_rules(scene):
            self._app.notify(rules, timeout=10)
        self._announce_turn(scene)
        await self._club.show(scene)
        await self._offer.show(scene)
        await self._show_outage(scene)

    async def _open_screen(self, scene: Scene) -> SessionScreen:
        screen: SessionScreen
        if scene.match:
            note_rules(scene.match.rules)
            from tui.app.board.screen import TableScreen

            screen = TableScreen(self._session, scene.match.rules.name)
        else:
            from tui.app.lobby.screen import LobbyScreen

            screen = LobbyScreen(self._session)
        with self._app.batch_update():
            await self._app.clear_screens()
            await self._app.push_screen(cast(Screen[None], screen))
        return screen

    async def _show_outage(self, scene: Scene) -> None:
        now, app = outage_prompt(scene), self._app
        if not (now and now.choices):
            while self._outage in app.screen_stack:
                await app.pop_screen()
            self._outage = None
        elif self._outage is None:
            self._ask_about_outage(now)
            app.ignore_input()
            app.notify_desktop(now.title)
        elif self._outage in app.screen_stack:
            self._outage.show(now)

    def _ask_about_outage(self, now: OutagePrompt) -> None:
        self._outage = OutageDialog(self._table, now)
        self._app.push_screen(self._outage)

    def _announce_turn(self, scene: Scene) -> None:
        match = scene.match
        my_move = bool(match and match.my_move)
        same_turn = self._my_move or bool(match and match.view and match.view.drew)
        if my_move and not same_turn:
            self._app.notify_desktop(window_title(scene))
            if self._app.settings.bell:
                self._app.bell()
        self._my_move = my_move
        self._app.title = render(window_title(scene))

    @property
    def alone(self) -> bool:
        scene = self._session.scene
        people = {chair.identity for chair in (*scene.status.seats, *scene.status.watchers)}
        return bool(self._session.host) and people <= {None, scene.me}

    @property
    def way_back(self) -> Text:
        return self._table.way_back

    def wake(self) -> None:
        self._table.wake()

    def ask_to_leave(self, then_quit: bool) -> None:
        now = outage_prompt(self._session.scene)
        if self._ended:
            self._leaving.go("leave", then_quit)
        elif now and now.choices and not then_quit:
            self._ask_about_outage(now)
        else:
            self._leaving.ask(then_quit)


def _starts_by_itself(scene: Scene) -> bool:
    """A full table of a fixed size deals at once, so its lobby is not worth drawing."""
    return not scene.match and len(scene.status.seats) == scene.status.options.players
