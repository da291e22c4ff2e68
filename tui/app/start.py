"""Where the app can start. The command line picks one before it loads Textual."""

from typing import TYPE_CHECKING

from msgspec import Struct

if TYPE_CHECKING:
    from collections.abc import Awaitable, Callable

    from engine.messages import Text
    from net import Address, Replay, Session


class AtHome(Struct, frozen=True):
    pass


class AtTable(Struct, frozen=True):
    session: "Session"


class Joining(Struct, frozen=True):
    address: "Address | None" = None
    """None opens the list of tables on the network."""
    code: str | None = None
    watch: bool = False
    problem: "Text" = ""
    """Why the table refused the code, which is then asked for again."""
    named: bool = False
    """--name was given."""


class Visiting(Struct, frozen=True):
    """A seat that runs on the host."""

    sit: "Callable[[], Awaitable[Session | None]]"


class Replaying(Struct, frozen=True):
    replay: "Replay"


class Learning(Struct, frozen=True):
    game: str
    daily: bool = False


class Reviewing(Struct, frozen=True):
    replay: "Replay"
    seat: int
    seed: int = 0


Opening = AtHome | AtTable | Joining | Visiting | Replaying | Learning | Reviewing
