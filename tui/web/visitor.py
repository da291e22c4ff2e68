"""One browser at the table, from the question for its name until it leaves.

A visitor outlasts its page for a while, so that a reload or a locked phone does not lose the seat.
"""

import asyncio
import time
from collections.abc import Callable
from pathlib import Path
from typing import Literal, NamedTuple

from engine.messages import Text, msg
from net.errors import Code, Ended, OchoError, Refused
from net.joining import join_table
from net.lan.address import Address
from net.protocol.messages import Status
from net.session import Session
from net.text import check_name
from tui.common.controllers.table import interrupted
from tui.common.opening.joining import with_code
from tui.common.process.crash import crash_report
from tui.common.text.language import render
from tui.web import farewells, intents, models
from tui.web.homes import Answers, recall, remember
from tui.web.screens.entrance import entrance
from tui.web.screens.panels import deck
from tui.web.seat import BrowserSeat
from tui.web.tab import Tab

LINGER_IN_LOBBY = 120.0
LINGER_IN_MATCH = 5.0
"""Seconds without a page after which the table is told that the connection has dropped."""


class ServedTable(NamedTuple):
    address: Address
    id: str
    status: Callable[[], Status]


class Visitor:
    def __init__(self, home: Path, table: ServedTable) -> None:
        self.tab: Tab | None = None
        self.seat: BrowserSeat | None = None
        self._home, self._table = home, table
        self._prefer = intents.Prefer()
        self._entrance: models.Entrance | None = None
        self._answer: asyncio.Future[str] | None = None
        self._alone_since = 0.0
        self._timer: asyncio.TimerHandle | None = None
        self._ending = False
        self.task = asyncio.create_task(self._run())

    # Pages come and go

    def attach(self, tab: Tab) -> None:
        if self.tab:
            self.tab.dismiss(farewells.REPLACED)
        self.tab = tab
        self._draw()

    def detach(self, tab: Tab) -> None:
        if self.tab is tab:
            self.tab, self._alone_since = None, time.monotonic()
            self._draw()

    @property
    def ending(self) -> bool:
        return self._ending or self.task.done()

    def end(self, farewell: models.Farewell | None = None) -> None:
        """The table sees a dropped connection, and the visitor can return from what is on disk."""
        self._say_farewell(farewell)
        if not self.ending:
            self._ending = True
            self.task.cancel()

    def _say_farewell(self, farewell: models.Farewell | None) -> None:
        if self.tab:
            self.tab.dismiss(farewell)

    # The visit

    async def _run(self) -> None:
        try:
            if session := await self._sit_down():
                self.seat = BrowserSeat(session, self._draw, self._tell)
                self._draw()
                await self.seat.follow()
                if not session.scene.status.under_way:  # No seat is kept, so ask for a name again.
                    remember(self._home, Answers(recall(self._home).name))
            self._say_farewell(farewells.LEFT)
        except Ended as ended:
            self._say_farewell(farewells.ended(ended.code, self._without_paths(ended.message)))
        except OchoError as error:
            self._say_farewell(farewells.not_seated(self._without_paths(error.message)))
        except Exception as error:
            self._crash(error)
        finally:
            self._ending = True
            self._wake_in(None)
            if self.seat:
                await interrupted(self.seat.session)

    def _crash(self, error: Exception) -> None:
        """One visitor's fault must not stop the table, nor fill the host's disk with reports."""
        for older in self._home.glob("crash-*.log"):
            older.unlink()
        crash_report(error, self._home)
        self.end(farewells.CRASHED)

    async def _sit_down(self) -> Session | None:
        answers = recall(self._home)
        name, code = answers.name, answers.code
        if answers.table != self._table.id:
            name, code = await self._ask_name(name), None

        async def sit(code: str | None, watch: bool = False) -> Session:
            try:
                address = self._table.address
                session = await join_table(name, address, code, watch, visitor=self._home)
            except Refused as refused:
                if refused.code != Code.FULL or watch:
                    raise
                session = await sit(code, watch=True)
                self._tell(models.Notice(msg("Every seat is taken, so you are watching.")))
            remember(self._home, Answers(name, code, self._table.id))
            return session

        async def ask_code(problem: Text) -> str:
            while not (code := await self._ask("code", "", problem)):
                pass
            return code

        return await with_code(sit, ask_code, code)

    async def _ask_name(self, name: str) -> str:
        problem: Text = ""
        while True:
            try:
                return check_name(await self._ask("name", name, problem))
            except Refused as refused:
                problem = refused.message

    async def _ask(self, question: Literal["name", "code"], value: str, problem: Text) -> str:
        tries = self._entrance.tries + 1 if self._entrance else 0
        self._entrance = entrance(self._table.status(), question, value, problem, tries)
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
            self._crash(error)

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
            self._crash(error)

    def _parts(self) -> list[models.Message]:
        if self.seat:
            return self.seat.parts(self._prefer)
        game = self._table.status().options.rules.name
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

    def _tell(self, message: models.Notice | models.Receipt) -> None:
        if isinstance(message, models.Notice):
            message = models.Notice(self._without_paths(message.text))
        if self.tab:
            self.tab.tell(message)

    def _without_paths(self, text: Text) -> str:
        """An error can name the visitor's folder, whose path is private to the host."""
        return render(text).replace(str(self._home), render(msg("the host's disk")))
