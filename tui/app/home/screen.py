"""The first screen: pick a game, and a way to a table.

Whatever it leads to is imported only when it is chosen, so that this is up at once.
"""

import asyncio
from dataclasses import replace
from functools import partial
from importlib import import_module
from typing import TYPE_CHECKING, ClassVar

from textual import events, on, work
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import HorizontalGroup, VerticalGroup, VerticalScroll
from textual.widgets import OptionList

from engine.catalog import GAMES
from net.errors import OchoError
from net.text import check_name, login_name
from tui.app.home.parts import GameTile, Logo, menu_row
from tui.app.keys import actions_of, bind
from tui.app.services import WayIn
from tui.app.widgets.base import Page
from tui.app.widgets.chrome import Footer, KeyButton, Line

if TYPE_CHECKING:
    from net.session import Session
    from tui.common.opening.resumable import Unfinished

_SETTLE = 0.2
"""Seconds to leave the screen to paint, before the network and the database are loaded."""
_WAYS = [
    ("quick_play", "Quick play", "Sit at an open {} table, or host one"),
    ("bots", "Play against bots", "{} on this machine, with no network"),
    ("host", "Host a table", "Set up {} your way, and invite friends"),
    ("join", "Join a table", "See who is hosting, or type an address"),
    ("learn", "Learn to play", "{} in five minutes, on a real table"),
]
_PLACES = [
    ("rules", "Rules"),
    ("leaderboard", "Leaderboard"),
    ("history", "History"),
    ("profiles", "Profiles"),
    ("settings", "Settings"),
]


