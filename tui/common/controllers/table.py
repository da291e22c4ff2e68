"""What a person asks of the table, apart from their moves: going on, pausing, leaving."""

from typing import Protocol

from engine.match import Rules
from engine.messages import Text, sentences
from net import Code, Ended, OchoError, OutageChoice, Scene
from net.protocol import messages as m
from tui.common.intents.base import Request
from tui.common.intents.table import ChangeGame, GoOn, LeaveTable, TableIntent
from tui.common.presenters import evening, leaving, outage
from tui.common.presenters.lobby import notice
from tui.common.text import words


class OwnTable(Protocol):
    @property
    def invitation(self) -> str | None:
        """None for a table with no network."""


class TableSession(Protocol):
    """The part of a `Session` that the table needs."""

    scene: Scene
    address: str

    @property
    def host(self) -> OwnTable | None: ...

    @property
    def scores_read(self) -> bool: ...

    def request(self, request: m.Request) -> None: ...

    def ready(self) -> None: ...

    async def again(self) -> None: ...

    async def choose(self, choice: OutageChoice) -> None: ...

    async def hand_over(self, heir: bytes) -> None: ...

    async def leave(self) -> None: ...

    async def close(self) -> None: ...


class TableController:
    def __init__(self, session: TableSession) -> None:
        self._session = session
        self.way_back: Text = ""
        """Once the viewer has kept the match for later, the command that brings them back."""
        self._rules_known: Rules | None = None
        self._match_shown: str | None = None

    @property
    def solo(self) -> bool:
        """Whether nobody else can come to this table."""
        host = self._session.host
        return host is not None and host.invitation is None

    @property
    def scores_read(self) -> bool:
        return self._session.scores_read

    # Playing on

    async def obey(self, intent: TableIntent | Request) -> None:
        """Raises `Refused`."""
        match intent:
            case Request(request):
                self._session.request(request)
            case GoOn():
                await self._go_on()
            case ChangeGame():
                if self._session.scene.owner:
                    self._session.request(m.HoldLobby())
                await self._session.again()
            case LeaveTable():
                await self.leave()

    async def _go_on(self) -> None:
        session, scene = self._session, self._session.scene
        match = scene.match
        if match and not match.over:
            if match.between_rounds:
                session.ready()
        elif evening.is_over(scene) and not session.scores_read:
            session.ready()  # The podium takes the place of the scores.
        elif match and match.seat is not None and scene.status.rematch is not None:
            session.request(m.Rematch())
        else:
            await session.again()

    def wake(self) -> None:
        """Any sign of life from a player takes their autopilot off, or answers a notice."""
        scene, match = self._session.scene, self._session.scene.match
        mine = match.chairs[match.seat] if match and match.seat is not None else None
        if notice(scene) or (mine and mine.state == "autopilot"):
            self._session.request(m.Wake())

    def unseen_rules(self, scene: Scene) -> Text:
        """At a deal, the rules, if they may be a surprise. Call it with each scene that is shown.

        After a match the lobby does not count as having shown them, since a player who reads the
        scores until the last moment only glimpses it.
        """
        match, options = scene.match, scene.status.options
        if match is None and self._match_shown is None:
            self._rules_known = options.rules
        if match is None or match.id == self._match_shown:
            return ""
        known = self._rules_known or Rules(match.rules.name)
        self._rules_known, self._match_shown = match.rules, match.id
        expected = scene.owner or match.over or known.in_full() == match.rules.in_full()
        return "" if expected else words.rules_of_match(match.rules)

    # Leaving

    def leave_prompt(self) -> leaving.LeavePrompt | None:
        return leaving.leave_prompt(self._session.scene, hosting=self._session.host is not None)

    async def leave(self, answer: leaving.LeaveAnswer = "leave") -> None:
        if answer == "leave":
            await self._session.leave()
        elif answer == "keep":
            self.way_back = self.advice_on_keeping()
            await self._session.close()

    def advice_on_keeping(self) -> Text:
        """Empty if there is no match to keep."""
        session, status = self._session, self._session.scene.status
        if not (status.under_way or (session.host and status.evening.unfinished)):
            return ""
        if session.host:
            return leaving.kept_here(self.solo)
        return leaving.kept_elsewhere(session.address, status.code, session.scene.watching)

    def explained(self, error: OchoError) -> OchoError:
        """If the host has kept the match, the error also says how to come back to it."""
        if not (isinstance(error, Ended) and error.code == Code.KEPT):
            return error
        session = self._session
        rejoin = leaving.rejoin(session.address, session.scene.status.code, session.scene.watching)
        return Ended(error.code, sentences(error.message, rejoin))

    async def hand_over(self, heir: bytes) -> None:
        """Raises `Refused`."""
        await self._session.hand_over(heir)

    def prompt_after_handing_over(self) -> leaving.LeavePrompt | None:
        """If that failed, the host is asked as before."""
        session = self._session
        return self.leave_prompt() if session.host else leaving.handed_over_prompt(session.scene)

    async def answer_outage(self, answer: outage.OutageAnswer) -> None:
        """Raises `Refused`."""
        await (self.leave("keep") if answer == "keep" else self._session.choose(answer))


async def interrupted(session: TableSession) -> None:
    """Go without the player's word, after a signal or a crash: no seat or key is given up.

    Nor is a watcher's place in the line for a seat.
    """
    scene = session.scene
    waiting = any(person.identity == scene.me for person in scene.status.waiting)
    nothing_to_lose = scene.watching and not (session.host or waiting)
    await (session.leave() if nothing_to_lose else session.close())
