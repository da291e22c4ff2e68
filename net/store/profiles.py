"""Profiles: a name and the seed of its keys, in a file that only its owner can read.

A profile is called what its file says inside, whatever the file itself is called. So one atomic
write renames it.

A profile in use is locked, and the lock dies with its process. A second terminal that asks for the
same name gets a numbered profile, and so a seat of its own.
"""

import os
import secrets
import sys
from collections.abc import Callable
from contextlib import suppress
from itertools import count, islice
from pathlib import Path

import msgspec
from filelock import FileLock, Timeout
from msgspec import field

from engine.messages import Text, msg
from net.crypto.keys import Identity, digest
from net.errors import OchoError
from net.log.codec import Bytes32
from net.store.folders import cause_of, data_folder, make_private, write_private
from net.store.versioned import Versioned, read_versioned
from net.text import check_name, fit_name, login_name, numbered

FORMAT = 1
MOST_NUMBERED = 99

_RECENT = "recent"
"""A file of public keys, one a line, with the profile used last at the top."""


class ProfileFile(Versioned):
    name: str = field(name="name")
    seed: Bytes32 = field(name="seed")

    @property
    def identity(self) -> Identity:
        return Identity(self.seed)


class Profile(msgspec.Struct):
    name: str
    identity: Identity
    warning: Text = ""
    """Set if the profile could not be stored, and so lasts only as long as this process."""
    _lock: FileLock | None = None

    def release(self) -> None:
        if self._lock:
            self._lock.release()


