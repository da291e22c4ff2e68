"""Setting a table: before hosting it, and again from its lobby.

The presets come first, and the single rules are on the page behind them.
"""

from functools import partial
from typing import ClassVar

from msgspec.structs import replace
from textual import work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import HorizontalGroup, VerticalScroll
from textual.widgets import Tab, Tabs

from engine.messages import Text, full_stop, msg, pmsg, sentences
from net import OchoError, Session, TableOptions
from tui.app import connect
from tui.app.keys import actions_of, bind, bind_keys
from tui.app.setup.new_table import NewTable
from tui.app.setup.rows import Presets, Row, Targets, ValueChosen, rows_for
from tui.app.widgets.base import BACK, FORMS, Page, Result
from tui.app.widgets.chrome import Footer, Heading, KeyButton, Line, content, dotted
from tui.app.widgets.dialogs import Confirm, Prompt
from tui.common.config import presets
from tui.common.controllers.options import Proposal
from tui.common.models.options import Fieldset
from tui.common.opening.clubs import club_id
from tui.common.text import words


class _Setup(Page[Result | None]):
    CSS_PATH: ClassVar = [FORMS, "setup.tcss"]
    AUTO_FOCUS = "#preset, #rounds Input"
    BINDINGS: ClassVar[list[BindingType]] = [
        BACK,
        bind("next_page", "turn(1)", pmsg("footer", "next page"), priority=True),
        bind("previous_page", "turn(-1)", priority=True),
        bind("apply", priority=True),
        bind("save_preset"),
        bind("delete_preset"),
        Binding("up", "move(-1)", show=False, priority=True),
        bind_keys("down", "move(1)", pmsg("footer", "choose"), key_display="↑↓", priority=True),
        bind("help", footer=pmsg("footer", "rules")),
    ]

    def __init__(self, proposal: Proposal, title: Text, apply: Text) -> None:
        super().__init__()
        self._proposal, self._words = proposal, (title, apply)
        self._page = next(iter(self._pages))
        self._body = VerticalScroll(classes="body", can_focus=False)
        self._summary = Line(id="summary")
        self._rows = rows_for(self._pages[self._page].fields)
        self._tabs = Tabs(
            *(Tab(content(each.title), id=page) for page, each in self._pages.items())
        )
        self._tabs.can_focus = False
        self._draw()

    @property
    def _pages(self) -> dict[str, Fieldset]:
        """By the ID of each one's tab."""
        return {f"page-{each.name}": each for each in self._proposal.fieldsets()}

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
        fields = proposal.fields()
        for row in self._rows:
            if isinstance(row, Row):
                row.set_class(row.field in proposal.options.rules.changed, "-changed")
                row.show(fields[row.field], proposal.refused.get(row.field), row.field == typing)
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
        pages = list(self._pages)
        await self._open(pages[(pages.index(self._page) + step) % len(pages)])

    async def on_tabs_tab_activated(self) -> None:
        await self._open(self._tabs.active or self._page)

    async def _open(self, page: str) -> None:
        self._tabs.active = page
        if page != self._page:
            self._page, self._rows = page, rows_for(self._pages[page].fields)
            self._draw()
            self.set_focus(None)
            async with self._body.batch():
                await self._body.remove_children()
                self._body.set_classes(["body", page])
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
        """Whether every value was accepted. If one was not, the focus goes to it."""
        for page, fieldset in self._pages.items():
            for field in (each for each in fieldset.fields if each.problem):
                await self._open(page)
                row = self.query_one(f"#{field.name}")
                self.set_focus(
                    next(each for each in self.focus_chain if row in each.ancestors_with_self)
                )
                self._complain(sentences(msg("Put this right first."), field.problem))
                return False
        return True

    def _complain(self, problem: Text) -> None:
        self._summary.add_class("problem")
        self._summary.say(problem)

    async def action_save_preset(self) -> None:
        proposal = self._proposal
        rules = proposal.options.rules

        def saved(name: str | None) -> None:
            if name:
                proposal.load_presets(name.casefold())
                self._draw()
                self.ocho.notify(msg("Saved as {name}.", name=name))

        if await self._settled():
            text = msg(
                "They are offered with the presets, and replace any that you saved by that name."
            )
            self.app.push_screen(
                Prompt(
                    msg("A name for these rules"), text, partial(presets.save_preset, rules=rules)
                ),
                saved,
            )

    @work
    async def action_delete_preset(self) -> None:
        proposal = self._proposal
        refused, game = proposal.refused.get("preset"), proposal.options.rules.name
        preset = proposal.presets[refused.typed if refused else proposal.preset]
        if not (self.query(Presets) and presets.is_saved(preset.name, game)):
            return
        question = Confirm(
            msg("Delete {preset}?", preset=preset.title),
            full_stop(preset.meaning),
            no=msg("Keep"),
            yes=msg("Delete"),
        )
        if await self.app.push_screen_wait(question) == "yes":
            try:
                presets.delete_preset(preset.name, game)
                proposal.load_presets()
                self._draw()
            except OchoError as error:
                self._complain(error.message)

    def action_help(self) -> None:
        rules = self._proposal.options.rules
        self.ocho.show_help(rules.name, actions_of(self), rules)


class HostScreen(_Setup[Session]):
    def __init__(self, game: str) -> None:
        self._table = NewTable(game)
        super().__init__(self._table, msg("Host a table"), msg("Open the table"))

    def _finish(self) -> None:
        self.run_worker(self._host())

    async def _host(self) -> None:
        table = self._table
        try:
            listening = replace(table.listening, club=club_id(table.club) if table.club else None)
            if session := await connect.host(
                self.ocho, table.options, table.occupancy.bots, listening
            ):
                self.dismiss(session)
        except OchoError as error:
            self._complain(error.message)


class OptionsScreen(_Setup[TableOptions]):
    def __init__(self, proposal: Proposal) -> None:
        super().__init__(proposal, msg("Table options"), msg("Apply"))

    def _finish(self) -> None:
        self.dismiss(self._proposal.options)
