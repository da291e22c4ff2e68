"""One browser at the table, from the question for its name until it leaves.

A visitor outlasts its page for a while, so that a reload or a locked phone does not lose the seat.
"""

import asyncio
import time
from pathlib import Path
from typing import Literal

from engine.messages import Text
from net import Ended, Host, OchoError, Refused, check_name
from tui.common.text.language import viewer_language
from tui.visitors.homes import Answers, recall, remember
from tui.visitors.visitor import Dismissal, Visitor
from tui.web import farewells, intents, models
from tui.web.screens.entrance import entrance
from tui.web.screens.panels import deck
from tui.web.seat import BrowserSeat
from tui.web.tab import Tab

LINGER_IN_LOBBY = 120.0
LINGER_IN_MATCH = 5.0
"""Seconds without a page after which the table is told that the connection has dropped."""


class BrowserVisitor(Visitor):
    def __init__(self, home: Path, host: Host, address: str) -> None:
        self.tab: Tab | None = None
        self.seat: BrowserSeat | None = None
        self._prefer = intents.Prefer()
        self._entrance: models.Entrance | None = None
        self._answer: asyncio.Future[str] | None = None
        self._alone_since = 0.0
        self._timer: asyncio.TimerHandle | None = None
        super().__init__(home, host, address)
        self.task.add_done_callback(self._on_end)

    # Pages come and go

    def attach(self, tab: Tab) -> None:
        if self.tab:
            self.tab.dismiss(farewells.REPLACED)
        self.tab, self.viewer.language = tab, viewer_language()
        self._draw()

    def detach(self, tab: Tab) -> None:
        if self.tab is tab:
            self.tab, self._alone_since = None, time.monotonic()
            self._draw()

    def tell_dismissal(self, why: Dismissal) -> None:
        if why == "shut" and isinstance(self._host.failure, Ended):
            return self.tell_failure(self._host.failure)
        return self._say_farewell(farewells.dismissed(why))

    def tell_failure(self, error: OchoError) -> None:
        self._say_farewell(
            farewells.ended(error.code, error.message)
            if isinstance(error, Ended)
            else farewells.not_seated(error.message)
        )

    def _say_farewell(self, farewell: models.Farewell) -> None:
        if self.tab:
            self.tab.dismiss(farewell)

    def _on_end(self, task: object) -> None:
        self._wake_in(None)
        if self.tab:
            self.tab.dismiss()

    # The visit

    async def visit(self) -> None:
        name = recall(self.home).name
        if not self.returning:
            name = await self._ask_name(name)
        if session := await self.sit_down(name, self._ask_code):
            self.seat = BrowserSeat(session, self._draw, self._tell)
            self._draw()
            await self.seat.follow()
            if not session.scene.status.under_way:  # No seat is kept, so ask for a name again.
                remember(self.home, Answers(name))
        self._say_farewell(farewells.LEFT)

    async def _ask_code(self, problem: Text) -> str:
        while not (code := await self._ask("code", "", problem)):
            pass
        return code

    async def _ask_name(self, name: str) -> str:
        problem: Text = ""
        while True:
            try:
                return check_name(await self._ask("name", name, problem))
            except Refused as refused:
                problem = refused.message

    async def _ask(self, question: Literal["name", "code"], value: str, problem: Text) -> str:
        tries = self._entrance.tries + 1 if self._entrance else 0
        https = bool(self._host.listening and self._host.listening.https)
        self._entrance = entrance(self._host.status, https, question, value, problem, tries)
        self._answer = asyncio.get_running_loop().create_future()
        self._draw()
        return await self._answer

    # From the page

    async def handle(self, ask: intents.Ask) -> None:
        try:
            if isinstance(ask, intents.Prefer):
                self._prefer = ask
            elif self.seat:
                await self.seat.obey(ask)
            elif (
                isinstance(ask, intents.EntranceAnswer) and self._answer and not self._answer.done()
            ):
                self._answer.set_result(ask.text)
            self._draw()
        except Refused as refused:
            self._tell(models.Notice(refused.message))
        except Exception as error:
            self.crash(error)

    # To the page

    def _draw(self) -> None:
        if self.ending:
            return
        if self.tab is None:
            self._wake_in(self._alone_since + self._linger_time() - time.monotonic())
            return
        self._wake_in(self.seat.next_tick() if self.seat else None)
        try:
            for part in self._parts():
                self.tab.show(part)
        except Exception as error:
            self.crash(error)

    def _parts(self) -> list[models.Message]:
        if self.seat:
            return self.seat.parts(self._prefer)
        game = self._host.status.options.rules.name
        return [deck(game, self._prefer.colour_blind), self._entrance] if self._entrance else []

    def _linger_time(self) -> float:
        if self.seat is None:
            return 0.0
        return LINGER_IN_MATCH if self.seat.session.scene.status.under_way else LINGER_IN_LOBBY

    def _wake_in(self, seconds: float | None) -> None:
        """Set the timer that redraws a countdown or, if there is no page, ends the visit."""
        if self._timer:
            self._timer.cancel()
        if seconds is not None:
            then = self._draw if self.tab else self.end
            self._timer = asyncio.get_running_loop().call_later(seconds, then)

    def tell(self, text: Text) -> None:
        self._tell(models.Notice(text))

    def _tell(self, message: models.Notice | models.Receipt) -> None:
        if self.tab:
            self.tab.tell(message)
