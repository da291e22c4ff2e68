"""The first screen: pick a game, and a way to a table.

Whatever it leads to is imported only when it is chosen, so that this screen shows at once.
"""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from importlib import import_module
from typing import TYPE_CHECKING, ClassVar

from textual import events, on, work
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import HorizontalGroup, VerticalGroup, VerticalScroll
from textual.content import Content
from textual.widgets import OptionList

from engine.catalog import GAMES
from engine.messages import Text, msg, pmsg
from net import OchoError, check_name
from tui.app.home.parts import GameTile, Logo
from tui.app.keys import actions_of, bind
from tui.app.services import Connect
from tui.app.widgets.base import Page
from tui.app.widgets.chrome import Footer, KeyButton, Line, content

if TYPE_CHECKING:
    from net import Session
    from tui.common.opening.resumable import Unfinished

_SETTLE = 0.2
"""Seconds to leave the screen to paint, before the network and the database are loaded."""
_LABEL_CELLS = 22
_WAYS = ("quick_play", "bots", "host", "join", "learn")
_PLACES = [
    ("rules", msg("Rules")),
    ("leaderboard", msg("Leaderboard")),
    ("history", msg("History")),
    ("clubs", msg("Clubs")),
    ("profiles", msg("Profiles")),
    ("settings", msg("Settings")),
]


def _ways(game: Text) -> list[tuple[Text, Text]]:
    """The label and the hint of each of `_WAYS`."""
    return [
        (msg("Quick play"), msg("Sit at an open {game} table, or host one", game=game)),
        (msg("Play against bots"), msg("{game} on this machine, with no network", game=game)),
        (msg("Host a table"), msg("Set up {game} your way, and invite friends", game=game)),
        (msg("Join a table"), msg("See who is hosting, or type an address")),
        (msg("Learn to play"), msg("{game} in five minutes, on a real table", game=game)),
    ]


