"""The club that a new table is for."""

from contextlib import closing, suppress

from net import Database, StorageError, found_club, own_clubs


def usual_club() -> str:
    """The name of the club that was last hosted or joined here. Empty if there is none."""
    with suppress(StorageError), closing(Database.open()) as db:
        return next((club.name for club in own_clubs(db)), "")
    return ""


def club_id(name: str) -> bytes:
    """The club is founded if this machine is in none of that name. Raises `OchoError`."""
    with closing(Database.open()) as db:
        return found_club(db, name).id
