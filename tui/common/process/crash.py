"""The log of a crash: where it happened, and nothing of what the program held.

Local variables here are keys and hands, and an exception's message can quote them. So the log
has only the type of each exception and the lines of source that it passed through.
"""

import platform
import traceback
from collections.abc import Iterator
from datetime import datetime
from importlib import metadata
from pathlib import Path

from engine.messages import msg
from net import OchoError, cause_of, data_folder, write_private


def crash_report(error: BaseException, folder: Path | None = None) -> OchoError:
    """Write the log, and return what to tell the player."""
    kind = type(error).__name__
    path = (folder or data_folder()) / f"crash-{datetime.now():%Y%m%d-%H%M%S}.log"
    try:
        write_private(path, "".join([_versions(), *_traces(error, set())]).encode())
    except OSError as failure:
        return OchoError(
            msg(
                "Ocho crashed ({kind}), and cannot write {path}: {cause}.",
                kind=kind,
                path=str(path),
                cause=cause_of(failure),
            )
        )
    return OchoError(
        msg(
            "Ocho crashed ({kind}). Please report it with {path}, which holds no secrets.",
            kind=kind,
            path=str(path),
        )
    )


def _versions() -> str:
    versions = {"python": platform.python_version()}
    for package in ("ocho", "textual"):
        try:
            versions[package] = metadata.version(package)
        except metadata.PackageNotFoundError:
            versions[package] = "not installed"
    listed = ", ".join(f"{name} {version}" for name, version in versions.items())
    return f"{listed}, on {platform.platform()}\n"


def _traces(error: BaseException, seen: set[int]) -> Iterator[str]:
    """The exception, then whatever led to it."""
    seen.add(id(error))
    yield f"\n{type(error).__module__}.{type(error).__qualname__}, most recent call last:\n"
    yield from traceback.format_tb(error.__traceback__)
    members = error.exceptions if isinstance(error, BaseExceptionGroup) else ()
    for earlier in (error.__cause__ or error.__context__, *members):
        if earlier is not None and id(earlier) not in seen:
            yield from _traces(earlier, seen)
