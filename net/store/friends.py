"""The keys of the people whom a profile has played with, by the names that they used.

A public table's first connection is taken on trust. From the second on, a known name that comes
with another key is worth a warning.
"""

from collections.abc import Iterable
from contextlib import suppress
from functools import partial

from net.replica.replica import Replica
from net.store.database import Database, StorageError
from net.store.history import matches_of
from net.text import tell_apart

NamedKey = tuple[str, bytes]


class Friends:
    def __init__(self, db: Database, profile: bytes) -> None:
        self._db, self._profile = db, profile
        self._stored: set[NamedKey] | None = None
        self._new: set[NamedKey] = set()
        """Those who were not on disk when it was read."""

    def has_new_key(self, name: str, identity: bytes) -> bool:
        """Whether this name, or one that looks like it, is known only with other keys."""
        if identity == self._profile:
            return False

        def is_among(names: Iterable[str]) -> bool:
            return tell_apart(name, names) != name

        people = self._people()
        theirs = (known for known, key in people if key == identity)
        return is_among(known for known, _ in people) and not is_among(theirs)

    def remember(self, finished: Replica, host: NamedKey | None = None) -> None:
        """Remember who played. Raises `StorageError` if that is not stored at once.

        A host can put any key into a roster, so only those that signed count. A visitor's key is
        made by the table, and will not be seen again.
        """
        players = (stint.player for stint in (*finished.past_stints, *finished.stints))
        people = {
            (player.name, player.identity)
            for player in players
            if player.identity
            and player.identity in finished.conduct.signers
            and not player.browser
        }
        if met := {each for each in (*people, host) if each and each[1] != self._profile}:
            known = self._people()
            self._new |= met - known
        if self._new:
            self._db.backlog.write(("friends", self._profile), partial(self._store, [*self._new]))

    def _people(self) -> set[NamedKey]:
        if self._stored is None:
            self._stored = set()
            with suppress(StorageError):  # Whatever stores the match reports a failing disk.
                sql = "SELECT name, identity FROM friends WHERE profile = ?"
                self._stored = set(self._db.rows(sql, self._profile))
                self._new.update(() if self._stored else self._from_history())
        return self._stored | self._new

    def _from_history(self) -> list[NamedKey]:
        """For a profile that played before there was a list, or on another machine."""
        if not self._db.rows("SELECT 1 FROM people WHERE identity = ?", self._profile):
            return []  # It has no rated match, and should not wait for a search of the history.
        matches = matches_of(self._db, self._profile).values()
        players = (player for match in matches for player in match.players)
        return [(p.name, p.identity) for p in players if p.identity and p.identity != self._profile]

    def _store(self, people: Iterable[NamedKey]) -> None:
        with self._db.transaction() as connection:
            connection.executemany(
                "INSERT OR IGNORE INTO friends VALUES (?, ?, ?)",
                [(self._profile, name, identity) for name, identity in people],
            )