class HomeScreen(Page[None]):
    AUTO_FOCUS = "OptionList"
    BINDINGS: ClassVar[list[BindingType]] = [
        bind("previous_game", "turn(-1)", "game", priority=True, key_display="←→"),
        bind("next_game", "turn(1)", priority=True),
        *(bind(action) for action, *_ in (*_WAYS, *_PLACES)),
        bind("rename"),
        bind("help", "rules", "help"),
        bind("forget", footer="forget that match"),
        bind("quit", "app.quit", "quit"),
    ]

    def __init__(self) -> None:
        super().__init__()
        self.game = next(iter(GAMES))
        self._unfinished: list[Unfinished] = []
        self._menu = OptionList(compact=True)
        self._player = KeyButton("rename", f"Playing as {self.ocho.player}")
        self._draw()

    def compose(self) -> ComposeResult:
        with VerticalScroll(can_focus=False), VerticalGroup(id="home"):
            with HorizontalGroup(id="masthead"):
                yield Logo()
                with VerticalGroup():
                    yield Line("Card games for friends on one network", classes="faint")
                    yield self._player
            tiles = (GameTile(game, game.name == self.game) for game in GAMES.values())
            yield HorizontalGroup(*tiles, id="games")
            yield self._menu
            buttons = (KeyButton(action, words) for action, words in _PLACES)
            yield HorizontalGroup(*buttons, id="places")
        yield Footer()

    @on(events.ScreenResume)
    def _come_back(self) -> None:
        self._player.say(f"Playing as {self.ocho.player}")  # Profiles may have changed it.
        self.set_timer(_SETTLE, self._look_for_unfinished)

    @work(exclusive=True)
    async def _look_for_unfinished(self) -> None:
        await asyncio.to_thread(
            import_module, "tui.common.opening.resumable"
        )  # It loads all the network.
        from tui.common.opening.resumable import unfinished_matches

        # Not in the thread: looking locks profiles for a moment, and a table may be opening.
        if self.is_active and (found := unfinished_matches()) != self._unfinished:
            untouched = found and not self._unfinished and not self._menu.highlighted
            self._unfinished = found
            self.set_class(len(found) > 1, "-crowded")
            self._draw()
            if untouched:  # After a crash, Enter should lead back to the match.
                self._menu.highlighted = len(_WAYS)
                self.call_after_refresh(self._menu.scroll_home, animate=False)

    def _draw(self) -> None:
        for tile in self.query(GameTile):
            tile.choose(tile.game.name == self.game)
        title, row = GAMES[self.game].title, self._menu.highlighted or 0
        rows = [
            menu_row(self.ocho.key(way), words, hint.format(title)) for way, words, hint in _WAYS
        ]
        rows += [
            menu_row("»", each.words, each.hint(self.ocho.player)) for each in self._unfinished
        ]
        self._menu.set_options(rows)
        self._menu.highlighted = row if row < len(rows) else 0

    def action_turn(self, step: int) -> None:
        names = list(GAMES)
        self.game = names[(names.index(self.game) + step) % len(names)]
        self._draw()

    def on_game_tile_chosen(self, event: GameTile.Chosen) -> None:
        self.game = event.game
        self._draw()

    # Ways to a table

    @property
    def _chosen_match(self) -> "Unfinished | None":
        place = (self._menu.highlighted or 0) - len(_WAYS)
        return self._unfinished[place] if place >= 0 else None

    def on_option_list_option_highlighted(self) -> None:
        self.refresh_bindings()

    async def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        if match := self._chosen_match:
            from tui.app.connect import go_back

            self.ocho.enter(partial(go_back, self.ocho, match))
        else:
            await self.run_action(_WAYS[event.option_index][0])

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "forget" or self._chosen_match is not None

    @work
    async def action_forget(self) -> None:
        from tui.app.widgets.dialogs import Confirm

        match = self._chosen_match
        question = Confirm(
            "Forget this match?", "You will not be able to go back to it.", no="Keep", yes="Forget"
        )
        if match and await self.app.push_screen_wait(question) == "yes":
            try:
                match.forget()
            except OchoError as trouble:
                self.notify(str(trouble), severity="error")
            self._look_for_unfinished()

    def action_quick_play(self) -> None:
        from tui.app.connect import quick_play

        self._play(partial(quick_play, self.ocho, self.game))

    def action_bots(self) -> None:
        from tui.app.connect import against_bots

        self._play(partial(against_bots, self.ocho, self.game))

    def action_host(self) -> None:
        from tui.app.setup.screen import HostScreen

        self._play(lambda: self.app.push_screen_wait(HostScreen(self.game)))

    def action_join(self) -> None:
        from tui.app.home.join import JoinScreen

        self.ocho.enter(lambda: self.app.push_screen_wait(JoinScreen()))

    def _play(self, way_in: WayIn) -> None:
        """Before a first match of the chosen game, its lessons are offered."""
        from tui.app.widgets.dialogs import Confirm
        from tui.common.config.learned import first_time

        game, show = GAMES[self.game], self.app.push_screen_wait

        async def with_offer() -> "Session | None":
            if first_time(game):
                text = "Its lessons take five minutes. They stay on the home screen, under Learn."
                offer = Confirm(
                    f"New to {game.title}?", text, play="Just play", learn="Learn first"
                )
                if (answer := await show(offer)) is None:
                    return None
                if answer == "learn":
                    await show(self._lessons())
            return await way_in()

        self.ocho.enter(with_offer)

    # Other places

    def _lessons(self) -> Page[None]:
        from tui.app.learn.screen import LearnScreen

        return LearnScreen(self.game)

    def action_learn(self) -> None:
        self.app.push_screen(self._lessons())

    def action_profiles(self) -> None:
        from tui.app.players.screen import ProfilesScreen

        self.app.push_screen(ProfilesScreen())

    def action_rules(self) -> None:
        self.ocho.show_help(self.game, actions_of(self))

    def action_leaderboard(self) -> None:
        from tui.app.records.leaderboard import LeaderboardScreen

        self.app.push_screen(LeaderboardScreen(self.game))

    def action_history(self) -> None:
        from tui.app.records.history import HistoryScreen

        self.app.push_screen(HistoryScreen())

    def action_settings(self) -> None:
        from tui.app.settings.screen import SettingsScreen

        self.app.push_screen(SettingsScreen())

    def action_rename(self) -> None:
        from tui.app.widgets.dialogs import Prompt

        text = (
            "What should other players call you? A new name starts a new rating."
            " To keep yours, rename it under Profiles."
        )
        self.app.push_screen(
            Prompt("Your name", text, _checked_name, self.ocho.player), self._renamed
        )

    def _renamed(self, name: str | None) -> None:
        if name is not None:
            self.ocho.player = name or login_name()
            self.ocho.change_settings(replace(self.ocho.settings, name=name))
            self._player.say(f"Playing as {self.ocho.player}")


def _checked_name(typed: str) -> str:
    """Nothing stands for the login name."""
    return check_name(typed) if typed.strip() else ""
