"""The evenings that were played on this machine, for `ocho recap`."""

import time

import msgspec

from net.protocol.evening import Evening
from net.store.database import Database


def remember_evening(db: Database, evening: Evening) -> None:
    """Keep an evening of a set length, unless it is here already with as many matches.

    Raises `StorageError` if it is not stored at once; it is then tried again.
    """

    def write() -> None:
        with db.transaction(durable=False) as connection:
            connection.execute(
                """INSERT INTO evenings VALUES (?, ?, ?, ?) ON CONFLICT (id) DO UPDATE
                SET played = excluded.played, touched = excluded.touched, evening = excluded.evening
                WHERE excluded.played > played""",
                (evening.first, evening.played, time.time(), msgspec.msgpack.encode(evening)),
            )

    if evening.length and evening.played:
        db.backlog.write(("evening", evening.first), write)


def last_evening(db: Database) -> Evening | None:
    rows = db.rows("SELECT evening FROM evenings ORDER BY touched DESC LIMIT 1")
    return next(iter(db.decode(Evening, rows)), None)