class Profiles:
    """The profiles of this user or, given a folder, of a visitor."""

    def __init__(self, folder: Path | None = None) -> None:
        self._folder = (folder or data_folder()) / "profiles"

    def claim(
        self, name: str, prefer: Callable[[bytes], bool] | None = None, any_name: bool = False
    ) -> Profile:
        """The free profile of this name, or a numbered one.

        Those whose identity `prefer` accepts come first, and of them the one that this terminal
        had: that is how each terminal, started again, gets its own seat back. With `any_name`,
        they come first whatever they are called.
        """
        names = list(islice(numbered(check_name(name)), MOST_NUMBERED))
        if prefer:
            known = self.all()
            keys = {each.casefold(): file.identity.public for each, file in known.items()}
            offered = [*names, *known] if any_name else names
            liked = [each for each in offered if (key := keys.get(each.casefold())) and prefer(key)]
            names[:0] = sorted(liked, key=self.used_here, reverse=True)
        for each in names:
            if profile := self.claim_exactly(each):
                with suppress(OSError):
                    note = self.path(each).with_suffix(".terminal")
                    note.touch(0o600)
                    note.write_bytes(_terminal())
                return profile
        raise OchoError(
            msg(
                "{most} profiles called {name} are in use: choose another --name.",
                most=MOST_NUMBERED,
                name=name,
            )
        )

    def claim_exactly(self, name: str) -> Profile | None:
        """The profile of this very name, made if need be. None if another process is using it."""
        path = self.path(name)
        lock = lock_of(path)
        try:
            make_private(self._folder)
            lock.acquire()
            if not (file := read_profile(path)):
                file = ProfileFile(FORMAT, name, secrets.token_bytes(32))
                write_profile(path, file)
        except Timeout:
            return None
        except OSError as error:
            lock.release()
            warning = msg(
                "Cannot write to {path}: {cause}. Your seat will not be kept.",
                path=str(self._folder),
                cause=cause_of(error),
            )
            file = read_profile(path) if os.path.isfile(path) else None  # noqa: PTH113
            return Profile(name, Identity(file.seed if file else secrets.token_bytes(32)), warning)
        except OchoError:
            lock.release()
            raise
        return Profile(name, file.identity, _lock=lock)

    def in_use(self, name: str) -> bool:
        """Whether a process has this profile. It is not made if there is none."""
        try:
            with lock_of(self.path(name)):
                return False
        except OSError as error:
            return isinstance(error, Timeout)

    def used_here(self, name: str) -> bool:
        """Whether this profile was last used in this terminal."""
        with suppress(OSError):
            return self.path(name).with_suffix(".terminal").read_bytes() == _terminal()
        return False

    def note_use(self, identity: bytes) -> None:
        """Make this the profile for `used_last`. That is a convenience, so failure is ignored."""
        recent = self._recent()
        if recent[:1] != [key := identity.hex().encode()]:
            with suppress(OSError):
                write_private(self._folder / _RECENT, b"\n".join(dict.fromkeys([key, *recent])))

    def used_last(self) -> str | None:
        """The name of the profile used or imported last, of those that no process has now."""
        names = {file.identity.public.hex().encode(): name for name, file in self.all().items()}
        recent = (names[key] for key in self._recent() if key in names)
        return next((name for name in recent if not self.in_use(name)), None)

    def name_of(self, identity: bytes | None) -> str | None:
        profiles = self.all().items()
        return next((name for name, file in profiles if file.identity.public == identity), None)

    def all(self, warn: Callable[[Text], None] | None = None) -> dict[str, ProfileFile]:
        """By name. Those that cannot be read are left out."""
        return {name: file for name, (_, file) in sorted(self._files(warn).items())}

    def path(self, name: str) -> Path:
        """Where the profile of this name is, or will be."""
        paths = {each.casefold(): path for each, (path, _) in self._files().items()}
        free = (path for n in count() if (path := self.own_path(name, n)) not in paths.values())
        return paths.get(name.casefold()) or next(free)

    def own_path(self, name: str, attempt: int = 0) -> Path:
        """The file for a new profile. It is named by a hash, as a name may hold any character."""
        hashed = digest("profile", name.casefold())[:8].hex()
        return self._folder / (f"{hashed}-{attempt}.json" if attempt else f"{hashed}.json")

    def _recent(self) -> list[bytes]:
        with suppress(OSError):
            return (self._folder / _RECENT).read_bytes().split()
        return []

    def _files(
        self, warn: Callable[[Text], None] | None = None
    ) -> dict[str, tuple[Path, ProfileFile]]:
        """Of files with one name, the one at `own_path` keeps it, and the others are numbered."""
        found = []
        for path in self._folder.glob("*.json"):
            try:
                if file := read_profile(path):
                    found.append((path != self.own_path(fit_name(file.name)), path, file))
            except OchoError as error:
                if warn:
                    warn(error.message)
        files, taken = {}, set()
        for _, path, file in sorted(found):
            name = next(n for n in numbered(fit_name(file.name)) if n.casefold() not in taken)
            taken.add(name.casefold())
            files[name] = path, file
        return files


def usual_name(warn: Callable[[Text], None] | None = None) -> str:
    """The name to play under when the player gives none, on the command line or in the settings.

    `warn` hears of profiles that were passed over because they cannot be read.
    """
    profiles = Profiles()
    name = profiles.used_last() or login_name()
    with suppress(OchoError):  # If this one cannot be read either, claiming it says so.
        read_profile(profiles.path(name))
        profiles.all(warn)
    return name


def lock_of(path: Path) -> FileLock:
    return FileLock(path.with_suffix(".lock"), blocking=False, mode=0o600, thread_local=False)


def write_profile(path: Path, file: ProfileFile) -> None:
    write_private(path, msgspec.json.encode(file) + b"\n")


def read_profile(path: Path) -> ProfileFile | None:
    """None if there is no such file. Raises `OchoError`."""
    return read_versioned(path, ProfileFile, FORMAT, msg("Restore it, or choose another --name."))


def _terminal() -> bytes:
    """What stays the same when a command is run again in one window, and differs in the next."""
    if sys.platform == "win32":
        import ctypes

        return b"window %d" % ctypes.windll.kernel32.GetConsoleWindow()
    for stream in range(3):
        with suppress(OSError):
            return os.fsencode(os.ttyname(stream))
    return b"session %d" % os.getsid(0)
