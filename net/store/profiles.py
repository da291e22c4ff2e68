"""Profiles: a name and the seed of its keys, in a file that only its owner can read.

A profile in use is locked, and the lock dies with its process. A second terminal that asks for the
same name gets a numbered profile, and so a seat of its own.
"""

import os
import secrets
import sys
from collections.abc import Callable
from contextlib import suppress
from itertools import islice
from pathlib import Path

import msgspec
from filelock import FileLock, Timeout
from msgspec import field

from net.crypto.keys import Identity, digest
from net.errors import OchoError
from net.log.codec import Bytes32
from net.store.folders import data_folder, make_private, write_private
from net.text import check_name, fit_name, numbered

FORMAT = 1
MOST_NUMBERED = 99


class _Header(msgspec.Struct):
    format: int = field(name="format")


class ProfileFile(_Header):
    name: str = field(name="name")
    seed: Bytes32 = field(name="seed")

    @property
    def identity(self) -> Identity:
        return Identity(self.seed)


class Profile(msgspec.Struct):
    name: str
    identity: Identity
    warning: str = ""
    """Set if the profile could not be stored, and so lasts only as long as this process."""
    _lock: FileLock | None = None

    def release(self) -> None:
        if self._lock:
            self._lock.release()


class Profiles:
    """Those of this user or, given a folder, of a visitor."""

    def __init__(self, folder: Path | None = None) -> None:
        self._folder = (folder or data_folder()) / "profiles"

    def claim(self, name: str, prefer: Callable[[bytes], bool] | None = None) -> Profile:
        """The free profile of this name, or a numbered one.

        Those whose identity `prefer` accepts come first, and of them the one that this terminal
        had: that is how each terminal, started again, gets its own seat back.
        """
        names = list(islice(numbered(check_name(name)), MOST_NUMBERED))
        if prefer:
            known = {each.casefold(): file for each, file in self.all().items()}
            liked = [
                n for n in names if (f := known.get(n.casefold())) and prefer(f.identity.public)
            ]
            names[:0] = sorted(liked, key=self.used_here, reverse=True)
        for each in names:
            if profile := self.claim_exactly(each):
                with suppress(OSError):
                    note = self.path(each).with_suffix(".terminal")
                    note.touch(0o600)
                    note.write_bytes(_terminal())
                return profile
        raise OchoError(
            f"{MOST_NUMBERED} profiles called {name} are in use: choose another --name."
        )

    def claim_exactly(self, name: str) -> Profile | None:
        """The profile of this very name, made if need be. None if another process is using it."""
        path = self.path(name)
        lock = self.lock(name)
        try:
            make_private(self._folder)
            lock.acquire()
            if not path.exists():
                write_profile(path, ProfileFile(FORMAT, name, secrets.token_bytes(32)))
        except Timeout:
            return None
        except OSError as error:
            lock.release()
            warning = (
                f"Cannot write to {self._folder}: {error.strerror}. Your seat will not be kept."
            )
            with suppress(OSError):
                if path.is_file():
                    return Profile(name, read_profile(path).identity, warning)
            return Profile(name, Identity(secrets.token_bytes(32)), warning)
        try:
            return Profile(name, read_profile(path).identity, _lock=lock)
        except OchoError:
            lock.release()
            raise

    def in_use(self, name: str) -> bool:
        """Whether a process has this profile. It is neither read nor made."""
        try:
            with self.lock(name):
                return False
        except OSError as error:
            return isinstance(error, Timeout)

    def used_here(self, name: str) -> bool:
        """Whether this profile was last used in this terminal."""
        with suppress(OSError):
            return self.path(name).with_suffix(".terminal").read_bytes() == _terminal()
        return False

    def all(self, warn: Callable[[str], None] | None = None) -> dict[str, ProfileFile]:
        """By name. Those that cannot be read are left out."""
        return {name: file for name, (_, file) in sorted(self._files(warn).items())}

    def lock(self, name: str) -> FileLock:
        path = self.path(name).with_suffix(".lock")
        return FileLock(path, blocking=False, mode=0o600, thread_local=False)

    def own_path(self, name: str) -> Path:
        """Named by a hash, as a name may hold anything that a file name may not."""
        return self._folder / f"{digest('profile', name.casefold())[:8].hex()}.json"

    def path(self, name: str) -> Path:
        """Where the profile of this name is, or will be."""
        path = self.own_path(name)
        if " " in name and not os.path.exists(path):  # noqa: PTH110
            # The first release kept a no-break space in a name, and hashed that.
            for listed, (older, _) in self._files().items():
                if listed.casefold() == name.casefold():
                    return older
        return path

    def _files(
        self, warn: Callable[[str], None] | None = None
    ) -> dict[str, tuple[Path, ProfileFile]]:
        found = []
        for path in sorted(self._folder.glob("*.json")):
            try:
                found.append((path, read_profile(path)))
            except OchoError as trouble:
                if warn:
                    warn(str(trouble))
        files, taken = {}, set()
        for path, file in sorted(found, key=lambda each: each[1].name != fit_name(each[1].name)):
            name = next(n for n in numbered(fit_name(file.name)) if n.casefold() not in taken)
            taken.add(name.casefold())
            files[name] = path, file
        return files


def write_profile(path: Path, file: ProfileFile) -> None:
    write_private(path, msgspec.json.encode(file) + b"\n")


def read_profile(path: Path) -> ProfileFile:
    try:
        text = path.read_bytes()
        if (found := msgspec.json.decode(text, type=_Header).format) != FORMAT:
            raise OchoError(f"The profile {path} has format {found}: upgrade Ocho to use it.")
        return msgspec.json.decode(text, type=ProfileFile)
    except OSError as error:
        cause = f"cannot be read: {error.strerror}"
    except (msgspec.DecodeError, UnicodeDecodeError):
        cause = "is damaged"
    raise OchoError(f"The profile {path} {cause}. Restore it, or choose another --name.")


def _terminal() -> bytes:
    """What stays the same when a command is run again in one window, and differs in the next."""
    if sys.platform == "win32":
        import ctypes

        return b"window %d" % ctypes.windll.kernel32.GetConsoleWindow()
    for stream in range(3):
        with suppress(OSError):
            return os.fsencode(os.ttyname(stream))
    return b"session %d" % os.getsid(0)
