"""One visitor, from arriving until leaving. A subclass asks the questions and draws the table."""

import asyncio
from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable
from contextlib import suppress
from pathlib import Path
from typing import Literal

from engine.messages import Text, msg
from net import Address, Code, Host, OchoError, Refused, Session, join_table, visitor_folder
from tui.common.controllers.table import interrupted
from tui.common.opening.joining import with_code
from tui.common.process.crash import crash_report
from tui.common.text.language import Viewer, viewer, viewer_language
from tui.visitors.homes import Answers, recall, remember

Dismissal = Literal["full", "shut", "replaced", "crashed"]
"""Why a visit ends against the visitor's will, when the table itself has not said."""

HOLDS_CARDS = msg("Your seat runs on the host's machine, so the host's program holds your cards.")
WATCHING = msg("Every seat is taken, so you are watching.")

_LOOPBACK = {None: "127.0.0.1", "0.0.0.0": "127.0.0.1", "::": "::1"}


def act_for(home: Path) -> None:
    """From here on this task, and those that it starts, use a visitor's files."""
    visitor_folder.set(home)


class Visitor(ABC):
    def __init__(self, home: Path, host: Host, address: str) -> None:
        """`address` is that of the visitor's own machine."""
        self.home, self.address = home, address
        self.session: Session | None = None
        """Set once the visitor has sat down."""
        self.viewer = Viewer(viewer_language())
        """Starts in the language in which the visitor was let in."""
        self._host = host
        self._ending = False
        self.task = asyncio.create_task(self._run())

    @abstractmethod
    async def visit(self) -> None:
        """Sit down, and stay until the visitor leaves. Raises `OchoError`."""

    @abstractmethod
    def tell_failure(self, error: OchoError) -> None:
        """The table has ended, or has refused the visitor."""

    @abstractmethod
    def tell_dismissal(self, why: Dismissal) -> None: ...

    @abstractmethod
    def tell(self, text: Text) -> None: ...

    @property
    def ending(self) -> bool:
        return self._ending or self.task.done()

    def end(self, why: Dismissal | None = None) -> None:
        """The table sees a dropped connection, and the visitor can return from what is on disk."""
        if why:
            self.tell_dismissal(why)
        if not self.ending:
            self._ending = True
            self.task.cancel()

    def crash(self, error: BaseException) -> None:
        """One visitor's fault must not stop the table, nor fill the host's disk with reports."""
        with suppress(OSError):
            for older in self.home.glob("crash-*.log"):
                older.unlink()
        crash_report(error, self.home)
        self.end("crashed")

    async def _run(self) -> None:
        act_for(self.home)
        viewer.set(self.viewer)
        try:
            await self.visit()
        except OchoError as error:
            self.tell_failure(error)
        except Exception as error:
            self._ending = True  # Cancelling this task now would cut short the leaving below.
            self.crash(error)
        finally:
            self._ending = True
            if self.session:
                await interrupted(self.session)

    # Sitting down

    @property
    def returning(self) -> bool:
        """Whether the visitor has sat at this very table."""
        return recall(self.home).table == self._host.state.id.hex()

    async def sit_down(
        self, name: str, ask_code: Callable[[Text], Awaitable[str | None]]
    ) -> Session | None:
        """Take a seat, or watch if none is free. None if the visitor gives up on the code."""

        async def sit(code: str | None) -> Session:
            if code:
                await self._host.check_code(code, self.address)
            self.session = await self._join(name, code)
            remember(self.home, Answers(name, code, self._host.state.id.hex()))
            return self.session

        return await with_code(sit, ask_code, recall(self.home).code if self.returning else None)

    async def _join(self, name: str, code: str | None) -> Session:
        at = self._host.listening
        assert at and at.port
        table = Address(_LOOPBACK.get(at.bind) or str(at.bind), at.port)
        try:
            return await join_table(name, table, code, visitor=self.home)
        except Refused as refused:
            if refused.code != Code.FULL:
                raise
        session = await join_table(name, table, code, watch=True, visitor=self.home)
        self.tell(WATCHING)
        return session
