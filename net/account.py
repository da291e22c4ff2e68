"""What one player's process holds while it is at a table: a profile, and the database."""

from collections.abc import Callable
from pathlib import Path

from msgspec.structs import replace

from engine.messages import Text, msg, sentences
from net.errors import OchoError
from net.store.bookmarks import Bookmark, bookmarks, save_bookmark
from net.store.database import Database
from net.store.guard import StorageGuard
from net.store.matches import keep_elsewhere
from net.store.profiles import Profile, Profiles
from net.store.tables import TableState, host_of


class Account:
    """A database that cannot be opened is left alone, and play goes on with one in memory.

    Its finished matches are stored on closing if the fault has gone, or else copied to files.
    """

    def __init__(self, folder: Path | None = None) -> None:
        """`folder` is a visitor's; without it, the files are this user's."""
        self.warnings: list[Text] = []
        self.storage_guard = StorageGuard(
            self.warnings.append, msg("Play goes on, but cannot be resumed.")
        )
        self.bookmarks: list[Bookmark] = []
        self._profiles = Profiles(folder)
        self._profile: Profile | None = None
        self._path = folder and folder / "ocho.db"
        db = None
        with self.storage_guard():
            db = Database.open(self._path)
            db.hurry()
            self.bookmarks = bookmarks(db, self.warnings.append)
        self.db = db or Database.in_memory()
        self._in_memory = db is None

    def claim(
        self,
        name: str,
        prefer: Callable[[bytes], bool] | None = None,
        *,
        any_name: bool = False,
        seated: bool = True,
    ) -> Profile:
        """As `Profiles.claim`. The profile stays locked until this account is closed.

        It becomes the one used last, unless it only hosts, or stands in for one that is in use.
        """
        profile = self._hold(self._profiles.claim(name, prefer, any_name))
        if seated and not (profile.name != name and self._profiles.in_use(name)):
            self._profiles.note_use(profile.identity.public)
        return profile

    def claim_host(self, state: TableState) -> Profile:
        """The very profile that hosted a kept table. No other could sign for it."""
        identity = host_of(self.db, state)
        name = self._profiles.name_of(identity) or state.host
        path = self._profiles.path(name)
        restore = msg("Restore it, or bring it back with ocho profile import.")
        if not path.is_file():
            gone = msg(
                "The profile of {name}, who hosts that table, is gone: {path}.",
                name=name,
                path=str(path),
            )
            raise OchoError(sentences(gone, restore))
        profile = self._profiles.claim_exactly(name)
        if profile is None:
            raise OchoError(
                msg(
                    "{name}, who hosts that table, is in use: close the other Ocho first.",
                    name=name,
                )
            )
        self._hold(profile)
        if identity not in (None, profile.identity.public):
            other = msg(
                "The profile {path} is not the {name} who hosts that table.",
                name=name,
                path=str(path),
            )
            raise OchoError(sentences(other, restore))
        return profile

    def _hold(self, profile: Profile) -> Profile:
        self._profile = profile
        if profile.warning:
            self.warnings.append(profile.warning)
        return profile

    def check_address(self, address: str, fingerprint: bytes) -> None:
        """Raise `OchoError` if an unfinished match was at this address, under another key.

        The check goes by address, because an impostor can claim any table id. An address can
        honestly change hands, so a player who has been warned of this key once is let through.
        """
        here = [each for each in self.bookmarks if each.unfinished and each.address == address]
        if not here or any(fingerprint in (each.fingerprint, each.told_of) for each in here):
            return
        with self.storage_guard():
            save_bookmark(self.db, replace(here[0], told_of=fingerprint))
        raise OchoError(
            msg(
                "The table at {address} has another key than {host}'s, where your match is"
                " unfinished. Someone may be posing as it: ask them."
                " If it is a new table, join again.",
                address=address,
                host=here[0].host,
            )
        )

    def bookmark_like(self, fresh: Bookmark) -> Bookmark:
        """What this profile remembers of the same table, or else the fresh bookmark."""
        for old in self.bookmarks:
            same = (old.identity, old.table, old.fingerprint)
            if same == (fresh.identity, fresh.table, fresh.fingerprint):
                return replace(old, name=fresh.name, address=fresh.address)
        return fresh

    def close(self) -> None:
        with self.storage_guard():
            if self._in_memory:
                self._in_memory = False
                keep_elsewhere(self.db, self._path)
            self.db.close()
        if self._profile:
            self._profile.release()
