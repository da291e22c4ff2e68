"""The one SQLite file that every Ocho process on a machine shares.

A file is first inspected through a read-only connection, so one that is damaged, foreign or from
a newer release is never written to. Threads take turns through a lock, and processes through
SQLite's write-ahead log. Every SQLite failure leaves this module as a `StorageError`, and once
damage has been seen nothing more is written.

An older release cannot write to an upgraded file, so a file is upgraded only while no other
process has it open.
"""

import random
import sqlite3
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any, Self, TypeVar

import msgspec

from engine.errors import BadRules
from engine.messages import Text, msg, sentences
from net.store.backlog import Backlog
from net.store.backlog import StorageError as StorageError
from net.store.folders import cause_of, data_folder, make_private
from net.store.schema import APPLICATION_ID, MIGRATIONS
from net.store.sqlite import (
    BUSY_SECONDS,
    MOVE,
    built_by,
    code_of,
    connect,
    explain,
    pragma,
    read_only_uri,
    schema_of,
    use_write_ahead_log,
)

BUSY_SECONDS_IN_PLAY = 1.0
UPGRADE_SECONDS = 2.0
"""Long enough for an older release to finish a command, though not a match."""
SMALLEST_BYTES = 512
"""SQLite takes a file of one byte for an empty one, and would write over it."""
CHECKED_BYTES = 8 * 2**20
"""A larger file would slow start-up if checked whole; its damage is found when it is read."""

T = TypeVar("T")
Warn = Callable[[Text], None]

UNDECODABLE = (msgspec.DecodeError, ValueError, TypeError, RecursionError, BadRules)


