import subprocess
import sys
import time
from contextlib import closing
from datetime import datetime

import msgspec
import pytest

from net.replica.conduct import Unrated
from net.store.career import HeadToHead, career
from net.store.database import Database
from net.store.history import delete_match, find_match, merge, recent, remember
from net.store.leaderboard import leaderboard, places
from net.store.ratings import FIRST_RATING
from net.store.summary import Finisher, Summary

NOW = datetime(2025, 6, 4, 12).timestamp()


@pytest.fixture
def db():
    with closing(Database.open()) as opened:
        yield opened


def play(db, scores, **how):
    remember(db, match(f"{len(recent(db)):012x}", scores, **how), b"")


def match(id, scores, *, game="ocho", finished=NOW, audit="ok", teams=False, names=None):
    """A match given as {player: score}. A player whose name starts with "bot" is one."""
    flaw = Unrated.AUDIT if audit == "failed" else None
    players = tuple(
        Finisher(
            name=(names or {}).get(who, who),
            identity=None if who.startswith("bot") else who.encode(),
            score=score,
            won=score == max(scores.values()),
            side=seat % 2 if teams else seat,
            unrated=flaw,
        )
        for seat, (who, score) in enumerate(scores.items())
    )
    return Summary(id, game, finished, players, 1, audit, False, flaw=flaw)


def board(db, now=NOW):
    return {standing.name: standing for standing in leaderboard(db, "ocho", now)}


def gains(db):
    return {name: round(row.rating - FIRST_RATING, 6) for name, row in board(db).items()}


def test_wins_rates_and_streaks_are_counted(db):
    for winner in ["bo", "ana", "bo", "bo"]:
        play(db, {"ana": 0, "bo": 0, "bot": 0} | {winner: 50})
    rows = [(r.name, r.played, r.wins, r.win_rate, r.streak) for r in board(db).values()]
    assert rows == [("bo", 4, 3, 0.75, 2), ("ana", 4, 1, 0.25, 0)]


def test_each_game_has_a_board_against_people_and_one_against_bots(db):
    play(db, {"ana": 0, "bo": 9}, game="otava")
    play(db, {"bo": 9, "bot 1": 0, "bot 2": 0})
    play(db, {"ana": 9, "bo": 0})
    play(db, {"bot 1": 9, "bot 2": 0})
    leaders = [(r.game, r.against, r.name, r.wins) for r in leaderboard(db, None, NOW, limit=1)]
    assert leaders == [
        ("ocho", "people", "ana", 1),
        ("ocho", "bots", "bo", 1),
        ("otava", "people", "bo", 1),
    ]
    assert {row.game for row in leaderboard(db, "otava", NOW)} == {"otava"}


def test_a_failed_audit_is_kept_but_not_counted(db):
    play(db, {"ana": 9, "bo": 0}, audit="unverified")
    before = board(db)
    play(db, {"ana": 9, "bo": 0}, audit="failed")
    assert before["ana"].played == 1
    assert board(db) == before
    assert len(recent(db)) == 2


def test_people_are_known_by_identity_and_shown_by_their_latest_name(db):
    play(db, {"ana": 0, "bo": 9}, finished=NOW - 2)
    play(db, {"ana": 0, "bo": 9}, finished=NOW, names={"bo": "Ana"})
    play(db, {"ana": 0, "bo": 9}, finished=NOW - 1)
    assert [(r.name, r.identity, r.wins) for r in board(db).values()] == [
        ("Ana 2", b"bo", 3),
        ("ana", b"ana", 0),
    ]


@pytest.fixture
def belgrade():
    if not hasattr(time, "tzset"):
        pytest.skip("Windows cannot change a process's time zone")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TZ", "CET-1CEST,M3.5.0,M10.5.0/3")
        time.tzset()
        yield
    time.tzset()


def test_the_week_starts_on_monday_local_time_even_when_the_clocks_change(db, belgrade):
    monday = datetime(2025, 3, 24).timestamp()
    for finished in (monday - 1, monday):
        play(db, {"ana": 9, "bo": 0}, finished=finished)
    assert board(db, datetime(2025, 3, 30, 23, 59).timestamp())["ana"].week_wins == 1
    assert board(db, datetime(2025, 3, 31).timestamp())["ana"].week_wins == 0


def test_ratings_follow_the_placing_and_equal_scores_move_alike(db):
    play(db, {"ana": 0, "bo": 90, "cy": 0, "di": 40})
    gain = gains(db)
    assert gain["bo"] > gain["di"] > 0 > gain["ana"] == gain["cy"]


def test_a_shared_win_between_equals_moves_nobody(db):
    play(db, {"ana": 9, "bo": 9})
    assert gains(db) == {"ana": 0, "bo": 0}
    assert [row.wins for row in board(db).values()] == [1, 1]


def test_partners_rise_and_fall_together(db):
    play(db, {"ana": 0, "bo": 9, "cy": 0, "di": 0}, teams=True)
    gain = gains(db)
    assert gain["bo"] == gain["di"] > 0 > gain["ana"] == gain["cy"]


