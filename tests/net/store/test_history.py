import shutil
from contextlib import closing
from pathlib import Path

import pytest

from net.errors import OchoError
from net.store.database import Database, StorageError
from net.store.history import find_match, recent, record_of, remember
from net.store.leaderboard import leaderboard
from net.store.summary import Finisher, Summary

PLAYERS = (Finisher("Đorđe", b"d" * 32, 120, True, 0), Finisher("elk", None, 0, False, 1))


def summary(id, finished=0.0):
    return Summary(id, "ocho", finished, PLAYERS, 3, "ok", False)


@pytest.fixture
def db():
    with closing(Database.open()) as opened:
        for id, finished in [("abc000000000", 2.0), ("abd000000000", 3.0), ("f00000000000", 1.0)]:
            remember(opened, summary(id, finished), id.encode())
        yield opened


def test_matches_are_listed_newest_first_and_in_pages(db):
    assert [match.finished for match in recent(db)] == [3, 2, 1]
    assert recent(db, limit=1, offset=1) == [summary("abc000000000", 2.0)]
    assert recent(db, limit=0) == []
    assert recent(db, limit=10**20) == recent(db)


def test_a_match_that_two_processes_finish_counts_once(db):
    with closing(Database.open()) as other:
        remember(other, summary("abc000000000", 2.5), b"the other's copy")
    assert len(recent(db)) == leaderboard(db, "ocho", 1e9)[0].played == 3
    assert record_of(db, "abc000000000") == b"abc000000000"


def test_a_match_is_kept_and_counted_together_or_not_at_all(db):
    db.rows("DROP TABLE wins")
    with pytest.raises(StorageError):
        remember(db, summary("000000000000"), b"")
    assert len(recent(db)) == 3


def test_a_match_is_found_by_the_start_of_its_id_in_any_case(db):
    assert find_match(db, " ABD\n").id == "abd000000000"


@pytest.mark.parametrize("typed", ["2", "#2", "match 2", "۲"])
def test_or_by_its_number_in_the_list(db, typed):
    remember(db, summary("200000000000"), b"")
    assert find_match(db, typed) == recent(db)[1]


def test_a_number_past_the_end_is_the_start_of_an_id_unless_guessing_could_do_harm(db):
    remember(db, summary("700000000000"), b"")
    assert find_match(db, "7").id == "700000000000"
    with pytest.raises(OchoError, match="No match"):
        find_match(db, "7", guess=False)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("ab", "Several"),
        ("0", "No match"),
        ("", "No match"),
        ("f%", "No match"),
        ("\udc80", "No match"),
    ],
)
def test_an_unknown_or_ambiguous_id_is_explained(db, typed, cause):
    with pytest.raises(OchoError, match=cause):
        find_match(db, typed)


def test_rows_that_cannot_be_decoded_are_reported_as_damage(db):
    db.rows("UPDATE matches SET summary = x'c1'")
    db.rows("UPDATE standings SET tally = 7")
    for read in (recent, lambda db: leaderboard(db, None, 1e9)):
        with pytest.raises(StorageError, match="is damaged"):
            read(db)


def test_a_database_of_the_first_format_still_opens(tmp_path):
    kept = Path(shutil.copy(Path(__file__).with_name("format-1.db"), tmp_path))
    with closing(Database.open(kept)) as db:
        assert recent(db) == [summary("abc000000000", 2.0)]
        assert record_of(db, "abc000000000") == b"a record"
        remember(db, summary("abd000000000", 3.0), b"")
        [standing] = leaderboard(db, None, 1e9)
    assert (standing.name, standing.wins, len(standing.trend)) == ("Đorđe", 2, 2)
