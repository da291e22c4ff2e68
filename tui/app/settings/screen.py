"""How Ocho looks and sounds. Each change shows at once, and is saved."""

from contextlib import suppress
from dataclasses import replace
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Container, VerticalScroll

from net.errors import OchoError
from tui.app.widgets.base import BACK, FORMS, Page
from tui.app.widgets.chrome import Footer, Heading, Line, Panel
from tui.app.widgets.fields import FORM_KEYS, ChoiceControl, ControlHelp, FormControl, SwitchControl
from tui.app.widgets.showcase import Cards
from tui.common.config.settings import CARD_BACKS, SORTS, THEMES, load_settings, settings_path
from tui.common.games.catalog import GAME_UIS

_ROWS = [
    ("theme", "Theme", THEMES, "Three are dark, and two are light."),
    ("card_back", "Card back", CARD_BACKS, "Only you see it."),
    ("colour_blind", "Colour-blind", None, "Card colours that are easier to tell apart."),
    ("four_colour", "Four colours", None, "A colour for each suit in Otava."),
    ("ascii_only", "ASCII only", None, "For a terminal or font with no box or suit symbols."),
    ("animations", "Animations", None, "Show cards moving. They never delay a key."),
    ("bell", "Bell", None, "Ring when it is your turn."),
    ("sort", "Sort hand by", SORTS, "The order of your cards in Otava."),
    ("hosting", "Stand-in host", None, "Be ready to host a table whose host leaves or is lost."),
]


class SettingsScreen(Page[None]):
    CSS_PATH: ClassVar = [FORMS, "settings.tcss"]
    BINDINGS: ClassVar[list[BindingType]] = [
        *FORM_KEYS,
        BACK,
    ]

    def compose(self) -> ComposeResult:
        yield Heading("Settings")
        with VerticalScroll(classes="body", can_focus=False):
            with Container(id="columns"):
                with Panel("Settings", id="rows"):
                    for key, label, values, hint in _ROWS:
                        value = getattr(self.ocho.settings, key)
                        if values:
                            yield ChoiceControl(
                                key, label, {each: each for each in values}, value, hint
                            )
                        else:
                            yield SwitchControl(key, label, value, hint)
                with Panel("Preview", id="preview"):
                    yield from _previews()
            yield Line(classes="problem")
            yield ControlHelp()
            yield Line(f"Keys are changed in {settings_path()}", id="file", classes="faint")
        yield Footer()

    def on_mount(self) -> None:
        self._show_problem()

    def on_form_control_edited(self, event: FormControl.Edited) -> None:
        assert isinstance(event.field, ChoiceControl) and event.field.id
        self.ocho.change_settings(
            replace(self.ocho.settings, **{event.field.id: event.field.value})
        )
        self._show_problem()

    def _show_problem(self) -> None:
        problem = self.ocho.settings_problem
        kept = "The file is left as it is, so changes here last until you quit."
        remarks: list[str] = [f"{problem} {kept}"] if problem else []
        with suppress(OchoError):
            load_settings(remarks.append)
        self.query_one(".body > .problem", Line).say("\n".join(remarks))


def _previews() -> list[Cards]:
    """The games take turns, so that each is seen however few rows fit."""
    rows = [
        (place, Cards(game, cards))
        for game, ui in GAME_UIS.items()
        for place, cards in enumerate(ui.preview)
    ]
    return [cards for _, cards in sorted(rows, key=lambda row: row[0])]
