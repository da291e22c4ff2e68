"""Matches that a player can go back to: at other people's tables, and at their own."""

from contextlib import closing, suppress

from msgspec import Struct

from engine.messages import Text, all_of, msg, sentences
from net import (
    Bookmark,
    Database,
    OchoError,
    Session,
    TableState,
    drop_table,
    forget_table,
    kept_tables,
    return_to_table,
    tables_to_return_to,
)
from tui.common.opening.hosting import Servers, own_role, resume_table


def _as(name: str, player: str) -> Text:
    return "" if name == player else msg("As {name}.", name=name)


class _JoinedMatch(Struct, frozen=True):
    bookmark: Bookmark
    label = msg("Back to your table")

    @property
    def trying(self) -> Text:
        return msg("Going back to {host}'s table...", host=self.bookmark.host)

    @property
    def waiting(self) -> Text:
        return msg("Going back to {host}'s table as soon as it answers...", host=self.bookmark.host)

    def hint(self, player: str) -> Text:
        return sentences(
            _as(self.bookmark.name, player), msg("Hosted by {host}", host=self.bookmark.host)
        )

    async def enter(self, servers: Servers | None, wait: bool = False) -> Session:
        return await return_to_table(self.bookmark, role=own_role(), wait=wait)

    def forget(self) -> None:
        forget_table(self.bookmark)


class _HostedMatch(Struct, frozen=True):
    state: TableState
    label = msg("Resume your match")
    trying = msg("Resuming your match...")
    waiting = msg("Resuming your match as soon as it answers...")

    def hint(self, player: str) -> Text:
        state = self.state
        others = (
            seat.name
            for seat in state.seats
            if (seat.identity != state.identity if state.identity else seat.name != state.host)
        )
        game = state.options.rules.game.title
        match = msg("{game} with {names}", game=game, names=all_of(others))
        return sentences(_as(state.host, player), match)

    async def enter(self, servers: Servers | None, wait: bool = False) -> Session:
        return await resume_table(self.state, servers)

    def forget(self) -> None:
        with closing(Database.open()) as db:
            drop_table(db, self.state.key)


Unfinished = _JoinedMatch | _HostedMatch


def unfinished_matches() -> list[Unfinished]:
    found: list[Unfinished] = [_JoinedMatch(bookmark) for bookmark in tables_to_return_to()]
    with suppress(OchoError):  # A damaged database is named by the screens that need it.
        found += [_HostedMatch(state) for state in kept_tables() if state.unfinished]
    return found
