"""A TOML file that people edit by hand.

Reading forgives what editors and people do to such a file: UTF-16, any line endings, odd spaces,
and missing or curled quotes. Anything else is reported with its line.
"""

import codecs
import re
import tomllib
from bisect import bisect_left
from pathlib import Path
from typing import Any, Self

from msgspec import Struct

from net.errors import OchoError
from net.text import clean

LARGEST = 32 * 1024
"""Bytes."""

_UNQUOTED = re.compile(
    r"""^([ \t]*[\w.-]+[ \t]*=[ \t]*+)(?!(?:true|false|\d+)[ \t]*(?:#|\r?$))"""
    r"""(?:[“„‘]([^"\\\n]*?)[”“’]|([^\s"'\\#=\[{][^"\\#=\n]*?))(?<![ \t])(?=[ \t]*(?:#|\r?$))""",
    re.MULTILINE,
)


class Edited(Struct, frozen=True):
    path: Path
    text: str
    """Valid TOML."""
    table: dict[str, Any]

    @classmethod
    def read(cls, path: Path) -> Self:
        """A file that is not there is empty. Raises `OchoError`."""
        try:
            with path.open("rb") as file:
                data = file.read(LARGEST + 1)
        except FileNotFoundError:
            data = b""
        except OSError as error:
            raise OchoError(f"{path} cannot be read: {error.strerror}. Check the file.") from error
        if len(data) > LARGEST:
            raise OchoError(f"{path} is over {LARGEST // 1024} KB. Shorten it, or move it away.")
        wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
        try:
            text = data.decode("utf-16" if wide else "utf-8-sig")
        except UnicodeDecodeError as error:
            line = error.object[: error.start].count(b"\n") + 1
            raise _fault(path, line, "the text is not Unicode. Save the file as UTF-8.") from error
        return cls.parse(path, text)

    @classmethod
    def parse(cls, path: Path, text: str) -> Self:
        """Its spacing and quotes are mended if need be. Raises `OchoError`."""
        if isinstance(table := _loaded(text), Exception):
            text = re.sub("\r(?!\n)", "\n", text).replace("\u00a0", " ")
            text = _UNQUOTED.sub(r'\1"\2\3"', text)
            table = _loaded(text)
        if isinstance(table, tomllib.TOMLDecodeError):
            # Before Python 3.14 the line is only in the message.
            cause, _, place = str(table).rpartition(" (at ")
            found = re.match(r"line (\d+)", place)
            line = int(found[1]) if found else text.rstrip().count("\n") + 1
            advice = 'Write each setting once, like theme = "felt".'
            raise _fault(path, line, f"{clean(cause)[:80]}. {advice}")
        if isinstance(table, Exception):
            cause = "this value is too long, or has too many brackets. Shorten it."
            raise _fault(path, _first_line_to_raise(type(table), text), cause)
        return cls(path, text, table)

    def line_of(self, name: str) -> int:
        named = rf"""^[^#\n]*?(?<![\w-]){re.escape(name)}["']?[ \t]*[=.\]]"""
        found = re.search(named, self.text, re.MULTILINE)
        return self.text.count("\n", 0, found.start() if found else 0) + 1

    def fault(self, name: str, cause: str) -> OchoError:
        return _fault(self.path, self.line_of(name), cause)


def _loaded(text: str) -> dict[str, Any] | Exception:
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError) as error:  # Python has limits of its own.
        return error


def _first_line_to_raise(kind: type[Exception], text: str) -> int:
    lines = text.splitlines(keepends=True)
    counts = range(len(lines))
    return bisect_left(counts, True, key=lambda some: type(_loaded("".join(lines[:some]))) is kind)


def _fault(path: Path, line: int, cause: str) -> OchoError:
    return OchoError(f"{path}, line {line}: {cause}")
