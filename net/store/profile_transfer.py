"""Renaming a profile, and taking one to another machine."""

import os
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from typing import Annotated, Literal

import msgspec
from filelock import Timeout
from msgspec import Meta, field
from msgspec.structs import replace

from engine.messages import msg, sentences
from net.crypto.keys import Identity
from net.errors import OchoError
from net.store.bookmarks import bookmarks
from net.store.clubs import join_club, key_of, own_clubs
from net.store.database import Database, StorageError
from net.store.folders import cause_of, make_private
from net.store.profiles import FORMAT, ProfileFile, Profiles, lock_of, read_profile, write_profile
from net.store.ratings import name_person
from net.store.tables import rename_host
from net.store.versioned import decode_versioned
from net.text import check_name, fit_name

EXPORT_FORMAT = 1

_LARGEST = 64 * 1024
_Hex32 = Annotated[str, Meta(pattern="^[0-9a-f]{64}$")]


class ExportedClub(msgspec.Struct):
    name: str = field(name="name")
    id: _Hex32 = field(name="id")
    secret: _Hex32 = field(name="secret")


class Exported(msgspec.Struct):
    kind: Literal["ocho profile"] = field(name="kind")
    format: int = field(name="format")
    name: str = field(name="name")
    identity: _Hex32 = field(name="identity")
    """Follows from the secret, so it shows whether that has come through whole."""
    secret: _Hex32 = field(name="secret")
    clubs: tuple[ExportedClub, ...] = field(name="clubs", default=())


def rename_profile(old: str, new: str) -> str:
    """Returns the new name, as it is kept. Ratings, kept tables and seats go with it.

    The profile is one file at every moment, so a crash leaves it under the old name or the new.
    """
    profiles, new = Profiles(), check_name(new)
    source, file = _existing(profiles, old)
    target = profiles.path(new)
    if target == source and not profiles.own_path(new).exists():
        target = profiles.own_path(new)
    with _holding({target: new, source: fit_name(old)}), closing(Database.open()) as db:
        if target != source and target.exists():
            raise OchoError(
                msg("There is a profile called {name} already: choose another name.", name=new)
            )
        with db.transaction() as connection:
            identity = file.identity.public
            name_person(connection, identity, new, time.time())
            rename_host(db, connection, file.name, new)
            for bookmark in bookmarks(db):
                if bookmark.identity == identity:
                    connection.execute(
                        "UPDATE bookmarks SET state = ? WHERE identity = ? AND table_id = ?",
                        (
                            msgspec.msgpack.encode(replace(bookmark, name=new)),
                            identity,
                            bookmark.table,
                        ),
                    )
            write_profile(source, replace(file, name=new))
        source.replace(target)
    return new


def export_profile(name: str, path: Path) -> None:
    """Write a new file that only its owner can read."""
    _, file = _existing(Profiles(), name)
    identity = file.identity.public.hex()
    clubs: tuple[ExportedClub, ...] = ()
    # A damaged database must not keep someone from saving their key.
    with suppress(StorageError), closing(Database.open()) as db:
        clubs = tuple(
            ExportedClub(club.name, club.id.hex(), club.secret.hex())
            for club in own_clubs(db)
            if club.secret
        )
    exported = Exported(
        "ocho profile", EXPORT_FORMAT, fit_name(file.name), identity, file.seed.hex(), clubs
    )
    try:
        handle = os.open(path, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600)
        try:
            with os.fdopen(handle, "wb") as out:
                out.write(msgspec.json.format(msgspec.json.encode(exported)) + b"\n")
        except OSError:
            path.unlink()
            raise
    except FileExistsError:
        raise OchoError(
            msg("{path} exists, and was left as it is: choose another name.", path=str(path))
        ) from None
    except OSError as error:
        raise OchoError(
            msg(
                "Cannot write {path}: {cause}. Choose another place.",
                path=str(path),
                cause=cause_of(error),
            )
        ) from None


def import_profile(path: Path, name: str | None = None) -> tuple[str, bool]:
    """Returns what the profile is called here, and whether it is new here."""
    exported, profiles = _read(path), Profiles()
    name = fit_name(exported.name) if name is None else check_name(name)
    identity, target = bytes.fromhex(exported.identity), profiles.path(name)
    if known := profiles.name_of(identity):
        _join_clubs(exported)
        profiles.note_use(identity)
        return known, False
    with _holding({target: name}):
        if target.exists():
            raise OchoError(
                msg(
                    "Another profile here is called {name}: rename that one, or import this one"
                    " under another name.",
                    name=name,
                )
            )
        _join_clubs(exported)
        write_profile(target, ProfileFile(FORMAT, name, bytes.fromhex(exported.secret)))
    profiles.note_use(identity)
    # Or the leaderboard would go by the name in their latest match, which may be an old one.
    with suppress(StorageError), closing(Database.open()) as db, db.transaction() as connection:
        name_person(connection, identity, name, time.time())
    return name, True


def _join_clubs(exported: Exported) -> None:
    for club in reversed(exported.clubs):
        with closing(Database.open()) as db:
            join_club(db, club.name, bytes.fromhex(club.secret))


def _existing(profiles: Profiles, name: str) -> tuple[Path, ProfileFile]:
    name = fit_name(name)
    if file := read_profile(path := profiles.path(name)):
        return path, file
    raise OchoError(
        msg('No profile is called "{name}". Run "ocho profile" to list them.', name=name)
    )


@contextmanager
def _holding(names: dict[Path, str]) -> Iterator[None]:
    """Lock the profiles at these paths, so that no table takes one while it is being changed."""
    try:
        with ExitStack() as stack:
            for path, name in names.items():
                make_private(path.parent)
                try:
                    stack.enter_context(lock_of(path))
                except Timeout:
                    busy = msg("{name} is at a table: leave it, and try again.", name=name)
                    raise OchoError(busy) from None
            yield
    except OSError as error:
        failure = msg("Cannot write a profile: {cause}. Check the disk.", cause=cause_of(error))
        raise OchoError(failure) from None


def _read(path: Path) -> Exported:
    name = str(path)
    try:
        with path.open("rb") as file:
            data = file.read(_LARGEST)
    except OSError as error:
        failure = msg(
            "Cannot read {path}: {cause}. Check the path.", path=name, cause=cause_of(error)
        )
        raise OchoError(failure) from None
    if b'"ocho profile"' not in data.replace(b"\0", b""):  # UTF-16 has a zero after each letter.
        command = "ocho profile export NAME FILE"
        raise OchoError(
            msg("{path} is not a profile. Make one with: {command}", path=name, command=command)
        )
    advice = msg("Export it again.")
    exported = decode_versioned(path, data, Exported, EXPORT_FORMAT, advice)
    whole = all(key_of(bytes.fromhex(c.secret)).public.hex() == c.id for c in exported.clubs)
    if not whole or Identity(bytes.fromhex(exported.secret)).public.hex() != exported.identity:
        cause = msg("{path} is damaged: its secret does not match its identity.", path=name)
        raise OchoError(sentences(cause, advice))
    return exported
