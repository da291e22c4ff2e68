"""The match at a session's table, as something that a hand is played at."""

from engine.moves import Move
from net import MatchScene, Session
from tui.common.controllers.hints import Hint, find_hint


class LiveMatch:
    def __init__(self, session: Session) -> None:
        self._session = session

    @property
    def match(self) -> MatchScene | None:
        return self._session.scene.match

    async def move(self, move: Move, step: int) -> None:
        await self._session.move(move, step)

    async def hint(self) -> Hint:
        """The table may forbid hints, and is told of each one."""
        if (match := self.match) and (match.my_move or match.may_jump):
            self._session.take_hint()
        return await find_hint(match)
