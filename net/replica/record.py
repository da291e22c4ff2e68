"""A record: the whole log of a finished match, as a file that anyone can check with no network.

It is one line that names the format, then the entries as a msgpack array. It holds nothing else, so
every byte of it is under a signature, and a secret is in it only once its round has ended.
"""

import re
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Annotated

import msgspec

from engine.match import Match
from engine.messages import msg, sentences
from net import limits
from net.crypto.keys import SIGNATURE_SIZE
from net.errors import OchoError
from net.log.codec import pack
from net.log.faults import Fault, TooNew
from net.log.formats import FORMAT
from net.meter import metered
from net.replica.dealing import Dealing
from net.replica.replica import Replica
from net.replica.start import read_start

VERIFYING = msg("Verifying...")

_HEADER = re.compile(rb"ocho record (\d{1,6})\n")
# This checks each item as it reads it, so a file of tiny ones cannot swell into gigabytes.
_ENTRIES = msgspec.msgpack.Decoder(list[Annotated[bytes, msgspec.Meta(min_length=SIGNATURE_SIZE)]])
_ALTERED = msg("The record was altered: get a new copy of it.")
_MOST_MIB = limits.RECORD // limits.MIB


def write_record(entries: Sequence[bytes]) -> bytes:
    """Raises `Fault` unless the first entry starts a match."""
    return _framed(read_start(entries[0]).format, entries)


def _framed(version: int, entries: Sequence[bytes]) -> bytes:
    return b"ocho record %d\n" % version + pack(list(entries))


def run_record(
    record: bytes, on_close: Callable[[Dealing, Match], None] | None = None, proven: bool = False
) -> Replica:
    """Check a record's signatures and moves, audit each round, and return the finished match.

    If it is `proven`, the proofs of shuffles and shares, most of the work, are passed over.
    """
    version, (first, *rest) = _read(record)
    try:
        replica = Replica(first)
        if replica.start.format != version:
            raise OchoError(_ALTERED)
        replica.on_close, replica.proven = on_close, proven
        for entry in metered(rest, len(rest), VERIFYING):
            replica.append(entry)
    except TooNew:
        raise
    except Fault as fault:
        raise OchoError(
            sentences(msg("The record was altered, or its match broke the rules."), fault.message)
        ) from None
    if replica.stands and not replica.settled:
        replica.close()  # As a guest does whose host goes before the secrets are open.
    if not replica.match.over:
        raise OchoError(msg("The record is cut short: it stops before the end of the match."))
    return replica


def check_audits(replica: Replica) -> None:
    """Raise unless every round's audit is ok."""
    for number, result in enumerate(replica.results, 1):
        if result.audit != "ok":
            raise OchoError(
                sentences(
                    msg("The audit of round {number} is failed.", number=number)
                    if result.audit == "failed"
                    else msg("The audit of round {number} is unverified.", number=number),
                    result.remark,
                )
            )


def read_entries(record: bytes) -> list[bytes]:
    """The log in a record, unchecked."""
    return _read(record)[1]


def _read(record: bytes) -> tuple[int, list[bytes]]:
    header = _HEADER.match(record)
    if not header:
        raise OchoError(msg("This is not an Ocho record. Make one with: ocho export ID FILE"))
    if (version := int(header[1])) > FORMAT:
        raise TooNew.of_format(version, FORMAT)
    try:
        entries = _ENTRIES.decode(record[header.end() :])
    except msgspec.DecodeError:
        raise OchoError(msg("The record is cut short or damaged: get a new copy of it.")) from None
    if not entries or _framed(version, entries) != record:
        raise OchoError(_ALTERED)
    return version, entries


def load_record(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            record = file.read(limits.RECORD + 1)
    except OSError as error:
        raise OchoError(
            msg(
                "Cannot read {path}: {cause}. Check the path.",
                path=str(path),
                cause=error.strerror or "",
            )
        ) from None
    if len(record) > limits.RECORD:
        raise OchoError(
            msg(
                "{path} is larger than {most} MiB, the limit for a record.",
                path=str(path),
                most=_MOST_MIB,
            )
        )
    return record


def save_record(path: Path, record: bytes) -> None:
    """Write a record, but never over a file that is something else."""
    if len(record) > limits.RECORD:
        raise OchoError(
            msg("This match is larger than {most} MiB, the limit for a record.", most=_MOST_MIB)
        )
    try:
        if path.is_file() and path.stat().st_size:
            with path.open("rb") as file:
                if not _HEADER.match(file.readline(32)):
                    raise OchoError(
                        msg(
                            "{path} exists and is not a record: choose another name.",
                            path=str(path),
                        )
                    )
        path.write_bytes(record)
    except OSError as error:
        raise OchoError(
            msg(
                "Cannot write {path}: {cause}. Choose another place.",
                path=str(path),
                cause=error.strerror or "",
            )
        ) from None
