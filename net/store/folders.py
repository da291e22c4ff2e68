"""Where Ocho keeps its files, and how it writes them so that only their owner can read them.

`OCHO_HOME` puts everything in one folder; without it the platform decides. Windows ignores the
modes given here, but its per-user folders are already closed to other users. Failures are left
as `OSError`, because only the caller can tell a person what was being saved.
"""

import os
import time
from contextlib import suppress
from contextvars import ContextVar
from pathlib import Path

import platformdirs

from engine.messages import Text, msg

visitor_folder: ContextVar[Path | None] = ContextVar("visitor_folder", default=None)
"""Set in the tasks that act for a visitor. It is then the only folder, so none reads the host's."""

_TRIES, _PAUSE = 20, 0.05


def is_visitor() -> bool:
    return visitor_folder.get() is not None


def config_folder() -> Path:
    """The folder for settings, which may not exist yet."""
    return _home() or platformdirs.user_config_path("ocho", appauthor=False)


def data_folder() -> Path:
    """The folder for keys and the database, which may not exist yet."""
    return _home() or platformdirs.user_data_path("ocho", appauthor=False)


def make_private(folder: Path) -> None:
    """Create the folder, and any above it, for the owner only. Existing ones keep their mode."""
    for level in (*reversed(folder.parents), folder):
        if not level.is_dir():
            level.mkdir(mode=0o700, exist_ok=True)


def write_private(path: Path, data: bytes) -> None:
    """Write a file, and its folder if need be. A crash leaves the old contents or the new."""
    import tempfile  # Not at start-up.

    make_private(path.parent)
    handle, name = tempfile.mkstemp(dir=path.parent, prefix=f".{path.name}.")  # Mode 0600.
    draft = Path(name)
    try:
        with os.fdopen(handle, "wb") as file:
            file.write(data)
            file.flush()
            os.fsync(handle)
        _replace(draft, path)
    finally:
        draft.unlink(missing_ok=True)


def unreadable(path: Path, error: OSError) -> Text:
    return msg("{path} cannot be read: {cause}.", path=str(path), cause=cause_of(error))


def unwritable(path: Path, error: OSError) -> Text:
    return msg("{path} cannot be saved: {cause}.", path=str(path), cause=cause_of(error))


def cause_of(error: OSError) -> str:
    """The system's own words, which no catalog of ours has."""
    return error.strerror or str(error)


def _replace(draft: Path, path: Path) -> None:
    """Windows refuses while the file is open, as it is for a moment to a reader or a scanner."""
    for _ in range(_TRIES if os.name == "nt" else 0):
        with suppress(PermissionError):
            draft.replace(path)
            return
        time.sleep(_PAUSE)
    draft.replace(path)


def _home() -> Path | None:
    home = os.environ.get("OCHO_HOME")
    return visitor_folder.get() or (Path(home).expanduser() if home else None)
