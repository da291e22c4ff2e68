"""Finding a table: the live list of those on the network, or an address."""

from collections.abc import Sequence
from typing import ClassVar

from textual import events, work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import HorizontalGroup, Vertical
from textual.widgets import Input

from engine.messages import Text, msg, pmsg
from net import Address, OchoError, Refused, Session, TableNotice, code_in, parse_address
from net.lan import discovery
from tui.app import connect
from tui.app.keys import bind, bind_keys
from tui.app.widgets.base import BACK, FORMS, Page
from tui.app.widgets.chrome import Footer, Heading, KeyButton, Line, Panel
from tui.app.widgets.fields import SwitchControl
from tui.app.widgets.grid import DataGrid, Figures
from tui.common.opening.joining import addresses_of
from tui.common.presenters import records
from tui.common.text.language import render

_SEARCHING = msg(
    "Looking for tables on this network...\n\n"
    "None yet. Some networks hide them, but an address always works."
)
_NOT_SEARCHING = msg(
    "Looking for tables is turned off by OCHO_DISCOVERY.\n\nAn address always works."
)


class JoinScreen(Page[Session | None]):
    CSS_PATH: ClassVar = [FORMS, "join.tcss"]
    AUTO_FOCUS = "Input"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up", "app.focus_previous", show=False),
        Binding("down", "app.focus_next", show=False),
        bind_keys("tab", "app.focus_next", pmsg("footer", "next")),
        bind("join_table", "join"),
        BACK,
    ]

    def __init__(self, code: str | None = None, watch: bool = False) -> None:
        super().__init__()
        self._code = code
        self._notices: list[TableNotice] = []
        self._browser = discovery.TableBrowser(self.show)
        self._grid = DataGrid(
            msg("Game"),
            pmsg("column", "Host"),
            Figures(msg("Seats")),
            pmsg("column", "Entry"),
            pmsg("column", "State"),
            msg("Address"),
        )
        example = msg("{address}, or the whole invitation", address="192.168.1.5:8808")
        self._address = Input(placeholder=render(example), compact=True)
        self._watch = SwitchControl("watch", msg("Only watch"), watch)

    def compose(self) -> ComposeResult:
        yield Heading(msg("Join a table"))
        with Vertical(classes="body"):
            empty = Line(_SEARCHING if discovery.enabled() else _NOT_SEARCHING, id="empty")
            yield Panel(msg("Tables on this network"), self._grid, empty, id="tables")
            yield Panel(msg("Or type or paste an address"), self._address)
            with HorizontalGroup(id="bar"):
                yield self._watch
                yield KeyButton("join_table", msg("Join"), "join", classes="main")
            yield Line(classes="problem")
        yield Footer()

    async def on_mount(self) -> None:
        self.show([])
        await self._browser.start()

    async def on_unmount(self) -> None:
        await self._browser.close()

    def show(self, notices: list[TableNotice]) -> None:
        chosen, first = self._chosen, not self._notices
        self._notices = notices
        self._grid.fill(map(_row, notices))
        self._grid.display = bool(notices)
        self.query_one("#empty").display = not notices
        tables = [notice.table for notice in notices]
        # The cursor stays on its table as others come and go.
        if chosen and chosen.table in tables:
            self._grid.move_cursor(row=tables.index(chosen.table))
        if notices and first and not self._address.value:
            self._grid.focus()

    @property
    def _chosen(self) -> TableNotice | None:
        return self._notices[self._grid.cursor_row] if self._notices else None

    def on_data_table_row_selected(self) -> None:
        self._join_chosen()

    def on_input_submitted(self) -> None:
        self.action_join()

    def on_paste(self, event: events.Paste) -> None:
        """An invitation can be pasted wherever the focus is."""
        self._address.value = event.text
        self._address.focus()

    def action_join(self) -> None:
        typed = self._address.value
        if self._notices and not typed.strip():
            self._join_chosen()
            return
        try:
            self._join([parse_address(typed)], code_in(typed) or self._code)
        except Refused as refused:
            self._complain(
                refused.message if typed.strip() else msg("Type the host's address first.")
            )

    def _join_chosen(self) -> None:
        if notice := self._chosen:
            code = self._code if notice.private else None
            self._join(addresses_of(notice), code)

    @work
    async def _join(self, addresses: Sequence[Address], code: str | None) -> None:
        self._complain("")
        try:
            if session := await connect.join(self.ocho, addresses, code, self._watch.value):
                self.dismiss(session)
        except OchoError as error:
            self._complain(error.message)

    def _complain(self, problem: Text) -> None:
        self.query_one(".problem", Line).say(problem)


def _row(notice: TableNotice) -> list[Text]:
    full = notice.seated >= notice.seats
    return [
        records.title(notice.game),
        notice.host,
        msg("{seated} of {seats}", seated=notice.seated, seats=notice.seats),
        pmsg("a table", "private") if notice.private else pmsg("a table", "public"),
        pmsg("a table", "under way")
        if notice.under_way
        else pmsg("a table", "full")
        if full
        else pmsg("a table", "open"),
        notice.addresses[0],
    ]
