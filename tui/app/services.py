"""What a screen may ask of the app. No screen knows the app's class."""

from collections.abc import Awaitable, Callable, Sequence
from typing import TYPE_CHECKING, Protocol, TypeVar, cast

from textual.app import App
from textual.notifications import SeverityLevel
from textual.screen import Screen

from engine.messages import Text
from tui.app.style.look import Look
from tui.common.config.settings import Settings

if TYPE_CHECKING:
    from engine.match import Rules
    from net import Session
    from tui.common.opening.hosting import Servers

Result = TypeVar("Result")
Connect = Callable[[], Awaitable["Session | None"]]
"""Gets a seat at a table, or None if the player calls it off."""


class Services(Protocol):
    player: str
    servers: "Servers | None"
    settings: Settings
    language: str
    """The tag of the one that the player has chosen, even if the screen cannot show it."""
    settings_problem: Text
    """Why the settings file cannot be read or written, if it cannot."""

    @property
    def named(self) -> bool:
        """Whether `player` was chosen for this run, by --name or on a screen."""

    @property
    def look(self) -> Look: ...

    def change_settings(self, settings: Settings) -> None:
        """Apply settings at once, and save them."""

    def change_language(self, tag: str) -> None:
        """Save it, and use it for whatever is drawn from now on."""

    def settings_file(self) -> str | None:
        """The path to show a player who may edit the file. None if it cannot be written."""

    def enter(self, connect: Connect) -> None:
        """Go to a table, stay until it is left, and then go home, or quit if there is no home."""

    def ask_to_leave(self) -> None:
        """Leave the table, asking first if anything would be lost."""

    async def replay(self, record: bytes) -> None:
        """Show a record until the player closes it. Raises `OchoError`. Call it from a worker."""

    async def review(self, record: bytes, seat: int) -> None:
        """Show the moves that cost a seat most, on the same terms as `replay`."""

    def show_help(self, game: str, actions: Sequence[str], rules: "Rules | None" = None) -> None:
        """Open the help, with the keys of these actions, and with a table's `rules` if given."""

    def notify(self, message: Text, *, severity: SeverityLevel = "information") -> None:
        """Show a toast."""

    def key(self, action: str) -> str:
        """The key in force for an action of `tui.common.config.keys`, as it is shown."""

    def ignore_input(self, seconds: float | None = None) -> None:
        """Drop clicks and moves for a moment, because what they were aimed at has just changed."""

    async def push_screen_wait(self, screen: Screen[Result]) -> Result: ...


class InOcho:
    """For a screen or a widget that needs more of the app than Textual's own methods."""

    if TYPE_CHECKING:

        @property
        def app(self) -> App[object]: ...

    @property
    def ocho(self) -> Services:
        return cast(Services, self.app)
