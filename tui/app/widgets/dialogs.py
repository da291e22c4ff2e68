"""Small questions and notices. Their words are plain text, and every answer can be tapped."""

import asyncio
from collections.abc import Awaitable, Callable, Mapping
from typing import TypeVar

from textual.app import ComposeResult
from textual.containers import Container
from textual.widgets import Button, Input

from engine.messages import Text, msg
from net import OchoError
from tui.app.services import Services
from tui.app.widgets.base import Dialog
from tui.app.widgets.chrome import Line, Panel, content
from tui.common.process.background import in_background
from tui.common.text.language import render

Outcome = TypeVar("Outcome")

_ROW = 36
"""Answers that are wider than this go one beneath the other."""


def answers(labels: Mapping[str, Text], stacked: bool = False) -> Container:
    buttons = (Button(content(label), id=id, compact=True) for id, label in labels.items())
    return Container(*buttons, classes="answers -stacked" if stacked else "answers")


class Box(Dialog[Outcome]):
    CSS_PATH = "../widgets/dialogs.tcss"  # From the folder of any subclass.


class Confirm(Box[str]):
    """Closes with the key of the chosen answer. The first answer has the focus."""

    def __init__(self, title: Text, text: Text, **labels: Text) -> None:
        super().__init__()
        stacked = sum(len(render(label)) + 3 for label in labels.values()) > _ROW
        self._panel = Panel(title, Line(text), answers(labels or {"ok": msg("OK")}, stacked))

    def compose(self) -> ComposeResult:
        yield self._panel

    def on_button_pressed(self, event: Button.Pressed) -> None:
        self.answer(event.button.id)


class Prompt(Box[str]):
    """Asks for a line until `check` raises no `OchoError`, and closes with what it returns."""

    def __init__(
        self,
        title: Text,
        text: Text,
        check: Callable[[str], str],
        value: str = "",
        problem: Text = "",
    ) -> None:
        super().__init__()
        self._check = check
        self._input = Input(value, compact=True)
        self._problem = Line(problem, classes="problem")
        buttons = answers({"ok": msg("OK"), "cancel": msg("Cancel")})
        self._panel = Panel(title, Line(text), self._input, self._problem, buttons)

    def compose(self) -> ComposeResult:
        yield self._panel

    def on_input_submitted(self) -> None:
        try:
            self.answer(self._check(self._input.value))
        except OchoError as error:
            self._problem.say(error.message)

    def on_button_pressed(self, event: Button.Pressed) -> None:
        if event.button.id == "ok":
            self.on_input_submitted()
        else:
            self.action_close()


class Waiting(Box[Outcome | OchoError]):
    """Does something slow that can be cancelled, and closes with its outcome or its error."""

    def __init__(self, text: Text, work: Callable[[], Awaitable[Outcome]]) -> None:
        super().__init__()
        self.line, self._work = Line(text), work
        self._uncovered = asyncio.Event()

    def compose(self) -> ComposeResult:
        yield Panel(msg("One moment"), self.line, answers({"cancel": msg("Cancel")}))

    def on_mount(self) -> None:
        self.run_worker(self._do())

    async def _do(self) -> None:
        outcome: Outcome | OchoError
        try:
            outcome = await self._work()
        except OchoError as error:
            outcome = error
        while not self.is_active:  # Only the topmost screen can close.
            self._uncovered.clear()
            await self._uncovered.wait()
        self.answer(outcome)

    def on_screen_resume(self) -> None:
        self._uncovered.set()

    def on_button_pressed(self) -> None:
        self.action_close()

    def action_close(self) -> None:
        self.workers.cancel_node(self)
        super().action_close()


async def with_progress(app: Services, work: Callable[[], Outcome]) -> Outcome | None:
    """Do work on a thread, behind a `Waiting` if it proves slow. None if the player cancels it."""
    dialog: Waiting[Outcome] = Waiting("", lambda: job)
    slow_or_done = asyncio.Event()

    def show(progress: Text) -> None:
        dialog.line.say(progress)
        slow_or_done.set()

    job = asyncio.create_task(in_background(work, show))
    job.add_done_callback(lambda _: slow_or_done.set())
    try:
        await slow_or_done.wait()
        outcome = job.result() if job.done() else await app.push_screen_wait(dialog)
    finally:
        job.cancel()
    if isinstance(outcome, OchoError):
        raise outcome
    return outcome
