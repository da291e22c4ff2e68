"""Helpers for SQLite: connecting, reading a schema, and explaining its errors to a player."""

import os
import sqlite3
import time
from contextlib import closing
from functools import cache
from pathlib import Path, PurePath
from typing import Any
from urllib.parse import quote

from engine.messages import Text, msg, sentences

BUSY_SECONDS = 5.0

MOVE = msg("It was left untouched; move it away to start a new one.")


def explain(code: int, path: str) -> Text | None:
    """The cause and the cure of a result code that a player can do something about."""
    network = msg(
        "A network folder cannot hold it: set OCHO_HOME to a folder on this machine's own disk."
    )
    match code:
        case sqlite3.SQLITE_NOTADB:
            cause = msg("The database {path} is damaged, or is not a database.", path=path)
            return sentences(cause, MOVE)
        case sqlite3.SQLITE_FULL:
            return msg(
                "The database {path} cannot be written: the disk is full. Free some space.",
                path=path,
            )
        case sqlite3.SQLITE_IOERR:
            return msg(
                "The database {path} cannot be used: the disk is full or failing."
                " Check its free space.",
                path=path,
            )
        case sqlite3.SQLITE_IOERR_SHMOPEN:
            cause = msg("The database {path} cannot be shared, or the disk is full.", path=path)
            return sentences(cause, network)
        case sqlite3.SQLITE_IOERR_SHMMAP:
            return sentences(msg("The database {path} cannot be shared.", path=path), network)
        case sqlite3.SQLITE_IOERR_SHMLOCK | sqlite3.SQLITE_IOERR_LOCK | sqlite3.SQLITE_PROTOCOL:
            return sentences(msg("The database {path} cannot be locked.", path=path), network)
        case sqlite3.SQLITE_READONLY:
            return msg(
                "The database {path} is read-only."
                " Make it writable, or set OCHO_HOME to another folder.",
                path=path,
            )
        case sqlite3.SQLITE_CANTOPEN:
            return msg(
                "The database {path} cannot be opened: it or its folder may be read-only."
                " Check them, or set OCHO_HOME to another folder.",
                path=path,
            )
        case sqlite3.SQLITE_BUSY:
            return msg(
                "The database {path} is kept busy by another program. Close that one.", path=path
            )
    return None


def read_only_uri(path: PurePath) -> str:
    """Not `Path.as_uri`, which makes the server of a UNC path an authority: SQLite takes none."""
    name = quote(os.fsencode(path.as_posix()), safe="/:")
    return f"file://{name if name.startswith('/') else '/' + name}?mode=ro"


def schema_of(connection: sqlite3.Connection) -> frozenset[tuple[bytes | None, ...]]:
    columns = ", ".join(f"CAST({each} AS BLOB)" for each in ("type", "name", "tbl_name", "sql"))
    return frozenset(connection.execute(f"SELECT {columns} FROM sqlite_master"))


@cache
def built_by(*steps: tuple[str, ...]) -> frozenset[tuple[bytes | None, ...]]:
    """The schema that these steps make. SQLite's own check would not notice a renamed column."""
    with closing(connect(":memory:")) as connection:
        for step in steps:
            for statement in step:
                connection.execute(statement)
        return schema_of(connection)


def connect(where: Path | str, *, uri: bool = False, wait: bool = True) -> sqlite3.Connection:
    timeout = BUSY_SECONDS if wait else 0
    connection = sqlite3.connect(
        where, timeout=timeout, isolation_level=None, check_same_thread=False, uri=uri
    )
    connection.execute("PRAGMA foreign_keys = ON")
    connection.execute("PRAGMA fullfsync = ON")  # Plain fsync is not durable on macOS.
    return connection


def use_write_ahead_log(connection: sqlite3.Connection) -> None:
    """When two processes switch at once, SQLite fails one without waiting. So wait here."""
    deadline = time.monotonic() + BUSY_SECONDS
    while True:
        try:
            pragma(connection, "journal_mode = WAL")
            return
        except sqlite3.OperationalError as error:
            if code_of(error) != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                raise
            time.sleep(0.01)


def pragma(connection: sqlite3.Connection, name: str) -> Any:
    return connection.execute(f"PRAGMA {name}").fetchone()[0]


def code_of(error: sqlite3.Error) -> int:
    """SQLite's primary result code, or 0 for an error that Python's wrapper raised."""
    return getattr(error, "sqlite_errorcode", 0) & 0xFF
