"""A visitor who has sat down: what their page shows, and what each of its intents does."""

from collections import deque
from collections.abc import Callable

from engine.messages import Text
from net.errors import Refused
from net.session import Session
from tui.common.controllers.hand import HandDriver
from tui.common.controllers.live_match import LiveMatch
from tui.common.controllers.lobby import LobbyController
from tui.common.controllers.table import TableController
from tui.common.intents.base import Request
from tui.common.intents.hand import AtStep
from tui.common.intents.lobby import NextPreset, Set, StartMatch
from tui.common.intents.table import GoOn, LeaveTable
from tui.common.presenters.situation import next_tick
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
        self._table = TableController(session)
        self._said: deque[str] = deque(maxlen=_RECEIPTS_KEPT)
        self._lobby = LobbyController(session, stored=False)

    async def follow(self) -> None:
        """Returns when the visitor has left. Raises `Ended` if the table ends first."""
        async for update in self.session:
            if isinstance(update, Refused):
                self._tell(models.Notice(update.message))
            elif update is self.session.scene:  # Of a burst, only the last is worth drawing.
                self._draw()
                await self._hand.go_on()

    def parts(self, prefer: intents.Prefer) -> list[models.Message]:
        scene = self.session.scene
        rules = scene.match.rules if scene.match else scene.status.options.rules
        screen: models.Screen = (
            table(
                scene,
                scene.match,
                page_hand(self._hand, scene, prefer.by_suit),
                self._table.scores_read,
            )
            if scene.match
            else lobby(self.session, self._lobby.form())
        )
        unseen = self._table.unseen_rules(scene)  # Only an open page asks for parts.
        return [
            panels.deck(rules.name, prefer.colour_blind),
            screen,
            panels.chat(scene),
            panels.rulebook(rules),
            *([models.Notice(unseen)] if unseen else []),
        ]

    def next_tick(self) -> float | None:
        """Seconds until the number on the clock changes."""
        return next_tick(self.session.scene)

    async def obey(self, ask: intents.Ask) -> None:
        """Raises `Refused`."""
        self._table.wake()
        match ask:
            case AtStep():
                await self._hand.obey(ask)
            case intents.SendChat():
                self._say(ask)
            case Request() if self.session.scene.match:
                await self._table.obey(ask)
            case Request() | Set() | StartMatch() | NextPreset():
                self._lobby.obey(ask)
            case GoOn() | LeaveTable():
                await self._table.obey(ask)

    def _say(self, line: intents.SendChat) -> None:
        if not self.session.scene.connected:
            return  # With no receipt, the page sends it again.
        problem: Text = ""
        if line.id not in self._said:
            try:
                self.session.say(line.text)
                self._said.append(line.id)
            except Refused as refused:
                problem = refused.message
        self._tell(models.Receipt(line.id, problem))
