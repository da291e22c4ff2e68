"""Records, checked with no network, and replayed."""

import tracemalloc
from pathlib import Path
from random import Random

import pytest

from net import limits
from net.errors import OchoError
from net.guest.replay import Replay
from net.replica.record import load_record, save_record, write_record
from net.store.history import recent, record_of
from tests.net.replica.circle import verify_record
from tests.simulation.world import World, repeatable

KEPT = Path(__file__).parents[2] / "formats" / "format-1" / "first-records"


@pytest.fixture(scope="module")
def world():
    with repeatable():
        return World(bots=1).sit_down().play()


@pytest.fixture(scope="module")
def record(world):
    db = world.people[0].db
    return record_of(db, recent(db)[0].id)


def test_every_player_keeps_the_same_record_and_it_holds(world, record):
    assert record == record_of(world.people[1].db, world.people[1].match.id)
    assert tuple(verify_record(record).match.scores) == world.people[0].match.scores


@pytest.mark.parametrize(
    ("name", "scores"),
    [
        ("format-1-ocho", (2, 0, 2, 0)),
        ("format-1-ocho-sealed", (0, 1, 0)),
        ("format-1-otava", (0, 0, 103)),
    ],
)
def test_records_of_every_released_format_still_verify_and_replay(name, scores):
    """Never make these files again: they stand for what people have kept."""
    replay = Replay(load_record(KEPT / name))
    last = replay.scene(len(replay) - 1, 0)
    assert (last.scores, {result.audit for result in last.results}) == (scores, {"ok"})


def test_a_change_to_any_byte_is_noticed(record):
    chance = Random(0)
    for place in [*range(40), *chance.sample(range(len(record)), 25), len(record) - 1]:
        altered = bytearray(record)
        altered[place] ^= 1 << chance.randrange(8)
        with pytest.raises(OchoError):
            verify_record(bytes(altered))


def test_each_way_to_be_wrong_is_named(world, record):
    entries = world.replica.entries
    for wrong, cause in [
        (b"", "not an Ocho record"),
        (b"\x89PNG\r\n", "not an Ocho record"),
        (record[:-10], "cut short"),
        (write_record(entries[:-1]), "cut short"),
        (record + b"\n", "damaged"),
        (write_record(entries[:20] + entries[21:]), "altered"),
        (write_record([*entries[:2], entries[3], entries[2], *entries[4:]]), "altered"),
        (b"ocho record 4" + record[13:], "upgrade"),
    ]:
        with pytest.raises(OchoError, match=cause):
            verify_record(wrong)


def test_an_oversized_file_is_refused_naming_the_limit(tmp_path):
    with (tmp_path / "large").open("wb") as file:
        file.truncate(limits.RECORD + 1)
    with pytest.raises(OchoError, match="32 MiB"):
        load_record(tmp_path / "large")


def test_a_file_of_tiny_items_is_refused_before_they_fill_memory():
    count = limits.MIB
    record = b"ocho record 1\n\xdd" + count.to_bytes(4) + b"\x90" * count
    tracemalloc.start()
    try:
        with pytest.raises(OchoError, match="damaged"):
            verify_record(record)
        _, most = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert most < 16 * count


def test_exporting_never_overwrites_a_file_that_is_not_a_record(tmp_path, record):
    (tmp_path / "essay").write_text("My essay")
    with pytest.raises(OchoError, match="exists"):
        save_record(tmp_path / "essay", record)
    for _ in range(2):
        save_record(tmp_path / "match", record)
    assert ((tmp_path / "essay").read_text(), load_record(tmp_path / "match")) == (
        "My essay",
        record,
    )


@pytest.mark.usefixtures("same_deals")
def test_a_record_holds_no_secret_of_a_round_that_was_not_finished():
    world = World(sealed=True, grace=5, turn_time=0, rules={"hand_size": 3}).sit_down()
    ana, ben = world.people
    ben.plays = False
    world.run(lambda: ben.match and ben.match.my_move)
    secrets = [s for person in world.people for s in person.replica.dealing.dealer.held.values()]
    ben.cut()
    world.run(lambda: ana.match.over)
    record = record_of(ana.db, ana.match.id)
    assert len(verify_record(record).voided) == 1
    assert [secret in record for secret in secrets] == [False, False]
