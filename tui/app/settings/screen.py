"""How Ocho looks and sounds. Each change shows at once, and is saved."""

from contextlib import suppress
from dataclasses import replace
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Container, VerticalScroll

from engine.messages import Text, joined, msg, pmsg, sentences
from net import OchoError
from tui.app.keys import bind
from tui.app.language import language_hint
from tui.app.widgets.base import FORMS, Page
from tui.app.widgets.chrome import Footer, Heading, Line, Panel
from tui.app.widgets.fields import FORM_KEYS, ChoiceControl, ControlHelp, FormControl, SwitchControl
from tui.app.widgets.showcase import Cards
from tui.common.config.settings import CARD_BACKS, SORTS, THEMES, load_settings
from tui.common.games.catalog import GAME_UIS
from tui.common.text.language import LANGUAGES

_ROWS = [
    ("theme", msg("Theme"), THEMES, msg("Three are dark, and two are light.")),
    ("card_back", msg("Card back"), CARD_BACKS, msg("Only you see it.")),
    ("colour_blind", msg("Colour-blind"), None, msg("Card colours that are easier to tell apart.")),
    ("four_colour", msg("Four colours"), None, msg("A colour for each suit in Otava.")),
    (
        "ascii_only",
        msg("ASCII only"),
        None,
        msg("For a terminal or font with no box or suit symbols."),
    ),
    ("animations", msg("Animations"), None, msg("Show cards moving. They never delay a key.")),
    ("bell", msg("Bell"), None, msg("Ring when it is your turn.")),
    ("sort", msg("Sort hand by"), SORTS, msg("The order of your cards in Otava.")),
    (
        "hosting",
        msg("Stand-in host"),
        None,
        msg("Be ready to host a table whose host leaves or is lost."),
    ),
]
_LABELS = {
    "midnight": pmsg("a theme", "midnight"),
    "felt": pmsg("a theme", "felt"),
    "ember": pmsg("a theme", "ember"),
    "paper": pmsg("a theme", "paper"),
    "daylight": pmsg("a theme", "daylight"),
    "weave": pmsg("a card back", "weave"),
    "dots": pmsg("a card back", "dots"),
    "waves": pmsg("a card back", "waves"),
    "stars": pmsg("a card back", "stars"),
    "plain": pmsg("a card back", "plain"),
    "rank": pmsg("an order of cards", "rank"),
    "suit": pmsg("an order of cards", "suit"),
}


class SettingsScreen(Page[bool]):
    """Its result is whether the language changed, in which case the screen beneath is stale."""

    CSS_PATH: ClassVar = [FORMS, "settings.tcss"]
    BINDINGS: ClassVar[list[BindingType]] = [
        *FORM_KEYS,
        bind("back", footer=pmsg("footer", "back")),
    ]
    LEFT_OUT: ClassVar[tuple[str, ...]] = ()

    def compose(self) -> ComposeResult:
        yield Heading(msg("Settings"))
        with VerticalScroll(classes="body", can_focus=False):
            with Container(id="columns"):
                with Panel(msg("Settings"), id="rows"):
                    for key, label, values, hint in _ROWS:
                        if key in self.LEFT_OUT:
                            continue
                        value = getattr(self.ocho.settings, key)
                        if values:
                            yield ChoiceControl(
                                key, label, {each: _LABELS[each] for each in values}, value, hint
                            )
                        else:
                            yield SwitchControl(key, label, value, hint)
                    tag = self.ocho.language
                    yield ChoiceControl(
                        "language", msg("Language"), LANGUAGES, tag, language_hint(tag)
                    )
                with Panel(msg("Preview"), id="preview"):
                    yield from _previews()
            yield Line(classes="problem")
            yield ControlHelp()
            if path := self.ocho.settings_file():
                yield Line(msg("Keys are changed in {path}", path=path), id="file", classes="faint")
        yield Footer()

    def action_back(self) -> None:
        self.dismiss(self.ocho.language != self._first_language)

    def on_mount(self) -> None:
        self._first_language = self.ocho.language
        self._show_problem()

    async def on_form_control_adjusted(self, event: FormControl.Adjusted) -> None:
        assert isinstance(event.field, ChoiceControl) and event.field.id
        key, value = event.field.id, event.field.value
        if key == "language":
            self.ocho.change_language(value)
            await self.recompose()
            self.query_one("#language", FormControl).take_focus()
        else:
            self.ocho.change_settings(replace(self.ocho.settings, **{key: value}))
        self._show_problem()

    def _show_problem(self) -> None:
        problem = self.ocho.settings_problem
        kept = msg("The file is left as it is, so changes here last until you quit.")
        remarks: list[Text] = [sentences(problem, kept)] if problem else []
        with suppress(OchoError):
            load_settings(remarks.append)
        self.query_one(".body > .problem", Line).say(joined(*remarks, separator="\n"))


def _previews() -> list[Cards]:
    """The games' rows alternate, so that each game is seen however few rows fit."""
    rows = [
        (place, Cards(game, cards))
        for game, ui in GAME_UIS.items()
        for place, cards in enumerate(ui.preview)
    ]
    return [cards for _, cards in sorted(rows, key=lambda row: row[0])]
