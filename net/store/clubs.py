"""The clubs that this machine is in, and those that it has left or declined.

A club is a name and a secret. Its id is the public key that the secret makes, so anyone can check
that a member hosted a match, and nobody can get from the id to the secret. A history belongs to a
machine, and therefore so does membership.
"""

import secrets
import time

from msgspec import Struct

from engine.messages import msg
from net import limits
from net.crypto.keys import Identity, derive
from net.errors import Code, OchoError, Refused
from net.log.entries import ClubMark
from net.store.database import Database
from net.text import check_name, fit_name, tell_apart


class Club(Struct, frozen=True):
    id: bytes
    name: str
    """What it is called here. No two clubs that this machine is in have the same name."""
    secret: bytes | None = None
    """None if this machine is not a member."""

    def mark(self, table: bytes, host: bytes) -> ClubMark | None:
        return ClubMark.made_with(key_of(self.secret), table, host) if self.secret else None


def key_of(secret: bytes) -> Identity:
    return Identity(derive(secret, "club"))


def known_clubs(db: Database) -> list[Club]:
    """Those that this machine is in come first, and of those the latest used."""
    sql = "SELECT id, name, secret FROM clubs ORDER BY secret IS NULL, used DESC"
    return [Club(*row) for row in db.rows(sql)]


def own_clubs(db: Database) -> list[Club]:
    return [club for club in known_clubs(db) if club.secret]


def club_names(db: Database) -> dict[bytes | None, str]:
    return {club.id: club.name for club in known_clubs(db)}


def club_with_id(db: Database, id: bytes) -> Club | None:
    return next((club for club in known_clubs(db) if club.id == id), None)


def club_named(db: Database, name: str) -> Club:
    if club := _called(name, known_clubs(db)):
        return club
    raise OchoError(
        msg('No club is called "{name}". Run "ocho club" to list them.', name=fit_name(name))
    )


def found_club(db: Database, name: str) -> Club:
    """This machine's club of that name, which is founded if there is none. Raises `OchoError`."""
    club = _called(name := check_name(name), own_clubs(db))
    return join_club(db, name, club.secret if club and club.secret else secrets.token_bytes(32))


def join_club(db: Database, name: str, secret: bytes) -> Club:
    """Raises `Refused` if this machine is in too many."""
    id = key_of(secret).public
    with db.transaction() as connection:
        names = {club.id: club.name for club in own_clubs(db)}
        if id not in names and len(names) >= limits.CLUBS:
            reason = msg(
                "This machine is in {most} clubs, which is the limit. Leave one first.",
                most=limits.CLUBS,
            )
            raise Refused(Code.CLUB, reason)
        name = names.get(id) or tell_apart(fit_name(name), names.values())
        connection.execute(
            "REPLACE INTO clubs VALUES (?, ?, ?, ?)", (id, name, secret, time.time())
        )
    return Club(id, name, secret)


def stay_out(db: Database, club: Club) -> None:
    """Leave a club or decline it. Its matches stay, and nobody is asked again whether to join."""
    with db.transaction() as connection:
        row = club.id, club.name, time.time()
        connection.execute("REPLACE INTO clubs VALUES (?, ?, NULL, ?)", row)


def _called(name: str, clubs: list[Club]) -> Club | None:
    return next((club for club in clubs if club.name.casefold() == fit_name(name).casefold()), None)
