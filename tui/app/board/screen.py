"""A match under way: the board, and all that a player or a watcher can do at it."""

from collections.abc import Sequence
from contextlib import closing
from typing import ClassVar

from textual import work
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.widget import Widget

from engine.messages import Series, msg, pmsg
from net import Database, OchoError, Refused, Scene, Session, record_of
from tui.app.board.play import PlayScreen
from tui.app.board.stage import MatchEnd
from tui.app.keys import bind
from tui.app.widgets.buttons import BarButton
from tui.app.widgets.chat import REACTION_KEYS, ChatBox
from tui.app.widgets.dialogs import Confirm
from tui.common.controllers.live_match import LiveMatch
from tui.common.controllers.table import TableController
from tui.common.intents.table import ChangeGame, GoOn
from tui.common.models.evening import Podium
from tui.common.models.table import TableAction, TableModel, WaitChoice
from tui.common.presenters.dealer import wait_choice
from tui.common.presenters.sheet import present_sheet
from tui.common.presenters.table import ASK_FOR_A_SEAT, pause_request, present_table, story
from tui.common.text.language import render

_LANDING_TIME = 1.0

_AGAIN = BarButton("play", pmsg("button", "play again"), "go_on", main=True)
_LEAVE = BarButton("leave", pmsg("button", "leave"), "leave")
_BUTTONS: dict[TableAction, BarButton] = {
    "play again": _AGAIN,
    "back to the lobby": _AGAIN._replace(label=pmsg("button", "back to the lobby")),
    "next match": _AGAIN._replace(label=pmsg("button", "next match")),
    "podium": _AGAIN._replace(label=pmsg("button", "to the podium")),
    "change the game": BarButton("change_game", pmsg("button", "change game"), "change_game"),
    "next round": _AGAIN._replace(label=pmsg("button", "next round")),
    "wait for the others": BarButton("", msg("waiting for the others"), "go_on", enabled=False),
    "ask for a seat": BarButton(
        "take_seat", msg("watching: ask for a seat"), "take_seat", main=True
    ),
    "wait for a seat": BarButton(
        "", msg("watching until a seat is free"), "take_seat", enabled=False
    ),
}
"""The table's buttons that go at the foot. The others are in the menu, or on the turn line."""
_WAIT = BarButton("pause", pmsg("button", "wait, or deal again"), "pause", main=True)
_PAUSE: dict[TableAction, BarButton] = {
    "pause": BarButton("pause", pmsg("button", "pause"), "pause"),
    "resume": BarButton("pause", pmsg("button", "resume"), "resume"),
}


