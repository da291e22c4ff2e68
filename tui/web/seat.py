"""A visitor who has sat down: what their page shows, and what each ask of it does."""

import time
from collections import deque
from collections.abc import Callable

from net.errors import Refused
from net.protocol import messages as m
from net.session import Session
from tui.common.controllers import scores
from tui.common.controllers.hand import HandDriver
from tui.common.controllers.live_match import LiveMatch
from tui.common.controllers.lobby import LobbyController
from tui.common.intents.base import Request
from tui.common.intents.hand import AtStep
from tui.common.intents.lobby import NextPreset, Set, StartMatch
from tui.common.intents.table import GoOn, LeaveTable
from tui.common.presenters import leaving
from tui.web import intents, models
from tui.web.hand import page_hand
from tui.web.screens import panels
from tui.web.screens.lobby import lobby
from tui.web.screens.table import table

_RECEIPTS_KEPT = 16


class BrowserSeat:
    def __init__(
        self,
        session: Session,
        draw: Callable[[], None],
        tell: Callable[[models.Notice | models.Receipt], None],
    ) -> None:
        self.session = session
        self._draw, self._tell = draw, tell
        self._hand = HandDriver(LiveMatch(session))
        self._said: deque[str] = deque(maxlen=_RECEIPTS_KEPT)
        self._lobby = LobbyController(session, stored=False)

    async def follow(self) -> None:
        """Returns when the visitor has left. Raises `Ended` if the table ends first."""
        async for update in self.session:
            if isinstance(update, Refused):
                self._tell(models.Notice(str(update)))
            elif update is self.session.scene:  # Of a burst, only the last is worth drawing.
                self._draw()
                await self._hand.go_on()

    def parts(self, prefer: intents.Prefer) -> list[models.Message]:
        scene = self.session.scene
        rules = scene.match.rules if scene.match else scene.status.options.rules
        screen: models.Screen = (
            table(
                self.session,
                scene.match,
                page_hand(self._hand, scene, prefer.by_suit),
                self._left(),
            )
            if scene.match
            else lobby(self.session, self._lobby.form())
        )
        return [
            panels.deck(rules.name, prefer.colour_blind),
            screen,
            panels.chat(scene),
            panels.rulebook(rules),
        ]

    def next_tick(self) -> float | None:
        """Seconds until the number on the clock changes."""
        return left % 1 + 0.01 if (left := self._left()) else None

    def _left(self) -> float:
        clock = self.session.scene.countdown
        return max(0.0, clock.ends - time.monotonic()) if clock else 0.0

    async def obey(self, ask: intents.Ask) -> None:
        """Raises `Refused`."""
        session, match = self.session, self.session.scene.match
        if match and match.seat is not None and match.chairs[match.seat].state == "autopilot":
            session.request(m.Wake())
        match ask:
            case AtStep():
                await self._hand.obey(ask)
            case intents.Say():
                self._say(ask)
            case Request() | Set() | StartMatch() | NextPreset():
                self._lobby.obey(ask)
            case GoOn():
                await scores.go_on(session)
            case LeaveTable():
                await leaving.leave(session)

    def _say(self, line: intents.Say) -> None:
        if not self.session.scene.connected:
            return  # With no receipt, the page sends it again.
        problem = ""
        if line.id not in self._said:
            try:
                self.session.say(line.text)
                self._said.append(line.id)
            except Refused as refused:
                problem = str(refused)
        self._tell(models.Receipt(line.id, problem))
