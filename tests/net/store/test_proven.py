"""A replay passes over a sealed deal's proofs only if this machine has found that they hold."""

from contextlib import closing
from pathlib import Path
from unittest.mock import patch

import pytest
from msgspec.structs import replace

from net.crypto import poker
from net.guest.replay import Replay, load_replay
from net.replica.conduct import Unrated
from net.replica.record import read_entries, write_record
from net.store.database import Database
from net.store.history import merge
from net.store.records import checked_match, is_proven

RECORD = (Path(__file__).parents[2] / "formats/format-2/records/early-deal").read_bytes()


def keep(**changes):
    with closing(Database.open()) as db:
        merge(db, [(replace(checked_match(RECORD)[0], **changes), RECORD)])


def proofs_checked(work):
    with (
        patch.object(poker, "verify_shuffle", wraps=poker.verify_shuffle) as shuffles,
        patch.object(poker, "verify_shares", wraps=poker.verify_shares) as shares,
    ):
        work(RECORD)
    return shuffles.call_count, shares.call_count


def scenes(replay):
    return [replay.scene(frame, 0, open_hands=True) for frame in range(len(replay))]


def test_a_kept_match_replays_the_same_without_its_proofs():
    assert all(every := proofs_checked(load_replay))
    keep()
    assert proofs_checked(load_replay) == (0, 0)
    assert scenes(load_replay(RECORD)) == scenes(Replay(RECORD))
    assert proofs_checked(checked_match) == every


def test_other_bytes_of_a_kept_match_are_not_proven():
    keep()
    assert not is_proven(write_record(read_entries(RECORD)[:-1]))
    assert not is_proven(b"not a record")


@pytest.mark.parametrize("amiss", [{"audit": "failed"}, {"flaw": Unrated.VOID}])
def test_a_match_with_something_amiss_is_not_proven(amiss):
    keep(**amiss)
    assert not is_proven(RECORD)
