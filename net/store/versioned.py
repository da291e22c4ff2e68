"""JSON files that state their `format`: profiles, presets and progress in lessons.

Whatever is wrong with one, the error names the file and the cause. Nothing here writes.
"""

import json
from pathlib import Path
from typing import TypeVar

import msgspec

from engine.messages import Text, msg, sentences
from net.errors import OchoError
from net.store.folders import unreadable
from net.text import clean


class Versioned(msgspec.Struct):
    format: int = msgspec.field(name="format")


File = TypeVar("File", bound=msgspec.Struct)


def read_versioned(path: Path, kind: type[File], newest: int, advice: Text) -> File | None:
    """None if there is no such file. `advice` says what to do about a damaged one."""
    try:
        return decode_versioned(path, path.read_bytes(), kind, newest, advice)
    except FileNotFoundError:
        return None
    except OSError as error:
        raise OchoError(unreadable(path, error)) from error


def decode_versioned(path: Path, data: bytes, kind: type[File], newest: int, advice: Text) -> File:
    cause: Text
    try:
        # `json` reads every encoding that an editor saves, and `msgspec` checks the types.
        text = msgspec.json.encode(json.loads(data))
        if (found := msgspec.json.decode(text, type=Versioned).format) <= newest:
            return msgspec.json.decode(text, type=kind)
    except json.JSONDecodeError as error:
        cause = msg("line {line} is not JSON", line=error.lineno)
    except UnicodeError:
        cause = msg("it is not Unicode text")
    except RecursionError:
        cause = msg("it has too many brackets")
    except (msgspec.ValidationError, ValueError) as error:
        cause = clean(str(error))[:80]
    else:
        raise OchoError(
            msg(
                "{path} is from a newer release (format {format}): upgrade Ocho.",
                path=str(path),
                format=found,
            )
        )
    damaged = msg("{path} is damaged: {cause}.", path=str(path), cause=cause)
    raise OchoError(sentences(damaged, advice))
