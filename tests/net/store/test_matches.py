"""Whom a match counts for."""

from contextlib import closing
from functools import cache

import pytest
from msgspec.structs import replace

from net.log.entries import HOST
from net.protocol import messages as m
from net.replica.record import run_record, write_record
from net.store.database import Database
from net.store.history import recent, remember
from net.store.leaderboard import leaderboard
from net.store.matches import summarize
from net.store.ratings import FIRST_RATING
from net.store.summary import Unrated
from tests.simulation.world import World, repeatable


@cache
def record_of_four():
    with repeatable():
        return write_record(World(people=4).sit_down().play().replica.entries)


@pytest.fixture
def replica():
    """Four people, who finish in the order of their seats. Seat 1 is the host."""
    replica = run_record(record_of_four())
    replica.match.scores[:] = [30, 20, 10, 0]
    replica.start.host = replica.players[1].identity
    return replica


def withhold(replica, party):
    """As a round whose secret from this party never came."""
    named = () if party == HOST else (replica.players[party].identity,)
    suspects = (*named, replica.start.host)
    result = replace(replica.results[0], audit="unverified", withheld=(party,), suspects=suspects)
    replica.results = (result,)


def outcome(replica):
    """By seat: why the match does not count, or else which way the rating went."""
    summary = summarize(replica, 0)
    with closing(Database.in_memory()) as db:
        remember(db, summary, b"")
        gains = {row.identity: row.rating - FIRST_RATING for row in leaderboard(db, None, 1e9)}
    assert set(gains) == {player.identity for player in summary.players if summary.rates(player)}
    ways = {identity: "0+-"[(gain > 0) - (gain < 0)] for identity, gain in gains.items()}
    return [player.unrated or ways[player.identity] for player in summary.players]


def test_an_ordinary_match_counts_for_all(replica):
    assert outcome(replica) == ["+", "+", "-", "-"]


def test_a_win_by_a_host_that_withheld_its_secret_counts_for_nobody(replica):
    replica.start.host = replica.players[0].identity
    withhold(replica, HOST)
    assert outcome(replica) == [Unrated.WITHHELD, *[Unrated.HOST_WITHHELD] * 3]


def test_a_host_that_withholds_and_comes_second_gains_nothing(replica):
    withhold(replica, HOST)
    assert outcome(replica) == ["+", "0", "-", "-"]


def test_neither_the_host_nor_the_seat_that_it_names_gains(replica):
    withhold(replica, 0)
    assert outcome(replica) == [Unrated.WITHHELD, "0", "-", "-"]


@pytest.mark.parametrize(("host", "named"), [(0, 3), (3, 0)])
def test_their_losses_stand(replica, host, named):
    replica.start.host = replica.players[host].identity
    withhold(replica, named)
    assert outcome(replica) == [Unrated.WITHHELD, "+", "-", "-"]


def test_a_host_that_was_lost_and_did_not_come_back_is_not_rated(replica):
    replica.hosts.lost = frozenset({replica.players[3].identity})
    assert outcome(replica) == ["+", "+", "-", Unrated.HOST_LOST]


@pytest.mark.usefixtures("same_deals")
@pytest.mark.parametrize(("rounds", "verdict"), [(2, Unrated.LATE), (3, None)])
def test_a_watcher_who_takes_a_bots_seat_is_rated_only_on_most_of_the_match(rounds, verdict):
    world = World(people=1, bots=1, rounds=rounds).sit_down().run(seconds=0.05)
    world.add("cy").send(m.TakeSeat())
    [match] = recent(world.play().db)
    assert [(p.name, p.unrated) for p in match.players] == [("ana", None), ("cy", verdict)]


@pytest.mark.usefixtures("same_deals")
def test_someone_whose_autopilot_played_is_not_rated():
    world = World().sit_down()
    ana, ben = world.people
    world.run(lambda: ben.match and ben.match.my_move)
    ben.leave()
    [match] = recent(world.run(lambda: ana.match.over).db)
    assert [player.unrated for player in match.players] == [None, Unrated.ABSENT]
