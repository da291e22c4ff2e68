"""Members who meet end up with the same matches, and with nothing else of each other's."""

import asyncio

import pytest
from msgspec.structs import replace

from net import limits
from net.club.runner import ClubRunner
from net.errors import ProtocolError
from net.protocol import club as c
from net.replica.conduct import Unrated
from net.store.database import StorageError
from net.store.history import delete_match, record_of, remember
from net.store.leaderboard import Scope, leaderboard
from tests.net.club.members import FRIDAY, THURSDAY, Machine, Meeting, ids, of_kind, played


def board(machine):
    rows = leaderboard(machine.db, None, 0, scope=Scope(THURSDAY.id))
    return [(row.identity, row.wins, row.played, row.rating, row.trend) for row in rows]


@pytest.mark.parametrize("at_once", [False, True])
def test_all_end_with_the_same_matches_and_board_whatever_else_they_have_played(at_once):
    ana, ben, cy = Machine("ana", 1, 2), Machine("ben", 2, 3), Machine("cy", 4)
    ben.keep(played(1, None), played(1, FRIDAY))
    Meeting(ana).sit(ben, run=not at_once).sit(cy)
    assert ana.matches == cy.matches == ids(1, 2, 3, 4) < ben.matches
    assert board(ana) == board(ben) == board(cy) != []
    assert [(each.scene.fetched, each.scene.busy) for each in (ana, ben, cy)] == [
        *((2, False), (2, False), (3, False))
    ]


def test_a_guest_is_busy_until_it_has_what_the_host_is_still_fetching():
    ben, cy = Machine("ben"), Machine("cy", 1, 2)
    table = Meeting(Machine("host"), headless=True).sit(ben, run=False).sit(cy, run=False)
    table.run(until=lambda: ben.scenes and not ben.scene.busy)
    assert ben.matches == ids(1, 2)


def test_a_member_gets_no_match_of_another_club_or_of_none_even_by_its_id():
    ana, ben, others = Machine("ana"), Machine("ben"), [played(1, None), played(1, FRIDAY)]
    ana.keep(*others)
    Meeting(ana).sit(ben).say(ben, *(c.AskRecord(match.id, 0) for match, _ in others))
    assert of_kind(c.RecordPart, ben.heard) == [c.RecordPart(b"")] * 2


def test_an_abandoned_match_is_not_shared_and_gives_way_to_its_ending():
    ana, ben, cy = Machine("ana"), Machine("ben"), Machine("cy", 1)
    remember(ana.db, replace(played(1)[0], flaw=Unrated.ABANDONED), b"")
    table = Meeting(ana).sit(ben)
    assert of_kind(c.AskListing, ben.said) == []
    table.sit(cy)
    assert record_of(ana.db, *ids(1)) == record_of(ben.db, *ids(1)) == played(1)[1]


def test_with_nothing_to_fetch_nothing_is_listed():
    ana, ben = Machine("ana", 1, 2, 3), Machine("ben", 3, 2, 1)
    Meeting(ana).sit(ben)
    assert [type(each) for each in ben.said] == [c.ClubProof, c.Holdings, c.CaughtUp]


def test_a_deleted_match_does_not_come_back_unless_it_is_imported():
    ana, ben, cy = Machine("ana", 1, 2), Machine("ben", 1), Machine("cy")
    delete_match(ben.db, played(1)[0])
    Meeting(ana).sit(ben)
    Meeting(ben).sit(ana).sit(cy)
    assert (ana.matches, ben.matches, cy.matches) == (ids(1, 2), ids(2), ids(2))
    ben.keep(played(1))
    Meeting(ben).sit(cy)
    assert cy.matches == ids(1, 2)


def test_two_endings_are_reported_on_both_sides_and_each_keeps_its_own():
    (match, ours), (rival, theirs) = played(1), played(1, moves=1)
    assert (match.id, ours != theirs) == (rival.id, True)
    ana, ben = Machine("ana", 1, 2), Machine("ben", 3)
    ben.keep((rival, theirs))
    Meeting(ana).sit(ben)
    assert (record_of(ana.db, match.id), record_of(ben.db, match.id)) == (ours, theirs)
    assert ana.matches == ben.matches == ids(1, 2, 3)
    assert [
        f"another ending of match {match.id}" in each for each in ana.warnings + ben.warnings
    ] == [True, True]


