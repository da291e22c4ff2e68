"""Matches that a player can go back to: at other people's tables, and at their own."""

from contextlib import closing, suppress

from msgspec import Struct

from net.errors import OchoError
from net.hosting import kept_tables
from net.joining import forget_table, return_to_table, tables_to_return_to
from net.session import Session
from net.store.bookmarks import Bookmark
from net.store.database import Database
from net.store.tables import TableState, drop_table
from tui.common.opening.hosting import WebDoor, own_role, resume_table
from tui.common.text import words


def _as(name: str, player: str) -> str:
    return "" if name == player else f"As {name}. "


class _Elsewhere(Struct, frozen=True):
    bookmark: Bookmark
    words = "Back to your table"

    @property
    def doing(self) -> str:
        return f"Going back to {self.bookmark.host}'s table"

    def hint(self, player: str) -> str:
        return f"{_as(self.bookmark.name, player)}Hosted by {self.bookmark.host}"

    async def enter(self, web: WebDoor | None, wait: bool = False) -> Session:
        return await return_to_table(self.bookmark, role=own_role(), wait=wait)

    def forget(self) -> None:
        forget_table(self.bookmark)


class _Kept(Struct, frozen=True):
    state: TableState
    words = "Resume your match"
    doing = "Resuming your match"

    def hint(self, player: str) -> str:
        state = self.state
        others = (
            seat.name
            for seat in state.seats
            if (seat.identity != state.identity if state.identity else seat.name != state.host)
        )
        game = state.options.rules.game.title
        return f"{_as(state.host, player)}{game} with {words.listed(others)}"

    async def enter(self, web: WebDoor | None, wait: bool = False) -> Session:
        return await resume_table(self.state, web)

    def forget(self) -> None:
        with closing(Database.open()) as db:
            drop_table(db, self.state.key)


Unfinished = _Elsewhere | _Kept


def unfinished_matches() -> list[Unfinished]:
    found: list[Unfinished] = [_Elsewhere(bookmark) for bookmark in tables_to_return_to()]
    with suppress(OchoError):  # A damaged database is named by the screens that need it.
        found += [_Kept(state) for state in kept_tables() if state.under_way]
    return found
