"""Setting a table: before hosting it, and again from its lobby.

The presets come first, and the single rules are on the page behind them.
"""

from typing import ClassVar

from textual import work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import HorizontalGroup, VerticalScroll
from textual.widgets import Tab, Tabs

from net.errors import Code, OchoError, Refused
from net.protocol.options import TableOptions
from net.session import Session
from tui.app import connect
from tui.app.keys import actions_of, bind
from tui.app.setup.proposal import NewTable, Proposal
from tui.app.setup.rows import Presets, Row, Targets, ValueChosen, rows_for
from tui.app.widgets.base import BACK, FORMS, Page, Result
from tui.app.widgets.chrome import Footer, Heading, KeyButton, Line, dotted
from tui.app.widgets.dialogs import Confirm, Prompt
from tui.common.config import presets
from tui.common.text import words


class _Setup(Page[Result | None]):
    CSS_PATH: ClassVar = [FORMS, "setup.tcss"]
    AUTO_FOCUS = "#preset, #rounds Input"
    BINDINGS: ClassVar[list[BindingType]] = [
        BACK,
        bind("next_page", "turn(1)", "next page", priority=True),
        bind("previous_page", "turn(-1)", priority=True),
        bind("apply", priority=True),
        bind("save_preset"),
        bind("delete_preset"),
        Binding("up", "move(-1)", show=False, priority=True),
        Binding("down", "move(1)", "choose", key_display="↑↓", priority=True),
        bind("help", footer="rules"),
    ]

    def __init__(self, proposal: Proposal, title: str, apply: str) -> None:
        super().__init__()
        self._proposal, self._words = proposal, (title, apply)
        self._page = next(iter(proposal.pages()))
        self._body = VerticalScroll(classes="body", can_focus=False)
        self._summary = Line(id="summary")
        self._rows = rows_for(proposal.pages()[self._page])
        self._tabs = Tabs(*(Tab(page, id=_tab(page)) for page in self._titles))
        self._tabs.can_focus = False
        self._draw()

    @property
    def _titles(self) -> list[str]:
        return list(self._proposal.pages())

    def compose(self) -> ComposeResult:
        title, apply = self._words
        yield Heading(title)
        yield self._tabs
        with self._body:
            yield from self._rows
        with HorizontalGroup(id="bar"):
            yield self._summary
            yield KeyButton("apply", apply, classes="main")
        yield Footer()

    def _draw(self, typing: str = "") -> None:
        proposal = self._proposal
        fields = {field.name: field for field in proposal.pages()[self._page]}
        for row in self._rows:
            if isinstance(row, Row):
                row.set_class(row.field in proposal.options.rules.changed, "-changed")
                row.show(fields[row.field], proposal.held.get(row.field), row.field == typing)
            elif isinstance(row, Presets):
                row.show(proposal)
            elif isinstance(row, Targets):
                row.show(fields["target"])
        game, length, *_ = words.table_options(proposal.options)
        self._summary.remove_class("problem")
        self._summary.say(dotted([game, proposal.presets[proposal.preset].title, length]))

    def on_value_chosen(self, event: ValueChosen) -> None:
        self._proposal.set(event.name, event.value)
        self._draw(typing=event.name if event.typed else "")

    def on_descendant_blur(self) -> None:
        if not self._summary.has_class("problem"):
            self._draw()

    # From row to row, and page to page

    async def action_move(self, step: int) -> None:
        chain = self.focus_chain
        place = (chain.index(self.focused) if self.focused in chain else -1) + step
        if 0 <= place < len(chain):
            self.set_focus(chain[place])
        else:
            await self.action_turn(step)
            self.set_focus(self.focus_chain[min(0, step)])

    async def action_turn(self, step: int) -> None:
        titles = self._titles
        await self._open(titles[(titles.index(self._page) + step) % len(titles)])

    async def on_tabs_tab_activated(self) -> None:
        await self._open(
            next((t for t in self._titles if _tab(t) == self._tabs.active), self._page)
        )

    async def _open(self, page: str) -> None:
        self._tabs.active = _tab(page)
        if page != self._page:
            self._page, self._rows = page, rows_for(self._proposal.pages()[page])
            self._draw()
            self.set_focus(None)
            async with self._body.batch():
                await self._body.remove_children()
                self._body.set_classes(["body", _tab(page)])
                await self._body.mount_all(self._rows)
            self._body.scroll_home(animate=False)
            self.set_focus(self.focus_chain[0])

    # What can be done

    async def action_apply(self) -> None:
        if await self._settled():
            self._finish()

    def _finish(self) -> None:
        raise NotImplementedError

    async def _settled(self) -> bool:
        """If a value is still refused, go to it."""
        held = self._proposal.held
        for page, fields in self._proposal.pages().items():
            for name in (field.name for field in fields if field.name in held):
                await self._open(page)
                row = self.query_one(f"#{name}")
                self.set_focus(
                    next(each for each in self.focus_chain if row in each.ancestors_with_self)
                )
                self._complain(f"Put this right first. {held[name].reason}")
                return False
        return True

    def _complain(self, problem: str) -> None:
        self._summary.add_class("problem")
        self._summary.say(problem)

    async def action_save_preset(self) -> None:
        proposal = self._proposal
        rules = proposal.options.rules

        def save(name: str) -> str:
            try:
                return presets.save_preset(name, rules)
            except OchoError as trouble:
                raise Refused(Code.NAME, str(trouble)) from None

        def saved(name: str | None) -> None:
            if name:
                proposal.load_presets(name.casefold())
                self._draw()
                self.notify(f"Saved as {name}.")

        if await self._settled():
            text = "They are offered with the presets, and replace any that you saved by that name."
            self.app.push_screen(Prompt("A name for these rules", text, save), saved)

    @work
    async def action_delete_preset(self) -> None:
        proposal = self._proposal
        held, game = proposal.held.get("preset"), proposal.options.rules.name
        preset = proposal.presets[held.value if held else proposal.preset]
        if not (self.query(Presets) and presets.is_saved(preset.name, game)):
            return
        question = Confirm(f"Delete {preset.title}?", f"{preset.meaning}.", no="Keep", yes="Delete")
        if await self.app.push_screen_wait(question) == "yes":
            try:
                presets.delete_preset(preset.name, game)
                proposal.load_presets()
                self._draw()
            except OchoError as trouble:
                self._complain(str(trouble))

    def action_help(self) -> None:
        rules = self._proposal.options.rules
        self.ocho.show_help(rules.name, actions_of(self), rules)


def _tab(page: str) -> str:
    return f"page-{page.split()[0].lower()}"


class HostScreen(_Setup[Session]):
    def __init__(self, game: str) -> None:
        self._table = NewTable(game)
        super().__init__(self._table, "Host a table", "Open the table")

    def _finish(self) -> None:
        self.run_worker(self._host())

    async def _host(self) -> None:
        table = self._table
        try:
            if session := await connect.host(self.ocho, table.options, table.bots, table.door):
                self.dismiss(session)
        except OchoError as trouble:
            self._complain(str(trouble))


class OptionsScreen(_Setup[TableOptions]):
    def __init__(self, proposal: Proposal) -> None:
        super().__init__(proposal, "Table options", "Apply")

    def _finish(self) -> None:
        self.dismiss(self._proposal.options)
