"""The dialog for a guest whose host has been lost a while. It stays open, and shows the votes."""

import asyncio

from textual import work
from textual.app import ComposeResult
from textual.widgets import Button

from engine.messages import Series, joined
from net import Refused
from tui.app.widgets.chrome import Line, Panel, content, dotted
from tui.app.widgets.dialogs import Box, answers
from tui.common.controllers.table import TableController
from tui.common.presenters.outage import OutageAnswer, OutagePrompt

_ANSWERS: dict[str, OutageAnswer] = {"wait": "wait", "carry-on": "carry on", "keep": "keep"}


class OutageDialog(Box[None]):
    def __init__(self, table: TableController, prompt: OutagePrompt) -> None:
        super().__init__()
        self._table = table
        self._text, self._votes = Line(), Line(id="votes")
        self._buttons = answers(dict.fromkeys(_ANSWERS, ""), stacked=True)
        self._panel = Panel("", self._text, self._votes, self._buttons)
        self._prompt = prompt

    def compose(self) -> ComposeResult:
        yield self._panel

    def on_mount(self) -> None:
        self.show(self._prompt)

    def show(self, prompt: OutagePrompt) -> None:
        self._prompt = prompt
        self._panel.retitle(prompt.title)
        self._text.say(prompt.text)
        self._votes.say(
            dotted(prompt.votes) if self.has_class("-short") else Series(prompt.votes, "\n")
        )
        for button in self._buttons.query(Button):
            answer = _ANSWERS[button.id or ""]
            button.display = answer in prompt.choices
            tick = self.ocho.look.spell("✓ ") if answer == prompt.chosen else ""
            button.label = content(joined(tick, prompt.choices.get(answer, "")))

    @work
    async def on_button_pressed(self, event: Button.Pressed) -> None:
        try:
            # Keeping the match closes the session, which must outlast this dialog.
            await asyncio.shield(self._table.answer_outage(_ANSWERS[event.button.id or ""]))
        except Refused as refused:
            self.ocho.notify(refused.message, severity="warning")
