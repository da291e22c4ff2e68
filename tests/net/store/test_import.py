"""Records that come from elsewhere, and matches that the first release stored."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import msgspec
import pytest

from net.errors import OchoError
from net.replica.conduct import Unrated
from net.replica.record import read_entries, run_record, write_record
from net.store.history import recent
from net.store.leaderboard import leaderboard
from net.store.records import import_files, open_history, open_record
from tests.net.replica.circle import Circle
from tests.simulation.world import World, repeatable

HERE = Path(__file__).parent
RECORDS = HERE.parents[1] / "formats" / "format-1" / "records"
TEAMS, TAKEN = str(RECORDS / "teams"), str(RECORDS / "seat-taken")


def kept():
    with open_history() as db:
        return recent(db), leaderboard(db, None, 1e9)


def test_twice_is_the_same_as_once():
    assert [new for _, new in import_files([TEAMS, TAKEN, TEAMS])] == [True, True, False]
    once = kept()
    assert [new for _, new in import_files([TAKEN, TEAMS])] == [False, False]
    assert kept() == once
    assert open_record("1") == open_record(once[0][0].id) == open_record(TAKEN)


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda record: record[:-9], "cut short"),
        (lambda record: record[:-9] + b"x" + record[-8:], "altered"),
        (lambda record: b'{"kind": "ocho profile"}', "ocho profile import"),
        (lambda record: b"Dear diary", "not an Ocho record"),
        (lambda record: record.replace(b"record 1", b"record 9", 1), "upgrade"),
    ],
)
def test_one_bad_file_is_named_and_nothing_is_imported(tmp_path, spoil, cause):
    bad = tmp_path / "bad.ocho"
    bad.write_bytes(spoil(Path(TEAMS).read_bytes()))
    with pytest.raises(OchoError, match=rf"(?i)bad\.ocho: .*{cause}"):
        import_files([TAKEN, str(bad)])
    assert kept() == ([], [])


def test_an_unverified_record_is_imported_and_gives_way_only_to_the_rest_of_itself(tmp_path):
    short = tmp_path / "short.ocho"
    short.write_bytes(write_record(read_entries(Path(TEAMS).read_bytes())[:-2]))
    audits = []
    for name in (str(short), TEAMS, str(short)):
        import_files([name])
        audits += [match.audit for match in kept()[0]]
    assert audits == ["unverified", "ok", "ok"]


def test_an_ending_that_the_loser_made_at_a_higher_term_is_refused(tmp_path):
    true, false = tmp_path / "true", tmp_path / "false"
    with repeatable():
        true.write_bytes(write_record(Circle(people=2).play().host.entries))
        fork = Circle(people=2)
        fork.pass_to(0)
        fork.away.add(0)
        fork.elect(1, (1,))
        false.write_bytes(write_record(fork.play().host.entries))
    [(match, _)] = import_files([str(true)])
    before = kept()
    with pytest.raises(OchoError, match=f"ocho delete {match.id}"):
        import_files([str(false)])
    assert kept() == before


def test_a_second_ending_of_one_match_is_refused_and_the_first_keeps_its_time(tmp_path):
    paths = [tmp_path / "one", tmp_path / "other"]
    for seed, path in enumerate(paths):
        with repeatable():
            world = World().sit_down()
            world.chance.seed(seed)
            path.write_bytes(write_record(world.play().replica.entries))
    import_files([str(paths[0])])
    before = kept()
    assert before[0][0].finished == run_record(paths[0].read_bytes()).logged
    with pytest.raises(OchoError, match="two different records"):
        import_files([str(paths[1])])
    assert kept() == before


def test_the_first_releases_ratings_are_as_it_left_them(home):
    shutil.copytree(HERE / "format-1-home", home)
    with closing(sqlite3.connect(home / "ocho.db")) as old:
        tallies = dict(old.execute("SELECT identity, tally FROM standings"))
    [match], board = kept()
    assert match.rules.values["stacking"]
    assert len(board) == 2
    for row in board:
        tally = msgspec.msgpack.decode(tallies[row.identity])
        assert (row.rating, row.wins, row.played) == (tally["rating"], tally["wins"], 1)


def test_but_a_latecomer_that_it_rated_is_not_rated_now(home):
    home.mkdir()
    shutil.copy(HERE / "format-1.db", home / "ocho.db")
    record = Path(TAKEN).read_bytes()
    players = [
        {"name": p.name, "identity": p.identity, "score": 2 - 2 * s, "won": not s, "side": s}
        for s, p in enumerate(run_record(record).players)
    ]
    summary = {"id": "f", "game": "ocho", "finished": 9.0, "players": players, "rounds": 2}
    stored = msgspec.msgpack.encode(summary | {"audit": "ok", "sealed": False})
    with closing(sqlite3.connect(home / "ocho.db")) as old, old:
        old.execute("INSERT INTO matches VALUES ('f', 9, ?)", (stored,))
        old.execute("INSERT INTO records VALUES ('f', ?)", (record,))
    (taken, unreadable), board = kept()
    assert [player.unrated for player in taken.players] == [None, Unrated.LATE]
    assert (unreadable.rules, [row.name for row in board]) == (None, ["ana", "Đorđe"])