class Database:
    """Make one with `open` or `in_memory`."""

    def __init__(self, path: Path | None) -> None:
        self._name = str(path or ":memory:")
        self._lock = threading.RLock()
        self._damage: StorageError | None = None
        self._patience = BUSY_SECONDS
        self._kept_busy = False
        self.backlog = Backlog(timed=path is not None)
        with self._explaining():
            if path is not None:
                self._bring_up_to_date(path)
            self._connection = connect(path or ":memory:")
            try:
                self._set_up()
            except BaseException:
                self._connection.close()
                raise

    @classmethod
    def open(cls, path: Path | None = None) -> Self:
        """Open the database, creating or upgrading it if need be."""
        return cls(path or data_folder() / "ocho.db")

    @classmethod
    def in_memory(cls) -> Self:
        """A database that is gone when it is closed."""
        return cls(None)

    def hurry(self) -> None:
        """Wait less for another process's lock from now on, since players would be held up."""
        self._patience = BUSY_SECONDS_IN_PLAY
        self.rows(f"PRAGMA busy_timeout = {self._patience * 1000:.0f}")

    def close(self) -> None:
        self.backlog.close()
        with self._lock, self._explaining():
            self._connection.close()

    @contextmanager
    def transaction(self, *, durable: bool = True) -> Iterator[sqlite3.Connection]:
        """Store all of the block's changes or none. Transactions do not nest.

        One that is not `durable` outlives a killed process, but perhaps not a power cut.
        """
        with self._lock, self._explaining():
            if self._damage:
                raise self._damage
            self._connection.execute(f"PRAGMA synchronous = {'FULL' if durable else 'NORMAL'}")
            self._begin()
            with self._connection:  # Commits, or rolls back if the block or the commit fails.
                self._refuse_newer(pragma(self._connection, "user_version"))
                yield self._connection

    def rows(self, sql: str, *args: object) -> list[Any]:
        """Run one query and return its rows, as tuples."""
        with self._lock, self._explaining():
            return self._connection.execute(sql, args).fetchall()

    def decode(self, kind: type[T], rows: Sequence[Any]) -> list[T]:
        """Each row's first value. One that cannot be decoded is damage, which SQLite cannot see."""
        decoder = msgspec.msgpack.Decoder(kind)
        try:
            return [decoder.decode(row[0]) for row in rows]
        except UNDECODABLE as error:
            raise self._damaged() from error

    def each(
        self, sql: str, decode: Callable[[bytes], T], what: Callable[[str], Text], warn: Warn | None
    ) -> list[T]:
        """Decode rows of a table's id and a value. A damaged row is skipped, and left alone.

        `what` names such a row in the warning, given its id.
        """
        found = []
        for table, stored in self.rows(sql):
            try:
                found.append(decode(stored))
            except UNDECODABLE:
                if warn:
                    warn(
                        msg(
                            "{what} in {path} cannot be read, and was skipped.",
                            what=what(table),
                            path=self._name,
                        )
                    )
        return found

    def _begin(self) -> None:
        """After one wait for the lock has timed out, do not wait again until it has been free."""
        try:
            self._connection.execute("BEGIN IMMEDIATE")
        except sqlite3.OperationalError as error:
            if code_of(error) == sqlite3.SQLITE_BUSY:
                self._kept_busy = True
                self._connection.execute("PRAGMA busy_timeout = 0")
            raise
        if self._kept_busy:
            self._kept_busy = False
            self._connection.execute(f"PRAGMA busy_timeout = {self._patience * 1000:.0f}")

    def _bring_up_to_date(self, path: Path) -> None:
        deadline = None
        while 0 < self._prepare(path) < len(MIGRATIONS) and not self._upgrade(path):
            deadline = deadline or time.monotonic() + UPGRADE_SECONDS
            if time.monotonic() > deadline:
                raise self._held_by_older()
            time.sleep(random.uniform(0.01, 0.1))  # So that two that start together fall apart.

    def _upgrade(self, path: Path) -> bool:
        """False, with nothing changed, if another connection is open.

        Every connection to a write-ahead log holds a shared lock until it closes, in any release.
        SQLite's exclusive mode can therefore be had only by a process that is alone.
        """
        try:
            with closing(connect(path, wait=False)) as connection:
                connection.execute("PRAGMA locking_mode = EXCLUSIVE")
                connection.execute("BEGIN EXCLUSIVE")
                with connection:
                    _migrate(connection, self._version(connection))
        except sqlite3.OperationalError as error:
            if code_of(error) != sqlite3.SQLITE_BUSY:
                raise
            return False
        return True

    def _prepare(self, path: Path) -> int:
        """Create the file or check that it is ours, and make it private. Returns its version."""
        try:
            make_private(path.parent)
            # Opening a file that exists would drop this process's locks on it, on POSIX.
            with suppress(FileExistsError):
                path.touch(0o600, exist_ok=False)
            size = path.stat().st_size
        except OSError as error:
            raise StorageError(
                msg(
                    "The database {path} cannot be created: {cause}."
                    " Set OCHO_HOME to another folder.",
                    path=self._name,
                    cause=cause_of(error),
                )
            ) from error
        if 0 < size < SMALLEST_BYTES:
            raise self._failure(sqlite3.SQLITE_NOTADB)
        with closing(connect(read_only_uri(path.absolute()), uri=True)) as reader:
            reader.execute("BEGIN")  # One snapshot, as another process may be creating it.
            version = self._version(reader)
            if version and size <= CHECKED_BYTES and pragma(reader, "quick_check(1)") != "ok":
                raise self._damaged()
        # A restored backup may be open to all. SQLite gives new side files the main file's mode.
        for file in (path, Path(f"{path}-wal"), Path(f"{path}-shm")):
            with suppress(OSError):
                file.chmod(file.stat().st_mode & 0o600)
        return version

    def _set_up(self) -> None:
        use_write_ahead_log(self._connection)
        if pragma(self._connection, "user_version") == len(MIGRATIONS):
            return
        with self.transaction() as connection:
            # Asked again under the lock, since another process may have created it meanwhile.
            if not (version := self._version(connection)):
                _migrate(connection, version)
            elif version < len(MIGRATIONS):
                raise self._held_by_older()

    def _version(self, connection: sqlite3.Connection) -> int:
        """The schema version of a database that this release can use; 0 if it is empty."""
        owner, version = pragma(connection, "application_id"), pragma(connection, "user_version")
        tables = schema_of(connection)
        if owner != APPLICATION_ID and (owner or version or tables):
            cause = msg("The database {path} belongs to another program.", path=self._name)
            raise StorageError(sentences(cause, MOVE))
        self._refuse_newer(version)
        if version < 0 or (tables and not version) or built_by(*MIGRATIONS[:version]) - tables:
            raise self._damaged()
        return int(version)

    def _refuse_newer(self, version: int) -> None:
        if version > len(MIGRATIONS):
            raise StorageError(
                msg(
                    "The database {path} is from a newer release (format {found}; this one reads"
                    " {newest}). It was left untouched; upgrade Ocho.",
                    path=self._name,
                    found=version,
                    newest=len(MIGRATIONS),
                )
            )

    @contextmanager
    def _explaining(self) -> Iterator[None]:
        try:
            yield
        except UnicodeDecodeError as error:  # SQLite's complaint quotes the damaged bytes.
            raise self._damaged() from error
        except sqlite3.Error as error:
            if code_of(error) == sqlite3.SQLITE_CORRUPT:
                raise self._damaged() from error
            raise self._failure(getattr(error, "sqlite_errorcode", 0), str(error)) from error

    def _failure(self, code: int, detail: str = "") -> StorageError:
        """`code` is an extended result code, whose low byte is the primary one."""
        known = explain(code, self._name) or explain(code & 0xFF, self._name)
        unexpected = msg(
            "The database {path} could not be used ({detail}). Restart Ocho and try again.",
            path=self._name,
            detail=detail,
        )
        return StorageError(known or unexpected)

    def _damaged(self) -> StorageError:
        cause = msg("The database {path} is damaged.", path=self._name)
        self._damage = StorageError(sentences(cause, MOVE))
        return self._damage

    def _held_by_older(self) -> StorageError:
        return StorageError(
            msg(
                "The database {path} is open in an older Ocho, so this one cannot upgrade it yet."
                " It was left untouched; close the other Ocho, and try again.",
                path=self._name,
            )
        )


def _migrate(connection: sqlite3.Connection, version: int) -> None:
    for step in MIGRATIONS[version:]:
        for statement in step:
            connection.execute(statement)
    connection.execute(f"PRAGMA application_id = {APPLICATION_ID}")
    connection.execute(f"PRAGMA user_version = {len(MIGRATIONS)}")
