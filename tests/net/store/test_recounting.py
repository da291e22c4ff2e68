"""Counting from the time of a change gives what counting everything in order does."""

from datetime import datetime
from random import Random

import pytest

from net.store import ratings
from net.store.database import Database
from net.store.history import delete_match, merge, remember
from net.store.leaderboard import Scope, leaderboard
from net.store.summary import Finisher, Summary

CLUB = bytes(32)
NOW = datetime(2025, 6, 4, 12).timestamp()


def match(number, at, club=None):
    people = Random(number).sample(range(5), 3)
    players = tuple(
        Finisher(f"player {who}", bytes([who]) * 32, 3 - seat, seat == 0, seat)
        for seat, who in enumerate(people)
    )
    return Summary(f"{number:012x}", "ocho", at, players, 1, "ok", False, logged=at, club=club)


def holding(matches):
    merge(db := Database.in_memory(), [(each, b"record") for each in matches])
    return db


@pytest.mark.parametrize("seed", range(5))
def test_in_whatever_order_matches_come_and_go(seed):
    chance, db = Random(seed), Database.in_memory()
    times = [NOW - 86_400 * chance.randrange(8) for _ in range(30)]
    matches = [match(n, at, chance.choice([None, CLUB])) for n, at in enumerate(times)]
    for each in matches:
        remember(db, each, b"record")
    for each in matches[:10]:
        delete_match(db, each)
    kept = matches[10:]
    assert leaderboard(db, None, NOW) == leaderboard(holding(kept), None, NOW)
    clubs = leaderboard(holding(each for each in kept if each.club), None, NOW)
    assert leaderboard(db, None, NOW, scope=Scope(CLUB)) == clubs
    assert leaderboard(db, None, NOW, scope=Scope(CLUB, since=0)) == clubs


def test_only_later_matches_are_counted_again(monkeypatch):
    matches, counted = [match(n, NOW + n) for n in range(20)], []
    db, count = holding(matches), ratings.count
    monkeypatch.setattr(ratings, "count", lambda m, *rest: counted.append(m) or count(m, *rest))
    delete_match(db, matches[17])
    assert counted == matches[18:]


@pytest.mark.parametrize(("period", "played"), [("month", 1), ("season", 3), (None, 4)])
def test_a_period_begins_at_local_midnight_on_the_first(period, played):
    firsts = [datetime(2025, month, 1).timestamp() for month in (4, 6)]
    db = holding(match(n, at) for n, at in enumerate([*firsts, *(at - 1 for at in firsts)]))
    board = leaderboard(db, None, NOW, scope=Scope.of(None, period, NOW))
    assert sum(row.wins for row in board) == played