FALSE_RECORDS = {
    "damaged": lambda record: record[:-70] + bytes([record[-70] ^ 1]) + record[-69:],
    "cut short": lambda record: record[:-1],
    "not a record": lambda record: bytes(len(record)),
    "another match": lambda record: played(3)[1],
}


@pytest.mark.parametrize("kind", FALSE_RECORDS)
def test_a_false_record_changes_nothing_and_the_others_still_come(kind):
    ana, ben = Machine("ana", 1, 2), Machine("ben")
    with ana.db.transaction() as connection:
        false = FALSE_RECORDS[kind](played(1)[1])
        connection.execute("UPDATE records SET record = ? WHERE id = ?", (false, *ids(1)))
    Meeting(ana).sit(ben)
    assert (ben.matches, len(ben.warnings)) == (ids(2), 1)


@pytest.mark.parametrize("club", [None, FRIDAY])
def test_a_true_record_from_outside_the_club_is_refused(club):
    ana, ben, (match, record) = Machine("ana"), Machine("ben"), played(1, club)
    remember(ana.db, replace(match, club=THURSDAY.id), record)
    Meeting(ana).sit(ben)
    assert (ben.matches, "not the club's" in ben.warnings[0]) == (set(), True)


def test_a_member_who_sends_only_false_records_is_soon_asked_for_no_more(monkeypatch):
    monkeypatch.setattr(limits, "CLUB_REFUSED", 2)
    ben, table = Machine("ben"), Meeting(Machine("ana", 1, 2, 3, 4))
    table.tamper = lambda m: c.RecordPart(bytes(len(m.part))) if isinstance(m, c.RecordPart) else m
    table.sit(ben)
    assert (len(of_kind(c.AskRecord, ben.said)), ben.scene.busy) == (2, False)


@pytest.mark.parametrize(
    ("limit", "value", "kept", "words"),
    [("CLUB_MATCHES", 3, 3, "limit"), ("CLUB_SIZE", 10, 1, "limit"), ("RECORD", 10, 1, "is over")],
)
def test_nothing_is_fetched_past_a_limit(limit, value, kept, words, monkeypatch):
    ana, ben = Machine("ana", 1, 2, 3, 4), Machine("ben", 1)
    monkeypatch.setattr(limits, limit, value)
    Meeting(ana).sit(ben)
    assert (len(ben.matches), words in ben.warnings[0], ben.scene.busy) == (kept, True, False)


def test_catching_up_shows_its_progress_and_carries_on_where_it_was_cut_off(monkeypatch):
    monkeypatch.setattr(limits, "LOG_PIECE", 1000)
    monkeypatch.setattr("net.club.collection._BATCH", 2)
    ana, ben = Machine("ana", 1, 2, 3, 4, 5), Machine("ben")
    table = Meeting(ana).sit(ben, run=False)
    table.run(until=lambda: len({each.id for each in of_kind(c.AskRecord, ben.said)}) == 4)
    assert (ben.scene.fetched, ben.scene.wanted) == (2, 5)
    table.leave(ben)
    before, ben.said = ben.matches, []
    table.sit(ben)
    assert (len(before), ben.matches) == (3, ids(1, 2, 3, 4, 5))
    assert {each.id for each in of_kind(c.AskRecord, ben.said)} == ben.matches - before


def test_a_disk_that_fails_ends_the_exchange_with_a_warning(monkeypatch):
    def fail(*_):
        raise StorageError("full")

    ana, ben = Machine("ana", 1), Machine("ben")
    monkeypatch.setattr("net.club.collection.import_matches", fail)
    Meeting(ana).sit(ben)
    assert ("cannot be stored" in ben.warnings[0], ben.scene.busy) == (True, False)


async def test_a_peer_cannot_queue_up_work_without_end():
    done = asyncio.Queue()
    runner = ClubRunner(done.put_nowait, lambda: False)
    with pytest.raises(ProtocolError):
        for _ in range(1000):
            runner.submit(list, "eve")
    runner.submit(lambda: ["served"], "ben")
    assert await done.get() == "served"
    await runner.close(list)
