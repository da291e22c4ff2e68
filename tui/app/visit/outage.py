"""What a guest is asked once the host has been lost a while. It stays, and follows the votes."""

import asyncio

from textual import work
from textual.app import ComposeResult
from textual.content import Content
from textual.widgets import Button

from net.errors import Refused
from net.session import Session
from tui.app.widgets.chrome import Line, Panel, dotted
from tui.app.widgets.dialogs import Box, answers
from tui.common.presenters import outage
from tui.common.presenters.outage import Answer, OutagePrompt

_ANSWERS: dict[str, Answer] = {"wait": "wait", "carry-on": "carry on", "keep": "keep"}


class OutageDialog(Box[None]):
    def __init__(self, session: Session, prompt: OutagePrompt) -> None:
        super().__init__()
        self._session = session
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
            dotted(prompt.votes) if self.has_class("-short") else "\n".join(prompt.votes)
        )
        for button in self._buttons.query(Button):
            answer = _ANSWERS[button.id or ""]
            button.display = answer in prompt.choices
            tick = self.ocho.look.spell("✓ ") * (answer == prompt.chosen)
            button.label = Content(tick + prompt.choices.get(answer, ""))

    @work
    async def on_button_pressed(self, event: Button.Pressed) -> None:
        try:
            # Keeping the match closes the session, which must outlast this dialog.
            await asyncio.shield(outage.answer(self._session, _ANSWERS[event.button.id or ""]))
        except Refused as refused:
            self.notify(str(refused), severity="warning")
