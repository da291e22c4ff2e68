"""What a program writes down between rounds, so that it need not prove them again after a restart.

It is kept on the program's own disk and never sent. It names the hash of the log that it sums up,
so it can be used only with the very entries that were checked. One that cannot be read is ignored.
None is written past a round whose audit was not ok, so it holds no remark in anyone's language.
"""

from typing import Literal

import msgspec

from net.log.entries import Player
from net.replica.conduct import Conduct
from net.replica.hosts import Hosts
from net.replica.results import Result, Stint, Voided


class Checkpoint(msgspec.Struct):
    version: Literal[2]
    length: int
    head: bytes
    first: int | None
    players: tuple[Player, ...]
    hosts: Hosts
    results: tuple[Result, ...]
    voided: tuple[Voided, ...]
    stints: list[Stint]
    past_stints: list[Stint]
    conduct: Conduct
    rested_at: int

    def encode(self) -> bytes:
        # A set's order depends on how it was filled and on the process, so it is sorted.
        return msgspec.msgpack.encode(self, order="deterministic")


COPIED = Checkpoint.__struct_fields__[4:]
"""The fields that are a replica's own attributes, under the same names."""


def read_checkpoint(stored: bytes | None) -> Checkpoint | None:
    try:
        return msgspec.msgpack.decode(stored or b"", type=Checkpoint)
    except (msgspec.DecodeError, ValueError):
        return None