def test_the_trend_holds_the_last_twelve_ratings(db):
    ratings = []
    for _ in range(14):
        play(db, {"ana": 9, "bot": 0})
        ratings.append(board(db)["ana"].rating)
    assert board(db)["ana"].trend == tuple(ratings[2:])
    assert ratings == sorted(set(ratings))


def test_reading_does_not_import_openskill(db):
    play(db, {"ana": 9, "bo": 0})
    script = """
import sys
from net.store import database, history, leaderboard
db = database.Database.open()
matches, standings = history.recent(db), leaderboard.leaderboard(db, None, 1e9)
print(len(matches), len(standings), "openskill" in sys.modules)
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "1 2 False\n"


EVENING = [
    match("a", {"ana": 9, "bo": 0, "cy": 3}, finished=NOW - 3),
    match("b", {"ana": 0, "bo": 9, "di": 3}, finished=NOW - 2, names={"bo": "Bob"}),
    match("c", {"ana": 0, "cy": 9}, finished=NOW - 1),
]


def board_after(*matches):
    with closing(Database.in_memory()) as db:
        for each in matches:
            remember(db, each, b"")
        return board(db)


def test_a_deleted_match_leaves_no_trace_in_ratings_names_or_the_week(db):
    for each in EVENING:
        remember(db, each, b"")
    delete_match(db, find_match(db, "2"))
    assert board(db) == board_after(EVENING[0], EVENING[2])
    assert db.rows("SELECT count(*) FROM records") == [(2,)]


def test_matches_from_elsewhere_are_counted_in_the_order_in_which_they_were_played(db):
    remember(db, EVENING[1], b"")
    assert merge(db, [(each, b"") for each in reversed(EVENING)]) == [True, False, True]
    assert board(db) == board_after(*EVENING) == board_after(*reversed(EVENING))


def test_a_finished_match_never_changes(db):
    first, second = match("a", {"ana": 9, "bo": 0}), match("a", {"ana": 0, "bo": 9})
    for each in (first, second):
        remember(db, each, b"")
    assert (recent(db), board(db)) == ([first], board_after(first))


def test_hosts_whose_clocks_are_out_make_one_board_in_whatever_order_their_matches_come():
    def as_stored(number, arrival):
        scores = {"ana": 2 * (number % 3), "bo": 3}
        logged = NOW + 60 * number - 3600 * (number % 2)
        return msgspec.structs.replace(match(str(number), scores, finished=arrival), logged=logged)

    played = board_after(*(as_stored(number, NOW + number) for number in range(6)))
    for order in ([5, 4, 3, 2, 1, 0], [3, 0, 5, 1, 4, 2]):
        assert board_after(*(as_stored(n, NOW + at) for at, n in enumerate(order))) == played


def test_whoever_comes_last_never_gains(db):
    for _ in range(5):
        play(db, {"ana": 1, "bo": 0})
    before = board(db)["bo"].rating
    play(db, {"ana": 1, "bo": 0, "cy": 0, "di": 0, "eli": 0, "flo": 0})
    assert board(db)["bo"].rating == before


@pytest.mark.parametrize(
    ("scores", "expected"),
    [
        ({"ana": 1, "bo": 0}, [22.65, -22.65]),
        ({"ana": 1, "bo": 1}, [0, 0]),
        ({"ana": 1, "bo": 1, "cy": 0}, [22.65, 22.65, -45.3]),
        ({"ana": 2, "bo": 1, "cy": 0}, [45.3, 0, -45.3]),
    ],
)
def test_the_library_gives_the_ratings_that_are_known_to_be_right(db, scores, expected):
    """Each pair of newcomers moves by s²/c × ½, where s² = 100² + 3² and c² = 2s² + 2 × 120²."""
    play(db, scores)
    assert [gains(db)[name] for name in scores] == pytest.approx(expected, abs=0.01)


def test_equal_rows_share_a_place(db):
    play(db, {"ana": 1, "bo": 0, "cy": 1, "di": 0}, teams=True)
    assert places(row.result for row in board(db).values()) == [1, 1, 3, 3]


def test_a_career_has_form_head_to_head_records_and_numbered_matches(db):
    for each in EVENING:
        remember(db, each, b"")
    play(db, {"ana": 9, "bo": 0}, audit="failed")
    play(db, {"ana": 9, "bot": 0})
    play(db, {"ana": 9, "cy": 0, "bo": 0, "di": 0}, teams=True)
    anas = career(db, b"ana", "ocho", "people")
    assert (list(anas.matches), anas.form) == ([1, 3, 4, 5, 6], (True, False, False, True))
    assert anas.rivals == (
        HeadToHead("cy", ahead=2, level=0, behind=1),
        HeadToHead("di", ahead=1, level=0, behind=1),
        HeadToHead("bo", ahead=1, level=0, behind=1),
    )
