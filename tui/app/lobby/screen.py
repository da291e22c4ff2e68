"""A table between matches. Its owner sets it up and starts; everyone else sees the same, live."""

from typing import ClassVar

from textual import on, work
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Container, HorizontalGroup, Vertical, VerticalScroll
from textual.widgets import Input

from engine.messages import Text, msg, pmsg, sentences
from net import Host, OchoError, Refused, Scene, Session, TableOptions, check_name
from net.protocol import messages as m
from tui.app.keys import bind, bind_keys
from tui.app.lobby.actions import LOCAL, action_of, button
from tui.app.lobby.panels import Invitation, Primer, QrCode, Ranking, Terms
from tui.app.lobby.roster import Roster
from tui.app.lobby.seats import Seats
from tui.app.widgets.base import Page
from tui.app.widgets.chat import REACTION_KEYS, ChatBox
from tui.app.widgets.chrome import Footer, Heading, KeyButton, Line, Panel
from tui.app.widgets.dialogs import Confirm, Prompt
from tui.common.controllers.lobby import LobbyController
from tui.common.intents.base import Intent, Request
from tui.common.opening.clubs import usual_club
from tui.common.opening.hosting import Way, open_way
from tui.common.presenters import club
from tui.common.presenters.evening import standings_line
from tui.common.presenters.lobby import lobby

_SEATING = ("add_bot", "level", "remove", "move_up", "move_down", "shuffle", "partner")
_OWNERS = ("start", *_SEATING, "preset", "options", "seal")
_OTHERS = ("copy", "qr", "ssh", "roster", "take_seat", "let_in", "club")


