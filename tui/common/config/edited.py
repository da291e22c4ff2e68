"""A TOML file that people edit by hand.

Reading forgives what editors and people do to such a file: UTF-16, any line endings, odd spaces,
and missing or curled quotes. Anything else is reported with its line.
"""

import codecs
import re
import tomllib
from pathlib import Path
from typing import Any, Self

from msgspec import Struct

from engine.messages import Text, msg, sentences
from net import OchoError, clean, unreadable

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
            raise OchoError(sentences(unreadable(path, error), msg("Check the file."))) from error
        if len(data) > LARGEST:
            raise OchoError(
                msg(
                    "{path} is over {size} KB. Shorten it, or move it away.",
                    path=str(path),
                    size=LARGEST // 1024,
                )
            )
        wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
        try:
            text = data.decode("utf-16" if wide else "utf-8-sig")
        except UnicodeDecodeError as error:
            line = error.object[: error.start].count(b"\n") + 1
            raise _fault(
                path, line, msg("the text is not Unicode. Save the file as UTF-8.")
            ) from error
        return cls.parse(path, text)

    @classmethod
    def parse(cls, path: Path, text: str) -> Self:
        """Text that is not TOML is tried again with its spaces and quotes mended.

        Raises `OchoError`.
        """
        if isinstance(table := _loaded(text), Exception):
            text = re.sub("\r(?!\n)", "\n", text).replace("\u00a0", " ")
            text = _UNQUOTED.sub(r'\1"\2\3"', text)
            table = _loaded(text)
        if isinstance(table, tomllib.TOMLDecodeError):
            # Before Python 3.14 the line is only in the message.
            cause, _, place = str(table).rpartition(" (at ")
            found = re.match(r"line (\d+)", place)
            line = int(found[1]) if found else text.rstrip().count("\n") + 1
            advice = msg("Write each setting once, like {example}.", example='theme = "felt"')
            raise _fault(path, line, sentences(f"{clean(cause)[:80]}.", advice))
        if isinstance(table, Exception):
            # Python does not say where it met its limit, but it takes a very long line to do so.
            lengths = [len(each) for each in text.split("\n")]
            excess = msg("a value is too long, or has too many brackets. Shorten it.")
            raise _fault(path, lengths.index(max(lengths)) + 1, excess)
        return cls(path, text, table)

    def line_of(self, name: str) -> int:
        named = rf"""^[^#\n]*?(?<![\w-]){re.escape(name)}["']?[ \t]*[=.\]]"""
        found = re.search(named, self.text, re.MULTILINE)
        return self.text.count("\n", 0, found.start() if found else 0) + 1

    def fault(self, name: str, cause: Text) -> OchoError:
        return _fault(self.path, self.line_of(name), cause)


def _loaded(text: str) -> dict[str, Any] | Exception:
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError) as error:  # Python has limits of its own.
        return error


def _fault(path: Path, line: int, cause: Text) -> OchoError:
    return OchoError(msg("{path}, line {line}: {cause}", path=str(path), line=line, cause=cause))
