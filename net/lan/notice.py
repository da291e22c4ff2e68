"""What a table says about itself on the LAN, and how that is written in a DNS TXT record.

Anyone on the network can announce anything, so a notice is only a hint: the fingerprint is
checked when a client connects. A private table says that it is private, and never its code.
"""

import re
from collections.abc import Mapping

from msgspec import Struct

from net.text import fit_name

# A TXT entry holds 255 bytes with its key, and the longest name takes 256.
_NAME_BYTES = 240
_FIELDS = {
    "v": "1",
    "table": "[0-9a-f]{32}",
    "key": "[0-9a-f]{64}",
    "host": "(?s).+",
    "game": "[a-z0-9_-]{1,16}",
    "seated": "[0-9]{1,2}",
    "seats": "[0-9]{1,2}",
    "private": "[01]",
    "playing": "[01]",
}


class TableNotice(Struct, frozen=True):
    table: bytes
    fingerprint: bytes
    host: str
    """The name of the person who hosts."""
    game: str
    seated: int
    seats: int
    private: bool
    under_way: bool
    port: int
    addresses: tuple[str, ...] = ()
    """Filled in by whoever hears the notice, with the likeliest to answer first."""


def write_notice(notice: TableNotice) -> dict[str, str]:
    """The TXT entries for a notice. Its port and addresses have DNS records of their own."""
    return {
        "v": "1",
        "table": notice.table.hex(),
        "key": notice.fingerprint.hex(),
        "host": fit_name(notice.host).encode()[:_NAME_BYTES].decode(errors="ignore"),
        "game": notice.game,
        "seated": str(notice.seated),
        "seats": str(notice.seats),
        "private": str(int(notice.private)),
        "playing": str(int(notice.under_way)),
    }


def read_notice(
    entries: Mapping[str, str | None], port: int, addresses: tuple[str, ...]
) -> TableNotice | None:
    """The notice in a stranger's TXT entries, or None if they are not a usable one."""
    said = {key: entries.get(key) or "" for key in _FIELDS}
    well_formed = all(re.fullmatch(form, said[key]) for key, form in _FIELDS.items())
    if not (well_formed and port and addresses):
        return None
    return TableNotice(
        table=bytes.fromhex(said["table"]),
        fingerprint=bytes.fromhex(said["key"]),
        host=fit_name(said["host"]),
        game=said["game"],
        seated=int(said["seated"]),
        seats=int(said["seats"]),
        private=said["private"] == "1",
        under_way=said["playing"] == "1",
        port=port,
        addresses=addresses,
    )
