"""What the JSON seat and the plain seat share: reading commands, and noticing what is new."""

import asyncio
from abc import ABC, abstractmethod
from collections.abc import Callable
from contextlib import suppress
from itertools import takewhile
from operator import eq

from engine.messages import msg
from net import Code, MatchScene, NewHost, OchoError, Refused, Result, Scene, Session, plain
from net.protocol import messages as m
from tui.common.controllers.table import TableController, interrupted
from tui.common.intents.base import Request
from tui.common.presenters.dealer import lost_seats
from tui.common.presenters.leaving import LeaveAnswer
from tui.lines import club, stdin
from tui.lines.commands import in_english
from tui.lines.requests import heir, read_request
from tui.lines.streams import StandardStreams, Streams

_ANSWER_TIME = 5.0


def _chances(match: MatchScene) -> tuple[int, bool, bool]:
    return match.step, match.my_move, match.may_jump


class LineSeat(ABC):
    def __init__(self, session: Session, streams: Streams | None = None) -> None:
        self.session, self._table = session, TableController(session)
        self._streams = streams or StandardStreams()
        self._output = self._streams.output
        self._answer: LeaveAnswer | None = None
        """How the player chose to go, if they did."""
        self._done = asyncio.Event()
        self._signalled = asyncio.Event()
        self._changed = asyncio.Condition()
        self._last: Scene | None = None
        self._chat_told = -1
        self._rounds_told: list[Result] = []
        self._moved = False
        """The table has a new host, whose log may lack the end of what has been told."""
        self._counted = ""
        self._refusals = 0
        self._input_is_null = self._streams.input_is_null

    @abstractmethod
    def tell_refusal(self, refused: Refused) -> None: ...

    @abstractmethod
    def tell_link(self, connected: bool) -> None: ...

    @abstractmethod
    def tell_host(self, host: NewHost) -> None: ...

    @abstractmethod
    def tell_tally(self, scene: Scene) -> None: ...

    @abstractmethod
    def tell_table(self, scene: Scene, last: Scene | None) -> None:
        """Whatever changed of who is there and how the table is set."""

    @abstractmethod
    def tell_chat(self, line: m.Chat) -> None: ...

    @abstractmethod
    def tell_view(self, match: MatchScene) -> None: ...

    @abstractmethod
    def tell_round(self, match: MatchScene, result: Result) -> None: ...

    @abstractmethod
    def tell_match(self, match: MatchScene) -> None: ...

    @abstractmethod
    async def after_match(self, scene: Scene) -> None:
        """The match that has been told is over, and the host has counted it."""

    async def play(self) -> None:
        """Sit at the table until done, then leave it. Raises whatever ended it otherwise."""
        with self._streams.on_termination(self._signalled.set):
            try:
                await self._sit()
            except OchoError as error:
                raise self._table.explained(error) from None
            finally:
                await self._go()
                await self._output.finish(self._signalled)
        if self._output.error and not self._signalled.is_set():
            raise self._output.error

    async def _sit(self) -> None:
        ends = (self._signalled, self._output.broken)
        work = (
            self._watch(),
            self._read(),
            self._wait_until_done(),
            *(event.wait() for event in ends),
        )
        tasks = [asyncio.create_task(each) for each in work]
        try:
            finished, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
            if not any(event.is_set() for event in (*ends, self._done)):
                with suppress(stdin.InputLost):  # It is treated like the SIGHUP that comes with it.
                    finished.pop().result()
        finally:
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)

    async def _wait_until_done(self) -> None:
        """A host also waits until its guests have the result of the match."""
        await self._done.wait()
        if (match := self.session.scene.match) and match.over:
            await self.session.wait_for_results()

    async def _go(self) -> None:
        if self._answer is None or self._signalled.is_set():
            await interrupted(self.session)
        else:
            await self._table.leave(self._answer)

    def stop(self, answer: LeaveAnswer = "leave") -> None:
        self._answer = answer
        self._done.set()

    # Output

    async def _watch(self) -> None:
        async for update in self.session:
            if self._done.is_set():
                continue
            if isinstance(update, Refused):
                self._refusals += 1
                self.tell_refusal(update)
            elif isinstance(update, NewHost):
                self._moved = True
                self.tell_host(update)
            else:
                self._tell(update)
                await self._notice_count(update)
            async with self._changed:
                self._changed.notify_all()
            await self._output.drain()

    async def _notice_count(self, scene: Scene) -> None:
        match = scene.match
        if match and match.over and not scene.status.under_way and match.id != self._counted:
            self._counted = match.id
            await self.after_match(scene)

    def _tell(self, scene: Scene) -> None:
        last, self._last = self._last, scene
        back = last is not None and scene.connected and not last.connected
        if last and scene.connected != last.connected:
            self.tell_link(scene.connected)
        self.tell_table(scene, last)
        if self._moved and scene.connected and scene.chat:
            self._chat_told = min(self._chat_told, scene.chat[-1].number)
        for line in scene.chat:
            if line.number > self._chat_told:
                self._chat_told = line.number
                self.tell_chat(line)
        if scene.match and (scene.connected or scene.match.over):
            before = last.match if last and last.match and last.match.id == scene.match.id else None
            self._tell_progress(scene.match, before, back)
        self._moved &= not scene.connected

    def _tell_progress(self, match: MatchScene, before: MatchScene | None, back: bool) -> None:
        if before is None:
            self._rounds_told = []
        if self._moved:
            back = True
            both = zip(self._rounds_told, match.results, strict=False)
            self._rounds_told = [told for told, _ in takewhile(lambda two: eq(*two), both)]
        self._tell_rounds(match, match.round - 1)
        moved_on = before is None or _chances(before) != _chances(match)
        # While a move is being dealt with, the view is still the one from before it.
        if match.view and (back or moved_on) and not self._outdated(match, before, back):
            self.tell_view(match)
        self._tell_rounds(match, match.round)
        if match.over and not (before and before.over):
            self.tell_match(match)
        elif match.between_rounds and not match.over:
            self.session.ready()
        if match.my_move and self._input_is_null:
            self.stop()

    @staticmethod
    def _outdated(match: MatchScene, before: MatchScene | None, back: bool) -> bool:
        return bool(match.work and not back and before and before.step == match.step)

    def _tell_rounds(self, match: MatchScene, up_to: int) -> None:
        for result in match.results[len(self._rounds_told) : up_to]:
            self._rounds_told.append(result)
            self.tell_round(match, result)

    # Input

    async def _read(self) -> None:
        async for line in self._streams.lines():
            try:
                if line is None:
                    raise Refused(
                        Code.UNREADABLE,
                        msg("A line is over {most} bytes long.", most=stdin.LONGEST_LINE),
                    )
                line = in_english(line)
                verb, *rest = line.split(maxsplit=1) or [""]
                if plain(verb).lower() == "say":
                    self.session.say("".join(rest))
                elif command := plain(line):
                    await self.obey(command)
            except Refused as refused:
                self.tell_refusal(refused)
            await asyncio.sleep(0)  # A flood of lines must not starve the link.
            await self._output.drain()
            if self._done.is_set():
                break
        # The end of input means leaving, except for a watcher or a seat that never had input.
        if not (self._done.is_set() or self._input_is_null or self.session.scene.watching):
            await self.input_ended()
        await asyncio.Future()  # The seat goes when it is done, which may be later.

    async def input_ended(self) -> None:
        await self.settled()
        self.stop("keep" if self.session.host and not self._table.solo else "leave")

    async def obey(self, line: str) -> None:
        """A line that is not chat, with single spaces and nothing invisible."""
        scene = self.session.scene
        match line.lower().split():
            case ["tally"]:
                self.tell_tally(scene)
            case ["hand", "over", *name]:
                whom = " ".join(name).removeprefix("to ")
                await self._table.hand_over(heir(whom, await self.settled()))
            case _ if await club.obey(self.session, line):
                pass
            case _ if request := read_request(line, scene):
                await self._table.obey(Request(request))
            case _:
                await self._obey_move(line)

    async def _obey_move(self, line: str) -> None:
        move, at, step = (part.strip() for part in line.partition("@"))
        if at and not (step.isascii() and step.isdigit() and len(step) < 20):
            raise Refused(Code.UNREADABLE, msg("After @ comes the step of a view, as in draw @12."))
        await self.move(move, int(step) if at else None)

    async def move(self, typed: str, step: int | None) -> None:
        await self.settled()
        await self.session.move(typed, step)

    async def ask(self, request: m.Request, granted: Callable[[Scene], bool]) -> None:
        """Make a request, and wait a little for the table to grant it or to refuse."""
        refusals = self._refusals
        self.session.request(request)
        with suppress(TimeoutError):
            async with asyncio.timeout(_ANSWER_TIME), self._changed:
                await self._changed.wait_for(
                    lambda: self._refusals > refusals or granted(self.session.scene)
                )

    async def counted(self) -> Scene:
        """Let the host count a match that is over, since what follows it depends on that."""

        def counted() -> bool:
            scene = self.session.scene
            due = scene.match and scene.match.over and scene.match.id != self._counted
            return not (due and scene.connected)

        async with self._changed:
            await self._changed.wait_for(counted)
        return self.session.scene

    async def settled(self) -> Scene:
        """Let the last move land and be told first, so that `draw` and `pass` can come together.

        A wait for someone who is away may be long, and a later line may be the one that ends it.
        """

        def settled() -> bool:
            scene = self.session.scene
            busy = scene.match and (scene.match.pending or scene.match.work)
            return scene is self._last and not (busy and scene.connected and not lost_seats(scene))

        async with self._changed:
            await self._changed.wait_for(settled)
        return self.session.scene