class TableScreen(PlayScreen):
    BINDINGS: ClassVar[list[BindingType]] = [
        bind("play", "go_on"),
        bind("chat"),
        bind("pause"),
        bind("take_seat"),
        bind("give_seat"),
        bind("review"),
        bind("change_game"),
        bind("recap"),
        bind("leave"),
        *REACTION_KEYS,
    ]

    def __init__(self, session: Session, game: str) -> None:
        super().__init__(game, LiveMatch(session))
        self.session, self._controller = session, TableController(session)
        self.chat = ChatBox(session)
        self.chat.display = not self._controller.solo
        self._landing = False
        """The match is just over, and the felt stays until its last card is seen to land."""
        self._podium_hidden = False
        """The player has asked for the last scores again."""
        self.table = self.present(session.scene)
        self._asking: Confirm | None = None
        """Whether to wait for someone or deal again."""
        self.show(session.scene)  # So that the first layout is the right one.

    def beneath_log(self) -> ComposeResult:
        yield self.chat

    def show(self, scene: Scene) -> None:
        playing = self.scene and not self.match.between_rounds
        if playing and scene.match and scene.match.between_rounds:
            self.ocho.ignore_input()
            if scene.match.over and self.ocho.settings.animations:
                self._landing = True
                self.set_timer(_LANDING_TIME, self._landed)
        self.chat.show(scene)
        super().show(scene)
        if self._asking and self._asking.is_active and not wait_choice(scene):
            self._asking.dismiss(None)

    def present(self, scene: Scene) -> TableModel:
        return present_table(scene, self._controller.scores_read)

    def _landed(self) -> None:
        self._landing = False
        self.draw()

    def staged(self) -> MatchEnd | Podium | None:
        if self._landing or not (self.scene and self.match.over):
            return None
        if self.table.podium and not self._podium_hidden:
            return self.table.podium
        sheet = present_sheet(self.scene)
        last_moves = Series(story(self.match, 2), " · ")
        return MatchEnd(sheet.winners, last_moves, sheet.evening)

    def menu(self, scene: Scene) -> Sequence[BarButton]:
        chat = BarButton("chat", pmsg("button", "chat"), "chat")
        if self.chatting:
            chat = BarButton("cancel", pmsg("button", "cards"), "chat")
        pause = None if self.table.wait_choice else self.table.pause
        return [
            *([] if self._controller.solo else [chat]),
            BarButton("scores", pmsg("button", "scores"), "scores"),
            *([_PAUSE[pause.action]] if pause else []),
            BarButton("help", pmsg("button", "help"), "help"),
            _LEAVE,
        ]

    def buttons(self, scene: Scene) -> Sequence[BarButton]:
        buttons = [_BUTTONS[each.action] for each in self.table.buttons if each.action in _BUTTONS]
        if self.match.over:
            recap = BarButton("recap", pmsg("button", "copy the recap"), "recap")
            review = BarButton("review", pmsg("button", "review"), "review")
            buttons.sort(key=lambda button: button.name == "change_game")
            return [*buttons, *([recap] if self.table.podium else []), review, _LEAVE]
        if self.scores_asked:
            return [BarButton("cancel", pmsg("button", "back to the cards"), "back", main=True)]
        waiting = [_WAIT] if self.table.wait_choice else []
        if waiting and not self.match.my_move:
            return waiting
        if buttons or not self.match.view:
            return buttons
        hints = scene.status.options.hints
        return [*waiting, *(each for each in self.hand.buttons() if hints or each.name != "hint")]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """A key that would do nothing is left unbound, as another keyboard layout may need it."""
        return {
            "review": self.match.over,
            "change_game": any(each.action == "change the game" for each in self.table.buttons),
            "recap": self.table.podium is not None,
            "take_seat": self.match.seat is None,
            "give_seat": bool(self.table.seat_offers),
            "chat": not self._controller.solo,
            "react": not self._controller.solo,
        }.get(action, True)

    def action_help(self) -> None:
        chat = ("chat", *(key.id or "" for key in REACTION_KEYS))
        idle = [each for each in ("change_game", "recap") if not self.check_action(each, ())]
        self.open_help(without=[*idle, *(chat if self._controller.solo else ())])

    # The table's requests

    async def action_go_on(self) -> None:
        await self._go_on(GoOn())
        self.action_back()

    async def action_change_game(self) -> None:
        await self._go_on(ChangeGame())

    async def _go_on(self, intent: GoOn | ChangeGame) -> None:
        """The screen stays up for a moment after the table is left, and still takes keys."""
        try:
            await self._controller.obey(intent)
        except Refused as refused:
            self.ocho.notify(refused.message, severity="warning")

    def action_scores(self) -> None:
        self._podium_hidden = bool(self.table.podium) and not self._podium_hidden
        super().action_scores()

    def action_recap(self) -> None:
        assert self.table.podium
        self.app.copy_to_clipboard(render(self.table.podium.recap))
        self.app.push_screen(
            Confirm(
                msg("Copied, if your terminal allows it"),
                self.table.podium.recap,
                cancel=msg("Close"),
            )
        )

    async def action_pause(self) -> None:
        """Someone who may not pause asks all the same, and the table tells them why not."""
        if choice := self.table.wait_choice:
            self._choose_to_wait(choice)
        else:
            await self._controller.obey(pause_request(self.scene or self.session.scene))

    action_resume = action_pause

    @work(exclusive=True, group="wait")
    async def _choose_to_wait(self, choice: WaitChoice) -> None:
        """The countdown stops first, so that it cannot run out while the question is read."""
        await self._controller.obey(choice.wait)
        self._asking = Confirm(
            choice.title, choice.text, no=msg("Keep waiting"), yes=msg("Deal again")
        )
        if await self.app.push_screen_wait(self._asking) == "yes":
            await self._controller.obey(choice.deal_again)
        self._asking = None

    async def action_take_seat(self) -> None:
        await self._controller.obey(ASK_FOR_A_SEAT)

    @work(exclusive=True, group="seat")
    async def action_give_seat(self) -> None:
        for offer in self.table.seat_offers:
            asking = Confirm(
                msg("Give them {name}'s seat?", name=offer.absent),
                msg(
                    "{name} is watching from another machine. Anyone can type a name, so make sure"
                    " that it is them. The seat is theirs from the next round.",
                    name=offer.watcher,
                ),
                no=msg("No"),
                yes=msg("Give the seat"),
            )
            if await self.app.push_screen_wait(asking) == "yes":
                await self._controller.obey(offer.ask)

    @work(exclusive=True, group="review")
    async def action_review(self) -> None:
        try:
            with closing(Database.open()) as db:
                record = record_of(db, self.match.id)
            await self.ocho.review(record, self.match.seat or 0)
        except OchoError as error:
            self.ocho.notify(error.message, severity="error")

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
