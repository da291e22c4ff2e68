"""A table between matches. Its owner sets it up and starts; everyone else sees the same, live."""

from typing import TYPE_CHECKING, ClassVar

from msgspec.structs import replace
from textual import on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Container, HorizontalGroup, Vertical, VerticalScroll
from textual.widgets import Input

from engine.catalog import LEVELS
from net.guest.scene import Scene
from net.host.shell import Host
from net.protocol import messages as m
from net.protocol.options import TableOptions
from net.session import Session
from tui.app.keys import bind
from tui.app.lobby.panels import Invitation, Primer, QrCode, Ranking, Terms
from tui.app.lobby.roster import Roster
from tui.app.lobby.seats import Seats
from tui.app.widgets.base import Page
from tui.app.widgets.chat import REACTION_KEYS, ChatBox
from tui.app.widgets.chrome import Footer, Heading, KeyButton, Line, Panel
from tui.common.presenters import notes, situation

if TYPE_CHECKING:
    from tui.app.setup.proposal import Proposal

_SEATING = ("add_bot", "level", "remove", "move_up", "move_down", "shuffle", "partner")
_OWNERS = ("start", *_SEATING, "preset", "options", "seal")
_OTHERS = ("copy", "qr", "roster", "take_seat")


class LobbyScreen(Page[None]):
    CSS_PATH = "lobby.tcss"
    AUTO_FOCUS = "SeatList"
    BINDINGS: ClassVar[list[BindingType]] = [
        *map(bind, _OWNERS + _OTHERS),
        bind("chat", footer="chat"),
        bind("help", footer="rules"),
        bind("leave", footer="leave"),
        Binding("escape", "rest", "stop typing", priority=True),
        *REACTION_KEYS,
    ]

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, self._scene = session, session.scene
        self._networked = session.host is None or session.host.door is not None
        self._filled: Scene | None = None
        self._presets: Proposal | None = None
        self.chat = ChatBox(session)
        self._heading, self._invitation = Heading(), Invitation()
        self._tally, self._state = Line(id="tally"), Line(id="state")
        self._seats, self._terms, self._ranking = Seats(), Terms(), Ranking()
        self._primer = Primer(session.scene.status.options.rules)
        self._start = KeyButton("start", "Start", classes="main")
        self.set_class(not self._networked, "-alone", update=False)
        self._draw()  # Before the first paint, which would otherwise be made twice.

    def compose(self) -> ComposeResult:
        yield self._heading
        with VerticalScroll(classes="body", can_focus=False):
            yield self._invitation
            yield self._tally
            with Container(id="columns"):
                with Vertical(id="left"):
                    yield self._seats
                    if self._networked:
                        yield self._ranking
                        yield self._primer
                with Vertical(id="right"):
                    yield self._terms
                    yield Panel("Chat", self.chat, id="chat") if self._networked else self._primer
                if self._host and self._host.web_url:
                    yield Panel("Scan to join", QrCode(self._host.web_url), id="scan")
        with HorizontalGroup(id="bar"):
            yield self._state
            yield KeyButton("take_seat", "Take a seat", classes="main")
            yield self._start
        yield Footer()

    def on_mount(self) -> None:
        self._offer_buttons()

    @property
    def _host(self) -> Host | None:
        """The table, while it is hosted here and others can come to it."""
        return self._session.host if self._networked else None

    def show(self, scene: Scene) -> None:
        self._scene = scene
        if not scene.owner:
            self._presets = None  # Someone else may change the game.
        self._draw()
        self._offer_buttons()
        if self._networked:
            self.chat.show(scene)
        if isinstance(self.app.screen, Roster):
            self.app.screen.show(scene.roster)
        if not self.chatting:
            self.action_rest()

    def _draw(self) -> None:
        scene, status = self._scene, self._scene.status
        states = {"-owner": scene.owner, "-ranked": bool(status.ranking), "-host": bool(self._host)}
        self.update_classes(states, update=self.is_mounted)
        self._heading.say(f"{status.host}'s table" if self._networked else "Against bots")
        self._invitation.show(self._host)
        self._tally.say(notes.tally(status))
        self._seats.show(scene)
        self._terms.show(scene, self._networked)
        self._ranking.show(status.ranking)
        self._primer.show(status.options.rules)
        self._state.say(situation.lobby_state(scene, self._networked))
        self._state.set_class(not scene.connected or self._blocked, "problem")
        self._start.say("Start with bots" if situation.bots_missing(scene) else "Start")

    @property
    def _blocked(self) -> bool:
        return bool(self._scene.status.obstacle) and not situation.bots_missing(self._scene)

    # What can be done

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        scene, status, seat = self._scene, self._scene.status, self._seats.chosen
        if action in _OWNERS and not (scene.owner and scene.connected):
            return False
        chair = None if seat is None else status.seats[seat]
        rules = status.options.rules
        sides = {rules.side(each) for each in (seat, scene.seat) if each is not None}
        return {
            "add_bot": len(status.seats) < status.options.seats,
            "level": bool(chair and chair.level),
            "remove": bool(chair and chair.identity != scene.me),
            "move_up": bool(seat),
            "move_down": seat is not None and seat + 1 < len(status.seats),
            "shuffle": len(status.seats) > 1,
            "partner": rules.partnered and len(sides) > 1,
            "seal": self._networked,
            "roster": self._networked and status.options.sealed,
            "copy": bool(self._host),
            "qr": bool(self._host and self._host.web_url),
            "take_seat": any(c.identity == scene.me and not c.wants_seat for c in status.watchers),
            "chat": self._networked,
            "react": self._networked,
            "rest": self.chatting,
        }.get(action, True)

    def _offer_buttons(self) -> None:
        for button in self.query(KeyButton):
            possible = self.check_action(button.id or "", ())
            if button.has_class("main"):
                button.display = possible
            else:
                button.disabled = not possible

    def on_option_list_option_highlighted(self) -> None:
        self._offer_buttons()

    def action_start(self) -> None:
        if not (situation.bots_missing(self._scene) and self._scene is self._filled):
            self._filled = self._scene  # A double click must not bring the bots twice.
            situation.start(self._session)

    def action_add_bot(self) -> None:
        self._session.request(m.AddBot())

    def action_level(self) -> None:
        seat = self._seats.chosen
        if seat is not None and (level := self._scene.status.seats[seat].level):
            following = LEVELS[(LEVELS.index(level) + 1) % len(LEVELS)]
            self._session.request(m.SetLevel(seat, following))

    def action_remove(self) -> None:
        if (seat := self._seats.chosen) is not None:
            self._session.request(m.Remove(seat))

    def action_move_up(self) -> None:
        self._move(-1)

    def action_move_down(self) -> None:
        self._move(1)

    def _move(self, step: int) -> None:
        if (seat := self._seats.chosen) is not None:
            self._session.request(m.SwapSeats(seat, seat + step))
            self._seats.list.highlighted = seat + step

    def action_shuffle(self) -> None:
        self._session.request(m.ShuffleSeats())

    def action_partner(self) -> None:
        if (seat := self._seats.chosen) is not None and self._scene.seat is not None:
            self._session.request(m.Partner(self._scene.seat, seat))

    def _propose(self) -> "Proposal":
        from tui.app.setup.proposal import Proposal

        status = self._scene.status
        return Proposal(status.options, status.web, len(status.seats))

    def action_preset(self) -> None:
        """The round of presets comes back to the rules that it began with."""
        self._presets = self._presets or self._propose()
        self._presets.next_preset()
        options = replace(self._scene.status.options, rules=self._presets.options.rules)
        self._session.request(m.Configure(options))

    def action_options(self) -> None:
        from tui.app.setup.screen import OptionsScreen

        self.app.push_screen(OptionsScreen(self._propose()), self._configure)

    def action_roster(self) -> None:
        self.app.push_screen(Roster(self._scene.roster))

    def action_seal(self) -> None:
        options = self._scene.status.options
        self._configure(replace(options, sealed=not options.sealed))

    def _configure(self, options: TableOptions | None) -> None:
        if options:
            self._presets = None
            self._session.request(m.Configure(options))

    def action_take_seat(self) -> None:
        self._session.request(m.TakeSeat())

    def action_copy(self) -> None:
        assert self._host and self._host.invitation
        self.app.copy_to_clipboard(self._host.invitation)
        self.notify("Copied. If your terminal does not allow that, hold Shift and select the line.")

    def action_qr(self) -> None:
        from tui.app.lobby.qr import QrScreen

        assert self._host and self._host.web_url
        self.app.push_screen(QrScreen(self._host.web_url))

    @property
    def chatting(self) -> bool:
        return isinstance(self.focused, Input)

    def action_chat(self) -> None:
        self.chat.start_typing()

    def action_react(self, place: int) -> None:
        self.chat.react(place)

    @on(ChatBox.Closed)
    def action_rest(self) -> None:
        """Put the focus where keys work the lobby."""
        self.set_focus(self._seats.list if self._scene.owner else None)

    def action_help(self) -> None:
        rules = self._scene.status.options.rules
        actions = [*_OWNERS] if self._scene.owner else []
        actions += [each for each in _OTHERS if self.check_action(each, ())]
        if self._networked:
            actions += ["chat", *(each.id for each in REACTION_KEYS if each.id)]
        self.ocho.show_help(rules.name, [*actions, "leave"], rules)

    def action_leave(self) -> None:
        self.ocho.ask_to_leave()