class LobbyScreen(Page[None]):
    CSS_PATH = "lobby.tcss"
    AUTO_FOCUS = "SeatList"
    BINDINGS: ClassVar[list[BindingType]] = [
        *(bind(name, action_of(name)) for name in _OWNERS + _OTHERS if name != "club"),
        bind("club", footer=pmsg("footer", "club")),
        bind("chat", footer=pmsg("footer", "chat")),
        bind("help", footer=pmsg("footer", "rules")),
        bind("leave", footer=pmsg("footer", "leave")),
        bind_keys("escape", "stop_typing", pmsg("footer", "stop typing"), priority=True),
        *REACTION_KEYS,
    ]

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, self._scene = session, session.scene
        self._networked = session.host is None or session.host.listening is not None
        self._controller = LobbyController(session)
        self.chat = ChatBox(session)
        self._heading, self._invitation = Heading(), Invitation()
        self._tally, self._state = Line(id="tally"), Line(id="state")
        self._club = Line(id="club")
        self._usual_club = usual_club() if self._networked and session.host else ""
        self._seats, self._terms, self._ranking = Seats(), Terms(), Ranking()
        self._primer = Primer()
        self._start = button("start", msg("Start"), classes="main")
        self.set_class(not self._networked, "-alone", update=False)
        self._draw()  # Before the first paint, which would otherwise be made twice.

    def compose(self) -> ComposeResult:
        yield self._heading
        with VerticalScroll(classes="body", can_focus=False):
            yield self._invitation
            yield self._club
            yield self._tally
            with Container(id="columns"):
                with Vertical(id="left"):
                    yield self._seats
                    if self._networked:
                        yield self._ranking
                        yield self._primer
                with Vertical(id="right"):
                    yield self._terms
                    yield (
                        Panel(msg("Chat"), self.chat, id="chat")
                        if self._networked
                        else self._primer
                    )
                yield from self._scan_panel()
        with HorizontalGroup(id="bar"):
            yield self._state
            yield button("take_seat", msg("Take a seat"), classes="main")
            yield self._start
        yield Footer()

    def _scan_panel(self) -> ComposeResult:
        if self._host and self._host.web_url:
            yield Panel(msg("Scan to join"), QrCode(self._host.web_url), id="scan")

    def on_mount(self) -> None:
        self._offer_buttons()

    @property
    def _host(self) -> Host | None:
        """The table, while it is hosted here and others can come to it."""
        return self._session.host if self._networked else None

    def show(self, scene: Scene) -> None:
        could, self._scene = self._can("club"), scene
        self._draw()
        if could != self._can("club"):
            self.refresh_bindings()
        self._offer_buttons()
        if self._networked:
            self.chat.show(scene)
        if isinstance(self.app.screen, Roster):
            self.app.screen.show(scene.roster)
        if not self.chatting:
            self.action_stop_typing()

    def _draw(self) -> None:
        scene, status = self._scene, self._scene.status
        states = {"-owner": scene.owner, "-ranked": bool(status.ranking), "-host": bool(self._host)}
        self.update_classes(states, update=self.is_mounted)
        self._view = view = lobby(scene, self._networked)
        self._heading.say(view.heading)
        self._invitation.show(self._host)
        self._tally.say(standings_line(status.evening))
        self._club.say(self._about_club())
        self._seats.show(view, scene.owner, status.options.rules.partnered)
        self._terms.show(view)
        self._ranking.show(view.ranking)
        self._primer.show(status.options.rules.name, view.house_rules)
        self._state.say(view.state.text)
        self._state.set_class(view.state.tone == "warning", "problem")
        self._start.say(view.start)

    def _about_club(self) -> Text:
        if not (self._usual_club and club.may_choose(self._scene)):
            return club.standing(self._scene)
        key = self.ocho.key("club")
        return msg("Press {key} to play for the club {club}.", key=key, club=self._usual_club)

    # What can be done

    def _offered(self, name: str) -> Intent | None:
        return self._view.offers.get(name) or self._seats.offers.get(name)

    def _can(self, name: str) -> bool:
        scene = self._scene
        local = {
            "options": self._offered("preset"),
            "roster": not self._scene.status.host_dealt,
            "let_in": self._view.removed,
            "club": self._networked and (club.may_choose(scene) or club.may_ask_to_join(scene)),
            "copy": self._host,
            "qr": self._host,
            "ssh": self._host and not self._host.ssh,
        }
        return bool(local[name] if name in LOCAL else self._offered(name))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "send":
            return self._can(str(parameters[0]))
        if action in ("chat", "react"):
            return self._networked
        if action == "stop_typing":
            return self.chatting
        return action not in LOCAL or self._can(action)

    def _offer_buttons(self) -> None:
        for each in self.query(KeyButton):
            possible = self._can(each.id or "")
            if each.has_class("main"):
                each.display = possible
            else:
                each.disabled = not possible

    def on_option_list_option_highlighted(self) -> None:
        self._offer_buttons()

    def action_send(self, name: str) -> None:
        intent = self._offered(name)
        assert intent
        self._controller.obey(intent)
        if isinstance(intent, Request) and isinstance(intent.request, m.SwapSeats):
            self._seats.list.highlighted = intent.request.other  # It follows the player.

    def action_options(self) -> None:
        from tui.app.setup.screen import OptionsScreen

        self._controller.reading()
        self.app.push_screen(OptionsScreen(self._controller.propose()), self._configure)

    def _configure(self, options: TableOptions | None) -> None:
        if options:
            self._controller.obey(Request(m.Configure(options)))

    def action_let_in(self) -> None:
        people = {f"person-{n}": each for n, each in enumerate(self._view.removed)}

        def answered(answer: str | None) -> None:
            if answer in people and (intent := people[answer].ask):
                self._controller.obey(intent)

        labels = {id: each.label for id, each in people.items()} | {"cancel": msg("Cancel")}
        text = msg("Someone who was removed cannot join until you let them in.")
        self.app.push_screen(Confirm(msg("Let someone back in"), text, **labels), answered)

    @work(exclusive=True)
    async def action_club(self) -> None:
        ask = self.app.push_screen_wait
        if name := self._scene.status.club:
            question = club.invitation(name)
            if answer := await ask(Confirm(*question[:2], no=question.no, yes=question.yes)):
                self._session.club.answer(answer == "yes")
            return
        text = sentences(club.ABOUT, msg("A new name founds a new club."))
        if name := await ask(Prompt(msg("Play for a club"), text, check_name, self._usual_club)):
            try:
                await self._session.choose_club(name)
            except Refused as refused:
                self.ocho.notify(refused.message, severity="warning")

    def action_roster(self) -> None:
        self.app.push_screen(Roster(self._scene.roster))

    def action_copy(self) -> None:
        assert self._host and self._host.invitation
        self.app.copy_to_clipboard(self._host.invitation)
        self.ocho.notify(
            msg("Copied. If your terminal does not allow that, hold Shift and select the line.")
        )

    async def action_qr(self) -> None:
        """The first press lets browsers in, if they could not come yet."""
        assert self._host
        if url := self._host.web_url:
            from tui.app.lobby.qr import QrScreen

            self.app.push_screen(QrScreen(url))
        else:
            await self._open("web")
            await self.query_one("#columns").mount_all(self._scan_panel())

    async def action_ssh(self) -> None:
        await self._open("ssh")

    async def _open(self, way: Way) -> None:
        assert self._host and self.ocho.servers
        try:
            await open_way(self._host, way, self.ocho.servers)
        except OchoError as error:
            self.ocho.notify(error.message, severity="error")
        self._invitation.show(self._host)

    @property
    def chatting(self) -> bool:
        return isinstance(self.focused, Input)

    def action_chat(self) -> None:
        self.chat.start_typing()

    def action_react(self, place: int) -> None:
        self.chat.react(place)

    @on(ChatBox.Closed)
    def action_stop_typing(self) -> None:
        """Put the focus where keys work the lobby."""
        self.set_focus(self._seats.list if self._scene.owner else None)

    def action_help(self) -> None:
        rules = self._scene.status.options.rules
        actions = [*_OWNERS] if self._scene.owner else []
        actions += [each for each in _OTHERS if self._can(each)]
        if self._networked:
            actions += ["chat", *(each.id for each in REACTION_KEYS if each.id)]
        self._controller.reading()
        self.ocho.show_help(rules.name, [*actions, "leave"], rules)

    def action_leave(self) -> None:
        self.ocho.ask_to_leave()
