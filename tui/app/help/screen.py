"""The rules, the cards, why the deal is fair, and the keys of the screen beneath."""

from collections.abc import Sequence
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Container, HorizontalGroup, VerticalScroll
from textual.content import Content
from textual.widget import Widget
from textual.widgets import Tab, Tabs

from engine.catalog import GAMES
from engine.match import Rules
from engine.messages import Text, msg, pmsg
from tui.app.help.markdown_page import MarkdownPage
from tui.app.keys import bind
from tui.app.widgets.base import Dialog
from tui.app.widgets.chrome import FAINT, Footer, Heading, Line, content
from tui.app.widgets.showcase import Cards
from tui.common.games.catalog import GAME_UIS, ui_of
from tui.common.text.language import render
from tui.common.text.rulebook import fairness, rules_at, rules_of

_RULES, _CARDS, _KEYS = msg("Rules"), msg("Cards"), msg("Keys")


class HelpScreen(Dialog[None]):
    CSS_PATH = "help.tcss"
    AUTO_FOCUS = "#page"
    BINDINGS: ClassVar[list[BindingType]] = [
        bind("next_topic", "turn(1)", pmsg("footer", "topic"), priority=True, key_display="←→"),
        bind("previous_topic", "turn(-1)", priority=True),
        bind("other_game", footer=pmsg("footer", "other game")),
        bind("back", "close", pmsg("footer", "close")),
        bind("help", "close"),
    ]

    def __init__(
        self, game: str, keys: Sequence[tuple[str, Text, str]], rules: Rules | None = None
    ) -> None:
        """Each row of `keys` is an action's keys, meaning and name. `rules` are a table's."""
        super().__init__()
        self._game, self._keys, self._rules = game, keys, rules
        self._pages = {
            title: page for ui in GAME_UIS.values() for title, page in ui.guide.topics.items()
        } | {msg("Fair deal"): fairness}
        self._topics = [_RULES, _CARDS, *self._pages, _KEYS]
        tabs = (Tab(content(title), id=f"t{n}") for n, title in enumerate(self._topics))
        self._tabs = Tabs(*tabs)
        self._tabs.can_focus = False

    def compose(self) -> ComposeResult:
        yield Heading()
        yield self._tabs
        yield VerticalScroll(id="page")
        yield Footer()

    async def on_tabs_tab_activated(self) -> None:
        self.query_one(Heading).say(msg("How to play {game}", game=GAMES[self._game].title))
        page = self.query_one("#page")
        async with page.batch():
            await page.remove_children()
            await page.mount_all(self._content(self._topics[self._place]))
        page.scroll_home(animate=False)

    @property
    def _place(self) -> int:
        return int(self._tabs.active[1:])

    def _content(self, topic: Text) -> Sequence[Widget]:
        if topic == _CARDS:
            return [_reference(self._game)]
        if topic == _KEYS:
            return self._key_rows()
        if topic != _RULES:
            return [MarkdownPage(render(self._pages[topic]()))]
        here = self._rules
        return [
            MarkdownPage(
                render(rules_at(here) if here and here.name == self._game else rules_of(self._game))
            )
        ]

    def _key_rows(self) -> list[Widget]:
        spell = self.ocho.look.spell
        rows = (
            HorizontalGroup(
                Line(spell(key), classes="key"),
                Line(spell(render(meaning))),
                Line(name, classes="action faint"),
            )
            for key, meaning, name in self._keys
        )
        if not (path := self.ocho.settings_file()):
            return [*rows]
        yours = msg(
            "To use other keys, add lines like {line} under {section} in {path}",
            line='draw = "f"',
            section="[keys]",
            path=path,
        )
        return [*rows, Line(yours, id="yours", classes="faint")]

    def action_turn(self, step: int) -> None:
        self._tabs.active = f"t{(self._place + step) % len(self._topics)}"

    async def action_other_game(self) -> None:
        names = list(GAMES)
        self._game = names[(names.index(self._game) + 1) % len(names)]
        await self.on_tabs_tab_activated()


def _reference(game: str) -> Container:
    examples = ui_of(GAMES[game]).guide.reference
    rows = (
        HorizontalGroup(
            Cards(game, cards),
            Line(
                Content.assemble(
                    (render(title), "bold"), "\n", render(text), "\n", (render(note), FAINT)
                )
            ),
        )
        for cards, title, text, note in examples
    )
    several = any(" " in example.cards for example in examples)
    return Container(*rows, id="reference", classes="plays" if several else "")