class HomeScreen(Page[None]):
    AUTO_FOCUS = "OptionList"
    BINDINGS: ClassVar[list[BindingType]] = [
        bind("previous_game", "turn(-1)", pmsg("footer", "game"), priority=True, key_display="←→"),
        bind("next_game", "turn(1)", priority=True),
        *map(bind, _WAYS),
        *(bind(action) for action, _ in _PLACES),
        bind("rename"),
        bind("help", "rules", pmsg("footer", "help")),
        bind("forget", footer=pmsg("footer", "forget that match")),
        bind("quit", "app.quit", pmsg("footer", "quit")),
    ]

    def __init__(self) -> None:
        super().__init__()
        self.game = next(iter(GAMES))
        self._unfinished: list[Unfinished] = []
        self._menu, self._player = self._new_controls()
        self._draw()

    def _new_controls(self) -> tuple[OptionList, KeyButton]:
        return OptionList(compact=True), KeyButton("rename", self._playing_as)

    @property
    def _playing_as(self) -> Text:
        return msg("Playing as {name}", name=self.ocho.player)

    def compose(self) -> ComposeResult:
        with VerticalScroll(can_focus=False), VerticalGroup(id="home"):
            with HorizontalGroup(id="masthead"):
                yield Logo()
                with VerticalGroup():
                    yield Line(msg("Card games for friends on one network"), classes="faint")
                    yield self._player
            tiles = (GameTile(game, game.name == self.game) for game in GAMES.values())
            yield HorizontalGroup(*tiles, id="games")
            yield self._menu
            buttons = (KeyButton(action, words) for action, words in _PLACES)
            yield HorizontalGroup(*buttons, id="places")
        yield Footer()

    @on(events.ScreenResume)
    def _come_back(self) -> None:
        self._player.say(self._playing_as)  # Profiles may have changed it.
        self.set_timer(_SETTLE, self._look_for_unfinished)

    @work(exclusive=True)
    async def _look_for_unfinished(self) -> None:
        # This import loads all of the network code, which would hold up the screen.
        await asyncio.to_thread(import_module, "tui.common.opening.resumable")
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
            _menu_row(self.ocho.key(way), *texts)
            for way, texts in zip(_WAYS, _ways(title), strict=True)
        ]
        rows += [
            _menu_row("»", each.label, each.hint(self.ocho.player)) for each in self._unfinished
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
            await self.run_action(_WAYS[event.option_index])

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "forget" or self._chosen_match is not None

    @work
    async def action_forget(self) -> None:
        from tui.app.widgets.dialogs import Confirm

        match = self._chosen_match
        question = Confirm(
            msg("Forget this match?"),
            msg("You will not be able to go back to it."),
            no=msg("Keep"),
            yes=msg("Forget"),
        )
        if match and await self.app.push_screen_wait(question) == "yes":
            try:
                match.forget()
            except OchoError as error:
                self.ocho.notify(error.message, severity="error")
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

    def _play(self, connect: Connect) -> None:
        """Before a first match of the chosen game, its lessons are offered."""
        from tui.app.widgets.dialogs import Confirm
        from tui.common.config.learned import first_time

        game, show = GAMES[self.game], self.app.push_screen_wait

        async def with_offer() -> "Session | None":
            if first_time(game):
                text = msg(
                    "Its lessons take five minutes. They stay on the home screen, under Learn."
                )
                offer = Confirm(
                    msg("New to {game}?", game=game.title),
                    text,
                    play=msg("Just play"),
                    learn=msg("Learn first"),
                )
                if (answer := await show(offer)) is None:
                    return None
                if answer == "learn" and (session := await self._learn()):
                    return session
            return await connect()

        self.ocho.enter(with_offer)

    # Other places

    async def _learn(self) -> "Session | None":
        from tui.app.learn.screen import learn

        return await learn(self.ocho, self.game)

    def action_learn(self) -> None:
        self.ocho.enter(self._learn)

    def action_profiles(self) -> None:
        from tui.app.players.screen import ProfilesScreen

        self.app.push_screen(ProfilesScreen())

    def action_rules(self) -> None:
        self.ocho.show_help(self.game, actions_of(self))

    def action_leaderboard(self) -> None:
        from tui.app.records.leaderboard import LeaderboardScreen

        self._open_records(partial(LeaderboardScreen, self.game))

    def action_history(self) -> None:
        from tui.app.records.history import HistoryScreen

        self._open_records(HistoryScreen)

    def action_clubs(self) -> None:
        from tui.app.records.clubs import ClubsScreen

        self._open_records(partial(ClubsScreen, self.game))

    @work(exclusive=True, group="records")
    async def _open_records(self, screen: Callable[[], Page[None]]) -> None:
        """Matches that an earlier release stored are judged again first, which can take long."""
        from net import open_history
        from tui.app.widgets.dialogs import with_progress

        def update() -> bool:
            with suppress(OchoError), open_history():  # The screen will say what is wrong.
                pass
            return True

        if await with_progress(self.ocho, update):
            self.app.push_screen(screen())

    def action_settings(self) -> None:
        from tui.app.settings.screen import SettingsScreen

        self.app.push_screen(SettingsScreen(), self._reword)

    async def _reword(self, language_changed: bool | None) -> None:
        if language_changed:
            self._menu, self._player = self._new_controls()
            await self.recompose()
            self._draw()
            self._menu.focus()

    def action_rename(self) -> None:
        from tui.app.widgets.dialogs import Prompt

        text = msg(
            "What should other players call you? A new name starts a new rating."
            " To keep yours, rename it under Profiles."
        )
        self.app.push_screen(
            Prompt(msg("Your name"), text, _checked_name, self.ocho.player), self._renamed
        )

    def _renamed(self, name: str | None) -> None:
        if name is not None:
            from net import usual_name  # It loads the cryptography.

            self.ocho.player = name or usual_name()
            self.ocho.change_settings(replace(self.ocho.settings, name=name))
            self._player.say(self._playing_as)


def _menu_row(key: str, label: Text, hint: Text) -> Content:
    words = content(label)
    words = words.pad_right(max(1, _LABEL_CELLS - words.cell_length)).stylize("bold")
    return Content.assemble(" ", (key, "bold italic"), "  ", words, content(hint, "dim"))


def _checked_name(typed: str) -> str:
    """An empty name means the login name."""
    return check_name(typed) if typed.strip() else ""
