"""Stores a table as it changes, so that it can be resumed from its last entry."""

import time
from collections.abc import Callable
from functools import partial

from engine.messages import Text, msg
from net.host.evening import RatingChanges
from net.protocol.evening import Evening
from net.protocol.messages import Rank
from net.replica.replica import Replica
from net.store.backlog import Copy
from net.store.clubs import Club, own_clubs
from net.store.database import Database
from net.store.evenings import remember_evening
from net.store.friends import Friends
from net.store.guard import StorageGuard
from net.store.history import summary_of
from net.store.leaderboard import Scope, leaderboard
from net.store.matches import finished_log, history_id, remember_match
from net.store.ratings import rating_changes
from net.store.tables import ListenOptions, TableState, drop_table, pack_table, store_table

RANKS_SHOWN = 5


class Saver:
    def __init__(self, db: Database, warn: Callable[[Text], None]) -> None:
        self._db = db
        self._guard = StorageGuard(
            warn, msg("Play goes on, and Ocho will keep trying to store it.")
        )
        self._state: TableState | None = None
        self._match: bytes | None = None
        self._length = 0
        """The state, match and length that are on disk. They change only once a write succeeds."""
        self._wanted: tuple[TableState, bytes | None] | None = None
        self._rankings: dict[str, tuple[Rank, ...]] = {}

    def has(self, replica: Replica) -> None:
        """Note that this log came from the disk."""
        self._match, self._length = replica.id, len(replica.entries)

    def store(self, state: TableState, replica: Replica | None) -> None:
        wanted = (state, replica.head if replica else None)
        if wanted == self._wanted:
            return
        self._wanted = wanted
        match, log = (replica.id, replica.entries) if replica else (None, [])
        length = len(log)  # The log may have grown by the time that this is tried again.

        def write() -> None:
            first = self._length if match == self._match else 0
            store_table(self._db, state, first, log[first:length], state != self._state)
            self._state, self._match, self._length = state, match, length

        copy = Copy(msg("{name}'s match", name=state.host), lambda: pack_table(state, log[:length]))
        with self._guard():
            self._db.backlog.write(("table", state.key), write, copy if state.under_way else None)

    def finish(self, replica: Replica) -> RatingChanges:
        self.forget_rankings()
        with self._guard():
            remember_match(self._db, replica)
            if match := summary_of(self._db, history_id(replica)):
                return rating_changes(self._db, match)
        return {}

    def remember_players(self, friends: Friends, finished: Replica) -> None:
        with self._guard():
            friends.remember(finished)

    def forget_rankings(self) -> None:
        self._rankings.clear()

    def note_evening(self, evening: Evening) -> None:
        with self._guard():
            remember_evening(self._db, evening)

    def club(self, listening: ListenOptions | None) -> Club | None:
        """The table's club, if it has one and this machine is still in it."""
        if listening and listening.club:
            with self._guard():
                return next((c for c in own_clubs(self._db) if c.id == listening.club), None)
        return None

    def forget(self, table: bytes) -> None:
        with self._guard():
            self._db.backlog.write(("table", table), partial(drop_table, self._db, table))

    def finished_log(self, match: bytes) -> list[bytes] | None:
        """The log of a match in the history, for a guest that missed its end."""
        return finished_log(self._db, match)

    def ranking(self, game: str, club: Club | None) -> tuple[Rank, ...]:
        scope = Scope(club.id if club else None)
        if game not in self._rankings:
            self._rankings[game] = ()
            with self._guard():
                self._rankings[game] = tuple(
                    Rank(row.name, row.wins, row.played, row.rating)
                    for row in leaderboard(self._db, game, time.time(), RANKS_SHOWN, scope)
                    if row.against == "people"
                )
        return self._rankings[game]
