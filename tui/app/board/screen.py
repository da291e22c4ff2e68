"""A match under way: the board, and all that a player or a watcher can do at it."""

from collections.abc import Sequence
from contextlib import closing
from typing import ClassVar

from textual import work
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.widget import Widget

from net.errors import OchoError
from net.guest.scene import Scene
from net.protocol.messages import GiveSeat, Pause, TakeSeat
from net.session import Session
from net.store.database import Database
from net.store.history import record_of
from tui.app.board.play import PlayScreen
from tui.app.keys import bind
from tui.app.widgets.buttons import Button
from tui.app.widgets.chat import REACTION_KEYS, ChatBox
from tui.app.widgets.dialogs import Confirm
from tui.common.controllers.live_match import LiveMatch
from tui.common.controllers.scores import go_on, has_read
from tui.common.presenters.notes import seat_claims


class TableScreen(PlayScreen):
    BINDINGS: ClassVar[list[BindingType]] = [
        bind("play", "go_on"),
        bind("chat"),
        bind("pause"),
        bind("take_seat"),
        bind("give_seat"),
        bind("review"),
        bind("leave"),
        *REACTION_KEYS,
    ]

    def __init__(self, session: Session, game: str) -> None:
        super().__init__(game, LiveMatch(session))
        self.session, self.chat = session, ChatBox(session)
        self.show(session.scene)  # So that the first layout is the right one.

    def beneath_log(self) -> ComposeResult:
        yield self.chat

    def show(self, scene: Scene) -> None:
        playing = self.scene and not self.match.between_rounds
        if playing and scene.match and scene.match.between_rounds:
            self.ocho.ignore_input()
        self.chat.show(scene)
        super().show(scene)

    def menu(self, scene: Scene) -> Sequence[Button]:
        pause = "resume" if scene.status.paused else "pause"
        return [
            Button("cancel", "cards", "chat") if self.chatting else Button("chat", "chat", "chat"),
            Button("scores", "scores", "scores"),
            *([Button("pause", pause, pause)] if scene.owner and not self.match.over else []),
            Button("help", "help", "help"),
            Button("leave", "leave", "leave"),
        ]

    def buttons(self, scene: Scene) -> Sequence[Button]:
        match = self.match
        if match.over:
            return [
                Button("play", "play again", "go_on", main=True),
                Button("review", "review", "review"),
                Button("leave", "leave", "leave"),
            ]
        if self.scores_asked:
            return [Button("cancel", "back to the cards", "back", main=True)]
        if match.seat is None:
            if any(each.identity == scene.me and each.wants_seat for each in scene.status.watchers):
                return [Button("", "watching until a seat is free", "take_seat", enabled=False)]
            return [Button("take_seat", "watching: ask for a seat", "take_seat", main=True)]
        if match.between_rounds:
            if has_read(self.session):
                return [Button("", "waiting for the others", "go_on", enabled=False)]
            return [Button("play", "next round", "go_on", main=True)]
        hints = scene.status.options.hints
        offered = self.hand.buttons() if match.view else []
        return [button for button in offered if hints or button.name != "hint"]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """A key that would do nothing is left unbound, as another layout may have a use for it."""
        scene = self.session.scene
        return {
            "review": self.match.over,
            "take_seat": self.match.seat is None,
            "give_seat": scene.owner and bool(seat_claims(scene.status)),
        }.get(action, True)

    # Playing

    async def action_go_on(self) -> None:
        if self.match.between_rounds:
            await go_on(self.session)
        self.action_back()

    def action_pause(self) -> None:
        assert self.scene
        self.session.request(Pause(not self.scene.status.paused))

    action_resume = action_pause

    def action_take_seat(self) -> None:
        self.session.request(TakeSeat())

    @work(exclusive=True, group="seat")
    async def action_give_seat(self) -> None:
        assert self.scene
        for watcher, seat in seat_claims(self.scene.status):
            name = self.scene.status.seats[seat].name
            text = (
                f"{watcher.name} is watching from another machine. Anyone can type a name, so make"
                " sure that it is them. The seat is theirs from the next round."
            )
            asking = Confirm(f"Give them {name}'s seat?", text, no="No", yes="Give the seat")
            if await self.app.push_screen_wait(asking) == "yes":
                self.session.request(GiveSeat(seat, watcher.identity or b""))

    @work(exclusive=True, group="review")
    async def action_review(self) -> None:
        try:
            with closing(Database.open()) as db:
                record = record_of(db, self.match.id)
            await self.ocho.review(record, self.match.seat or 0)
        except OchoError as trouble:
            self.notify(str(trouble), severity="error")

    def action_leave(self) -> None:
        self.ocho.ask_to_leave()

    # Chat

    def keep_focus(self, part: Widget | None) -> None:
        """Whatever happens at the table, it never takes the keys from someone who is typing."""
        if not self.chatting:
            super().keep_focus(part)

    @property
    def chatting(self) -> bool:
        """Not the same as having the focus, which is lost while another window is in front."""
        return self.has_class("-chatting")

    def _set_chatting(self, chatting: bool) -> None:
        if chatting != self.chatting:
            self.set_class(chatting, "-chatting")
            self.draw()

    def action_chat(self) -> None:
        self._set_chatting(not self.chatting)
        if self.chatting:
            self.chat.start_typing()

    def action_react(self, place: int) -> None:
        self.chat.react(place)

    def on_chat_box_closed(self) -> None:
        self._set_chatting(False)

    def on_descendant_focus(self) -> None:
        if self.focused:
            self._set_chatting(self.chat.has_focus_within)
