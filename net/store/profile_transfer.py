"""A player looks after their profile: gives it another name, or takes it to another machine."""

import json
import os
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from typing import Annotated

import msgspec
from filelock import Timeout
from msgspec import Meta, field
from msgspec.structs import replace

from net.crypto.keys import Identity
from net.errors import OchoError
from net.store.bookmarks import bookmarks
from net.store.database import Database, StorageError
from net.store.folders import make_private
from net.store.profiles import FORMAT, ProfileFile, Profiles, read_profile, write_profile
from net.store.ratings import name_person
from net.store.tables import rename_host
from net.text import check_name, fit_name

EXPORT_FORMAT = 1

_KIND = "ocho profile"
_LARGEST = 16 * 1024
_Hex32 = Annotated[str, Meta(pattern="^[0-9a-f]{64}$")]


class Exported(msgspec.Struct):
    kind: str = field(name="kind")
    format: int = field(name="format")
    name: str = field(name="name")
    identity: _Hex32 = field(name="identity")
    """Follows from the secret, so it shows whether that has come through whole."""
    secret: _Hex32 = field(name="secret")


def rename_profile(old: str, new: str) -> str:
    """Returns the new name, as it is kept. Ratings, kept tables and seats go with it."""
    profiles, new = Profiles(), check_name(new)
    source, file = _existing(profiles, old)
    target = profiles.path(new)
    # The path of a name with an odd space holds only while the file has that name.
    target = profiles.own_path(new) if target == source else target
    with _holding(profiles, old, new), closing(Database.open()) as db:
        if target != source and target.exists():
            raise OchoError(f"There is a profile called {new} already: choose another name.")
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
            write_profile(target, replace(file, name=new))
        if target != source:
            source.unlink()  # Last, so that no crash can lose the key.
    return new


def export_profile(name: str, path: Path) -> None:
    """Write a new file that only its owner can read."""
    _, file = _existing(Profiles(), name)
    identity = file.identity.public.hex()
    exported = Exported(_KIND, EXPORT_FORMAT, fit_name(file.name), identity, file.seed.hex())
    try:
        handle = os.open(path, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600)
        try:
            with os.fdopen(handle, "wb") as out:
                out.write(msgspec.json.format(msgspec.json.encode(exported)) + b"\n")
        except OSError:
            path.unlink()
            raise
    except FileExistsError:
        raise OchoError(f"{path} exists, and was left as it is: choose another name.") from None
    except OSError as error:
        raise OchoError(f"Cannot write {path}: {error.strerror}. Choose another place.") from None


def import_profile(path: Path, name: str | None = None) -> tuple[str, bool]:
    """Returns what the profile is called here, and whether it is new here."""
    exported, profiles = _read(path), Profiles()
    name = fit_name(exported.name) if name is None else check_name(name)
    for known, file in profiles.all().items():
        if file.identity.public.hex() == exported.identity:
            return known, False
    with _holding(profiles, name):
        if profiles.path(name).exists():
            raise OchoError(
                f"Another profile here is called {name}: rename that one, or import this one"
                " under another name."
            )
        write_profile(
            profiles.path(name), ProfileFile(FORMAT, name, bytes.fromhex(exported.secret))
        )
    # Or the leaderboard would go by the name in their latest match, which may be an old one.
    with suppress(StorageError), closing(Database.open()) as db, db.transaction() as connection:
        name_person(connection, bytes.fromhex(exported.identity), name, time.time())
    return name, True


def _existing(profiles: Profiles, name: str) -> tuple[Path, ProfileFile]:
    path = profiles.path(fit_name(name))
    if not os.path.isfile(path):  # noqa: PTH113
        raise OchoError(
            f'No profile is called "{fit_name(name)}". Run "ocho profile" to list them.'
        )
    return path, read_profile(path)


@contextmanager
def _holding(profiles: Profiles, *names: str) -> Iterator[None]:
    locks = {profiles.path(fit_name(name)): fit_name(name) for name in names}
    try:
        with ExitStack() as stack:
            for path, name in locks.items():
                make_private(path.parent)
                try:
                    stack.enter_context(profiles.lock(name))
                except Timeout:
                    raise OchoError(f"{name} is at a table: leave it, and try again.") from None
            yield
    except OSError as error:
        raise OchoError(f"Cannot write a profile: {error.strerror}. Check the disk.") from None


def _read(path: Path) -> Exported:
    try:
        with path.open("rb") as file:
            text = file.read(_LARGEST)
    except OSError as error:
        raise OchoError(f"Cannot read {path}: {error.strerror}. Check the path.") from None
    damaged = OchoError(f"{path} is cut short or damaged: export it again.")
    foreign = OchoError(f"{path} is not a profile. Make one with: ocho profile export NAME FILE")
    try:
        fields = json.loads(text)
    except (ValueError, RecursionError):
        raise (damaged if _KIND.encode() in text else foreign) from None
    if not isinstance(fields, dict) or fields.get("kind") != _KIND:
        raise foreign
    if isinstance(found := fields.get("format"), int) and found > EXPORT_FORMAT:
        raise OchoError(f"{path} is from a newer release (format {found}): upgrade Ocho.")
    try:
        exported = msgspec.convert(fields, Exported)
    except (msgspec.ValidationError, UnicodeError):
        raise damaged from None
    if Identity(bytes.fromhex(exported.secret)).public.hex() != exported.identity:
        raise damaged
    return exported
