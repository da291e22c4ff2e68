"""The chat: recent lines, a place to type, and reactions that take one key or one tap."""

from pathlib import Path
from typing import ClassVar

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical, VerticalScroll
from textual.content import Content
from textual.message import Message
from textual.widgets import Input, Static

from engine.messages import msg
from net import CHAT_POINTS, Refused, Scene, Session
from net.protocol.messages import Chat
from tui.app.keys import bind
from tui.app.services import InOcho
from tui.app.widgets.chrome import content
from tui.common.text.guides import REACTIONS
from tui.common.text.language import render

REACTION_KEYS = [bind(f"react_{place + 1}", f"react({place})") for place in range(len(REACTIONS))]
"""For a screen whose `action_react` calls `ChatBox.react`."""


class _Reactions(Static, InOcho):
    def on_mount(self) -> None:
        markup = "[@click=react({})][b]$key[/b] $words[/]"
        self.update(
            Content(" ").join(
                Content.from_markup(
                    markup.format(place),
                    key=self.ocho.key(f"react_{place + 1}"),
                    words=render(words),
                )
                for place, words in enumerate(REACTIONS)
            )
        )

    def action_react(self, place: int) -> None:
        self.query_ancestor(ChatBox).react(place)


class ChatBox(Vertical, InOcho):
    """Sending a line leaves the cursor here, so that the next one cannot be taken for moves."""

    DEFAULT_CSS = Path(__file__).with_suffix(".tcss").read_text(encoding="utf-8")
    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape", "close", show=False)]

    class Closed(Message):
        """The person has done typing: Escape, or Enter on an empty line."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._chat: tuple[Chat, ...] = ()
        self._lines = Static(content(msg("Nobody has spoken yet."), "$text-muted"))
        self._input = Input(
            placeholder=render(msg("Say something")),
            max_length=CHAT_POINTS,
            select_on_focus=False,
            compact=True,
        )

    def compose(self) -> ComposeResult:
        with VerticalScroll(can_focus=False):
            yield self._lines
        yield _Reactions()
        yield self._input

    def on_mount(self) -> None:
        self.query_one(VerticalScroll).anchor()

    def show(self, scene: Scene) -> None:
        if scene.chat != self._chat:
            self._chat = scene.chat
            self._lines.update(
                Content("\n").join(
                    Content.assemble((line.name, "bold $text-accent"), " ", line.text)
                    for line in scene.chat
                )
            )

    def start_typing(self) -> None:
        self.screen.set_focus(self._input)

    @property
    def draft(self) -> str:
        return self._input.value

    @draft.setter
    def draft(self, text: str) -> None:
        self._input.value = text
        self._input.action_end()

    def react(self, place: int) -> None:
        self._say(render(REACTIONS[place]))

    def action_close(self) -> None:
        self.screen.set_focus(None)
        self.post_message(self.Closed())

    @on(Input.Submitted)
    def _submit(self, event: Input.Submitted) -> None:
        event.stop()
        if not event.value.strip():
            self.action_close()
        elif self._say(event.value):
            self._input.clear()

    def _say(self, text: str) -> bool:
        try:
            self._session.say(text)
        except Refused as refused:
            self.ocho.notify(refused.message, severity="warning")
            return False
        return self._session.scene.connected
