"""The list of profiles, and what a player can do with theirs."""

from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import ClassVar

from textual import work
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Vertical

from engine.messages import msg, pmsg, sentences
from net import Profiles, export_profile, rename_profile, short
from tui.app.keys import bind
from tui.app.widgets.base import BACK, FORMS, Page
from tui.app.widgets.chrome import Footer, Heading, Line, Panel
from tui.app.widgets.dialogs import Prompt
from tui.app.widgets.grid import DataGrid
from tui.common.presenters import records

_EMPTY = msg("No profile yet. One is made when you first play, or you can import yours.")
_ABOUT = msg("A profile is a name and a key. Ratings and seats belong to the key.")


class ProfilesScreen(Page[None]):
    CSS_PATH: ClassVar = [FORMS, "players.tcss"]
    BINDINGS: ClassVar[list[BindingType]] = [
        bind("use_profile", footer=pmsg("footer", "play as"), priority=True),
        bind("rename_profile", footer=pmsg("footer", "rename")),
        bind("export", footer=pmsg("footer", "export")),
        bind("import", footer=pmsg("footer", "import")),
        BACK,
    ]

    def __init__(self) -> None:
        super().__init__()
        self._names: list[str] = []
        self._grid = DataGrid(msg("Name"), pmsg("of a profile", "Key"), "")

    def compose(self) -> ComposeResult:
        yield Heading(msg("Profiles"))
        with Vertical(classes="body"):
            yield Panel(msg("Players of this machine"), self._grid, Line(id="empty"))
            yield Line(_ABOUT, id="about")
        yield Footer()

    def on_mount(self) -> None:
        self._show(self.ocho.player)

    def _show(self, chosen: str) -> None:
        files = Profiles().all(partial(self.ocho.notify, severity="warning"))
        self._names = list(files)
        self._grid.fill(
            [
                name,
                short(file.identity.public),
                pmsg("beside a name", "you") if self._is_me(name) else "",
            ]
            for name, file in files.items()
        )
        self._grid.display = bool(files)
        self._grid.focus()
        if chosen in files:
            self._grid.move_cursor(row=self._names.index(chosen))
        self.query_one("#empty", Line).say("" if files else _EMPTY)
        self.refresh_bindings()

    def _is_me(self, name: str) -> bool:
        return name.casefold() == self.ocho.player.casefold()

    def _become(self, name: str) -> None:
        self.ocho.player = name
        self.ocho.change_settings(replace(self.ocho.settings, name=name))

    @property
    def _chosen(self) -> str:
        return self._names[self._grid.cursor_row]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return bool(self._names) or action not in ("use_profile", "rename_profile", "export")

    def on_data_table_row_selected(self) -> None:
        self.action_use_profile()

    def action_use_profile(self) -> None:
        self._become(self._chosen)
        self._show(self._chosen)

    @work(exclusive=True)
    async def action_rename_profile(self) -> None:
        old = self._chosen
        text = msg(
            "What should {name} be called? The rating and the matches stay theirs.", name=old
        )
        prompt = Prompt(msg("Rename"), text, partial(rename_profile, old), old)
        if new := await self.ocho.push_screen_wait(prompt):
            if self._is_me(old):
                self._become(new)
            self._show(new)

    @work(exclusive=True)
    async def action_export(self) -> None:
        write = records.at_typed_path(partial(export_profile, self._chosen))
        text = sentences(
            msg("Write {name}'s profile to this new file.", name=self._chosen), records.SECRET_KEY
        )
        if path := await self.ocho.push_screen_wait(
            Prompt(msg("Export"), text, write, "ocho-profile.json")
        ):
            self.ocho.notify(msg("Wrote {path}", path=path))

    @work(exclusive=True)
    async def action_import(self) -> None:
        def take(path: Path) -> None:
            self.ocho.notify(records.imported_profile(path))

        text = msg("Type or drop here a profile that was exported on another machine.")
        if await self.ocho.push_screen_wait(
            Prompt(msg("Import"), text, records.at_typed_path(take))
        ):
            self._show(next((name for name in Profiles().all() if name not in self._names), ""))
