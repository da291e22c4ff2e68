"""An evening of a set length: its points and awards, its line-up, and what it survives."""

import pytest
from msgspec.structs import replace

from engine.match import Rules
from net import limits
from net.guest.replay import Replay
from net.guest.scene import Role
from net.host.evening import counted
from net.host.table import Table
from net.protocol import messages as m
from net.protocol.evening import Evening, Tallied
from net.store.database import Database
from net.store.evenings import last_evening
from net.store.history import recent, record_of
from net.store.leaderboard import leaderboard
from net.store.ratings import rating_changes
from net.store.tables import pack_table, stored_tables, unpack_table
from tests.net.guest.test_election import carry_on, dealt, finish
from tests.net.host.test_between_matches import SHORT, again
from tests.net.host.test_lobby import ask
from tests.simulation.world import World

pytestmark = pytest.mark.usefixtures("same_deals")


def played(world):
    return world.play().run(seconds=0.1)


def after_one(**options):
    """A table that its owner, ana, has to start."""
    world = World(rules=SHORT, players=None, **options).sit_down().run(seconds=1)
    ask(world.people[0], m.Begin())
    return played(world)


def rematch(world, *people):
    for person in people or world.people:
        person.send(m.Rematch())
    return world.run(seconds=0.05)


def evening_of(person):
    return person.scene.status.evening


def test_each_match_gives_a_point_for_each_player_beaten_and_the_last_ends_the_evening():
    world = after_one(bots=2, matches=3)
    ana, points = world.people[0], dict.fromkeys(("ana", "ben", "owl", "fox"), 0)
    for number in (1, 2, 3):
        held = [len(hand) for hand in ana.match.results[-1].hands]
        for chair, own in zip(ana.match.chairs, held, strict=True):
            points[chair.name] += sum(other > own for other in held)
        evening = evening_of(ana)
        assert (evening.played, evening.over) == (number, number == 3)
        assert {row.name: row.points for row in evening.tally} == points
        if number < 3:
            played(rematch(world))
    assert [row.points for row in evening.tally] == sorted(points.values(), reverse=True)
    assert [last_evening(each.db) for each in (world, *world.people)] == [evening] * 3

    assert ana.scene.status.rematch is None
    again(world, *world.people)
    ask(ana, m.Begin())
    assert evening_of(ana) == Evening(3)


def test_partners_share_a_place_and_its_points():
    world = played(World(bots=2, rules=SHORT | {"teams": True}, matches=1).sit_down())
    placings = evening_of(world.people[0]).placings
    assert placings[:2] == tuple(
        replace(p, rating=q.rating) for p, q in zip(placings[2:], placings[:2], strict=True)
    )
    assert sorted((each.place, each.points) for each in placings[:2]) == [(1, 2), (2, 0)]


def test_whoever_has_left_is_last_however_their_seat_did():
    replica = World(rules=SHORT).sit_down().play().replica
    [winner] = replica.match.leaders
    replica.conduct.left |= {replica.players[winner].identity}
    assert counted(Evening(2), replica, {}).placings[winner].points == 0


def test_a_match_counts_once():
    replica = World(rules=SHORT).sit_down().play().replica
    once = counted(Evening(2), replica, {})
    assert counted(once, replica, {}) == once


def test_casual_matches_do_not_count_towards_an_evening_that_is_set_later():
    world = after_one()
    ana = world.people[0]
    assert last_evening(ana.db) is None
    ask(ana, m.Configure(replace(world.options, matches=2)))
    ask(ana, m.Begin())
    assert evening_of(ana) == Evening(2)


def test_an_evening_that_is_cut_short_ends_with_its_next_match():
    assert Evening(9, played=4).for_next_match(2) == Evening(5, played=4)


def test_each_rating_is_the_one_before_and_after_on_the_leaderboard():
    world = after_one(bots=1, matches=2)
    ana = world.people[0]
    first = [each.rating for each in evening_of(ana).placings]
    second = [each.rating for each in evening_of(played(rematch(world)).people[0]).placings]
    board = {row.name: row.rating for row in leaderboard(world.db, "ocho", 0)}
    assert [(1000, before) for before, _ in second[:2]] == first[:2]
    assert [after for _, after in second[:2]] == [board["ana"], board["ben"]]
    assert first[2] is second[2] is None
    earlier = min(recent(world.db), key=lambda match: (match.rated_at, match.id))
    assert [before for before, _ in rating_changes(world.db, earlier).values()] == [1000, 1000]


def test_the_awards_are_the_greatest_highlights_of_the_records():
    world = played(World(bots=2, game="otava", rules={"quick": True}, matches=2).sit_down())
    ana, best = played(rematch(world)).people[0], {}
    for match in recent(ana.db):
        replay = Replay(record_of(ana.db, match.id))
        for moment in replay.moments:
            found = moment.highlight
            best[found.award] = max(best.get(found.award, 0), found.size)
            before, after = (replay.scene(moment.frame - n, 0).view.events for n in (1, 0))
            assert found.event < len(after)
            assert len(before) <= found.event or moment.frame == 0
    assert "run" in best
    assert {honour.award: honour.size for honour in evening_of(ana).honours} == best


# From one match to the next


def test_the_next_match_starts_without_the_lobby_once_everyone_asks():
    world = after_one()
    ana, ben = world.people
    first = ana.match.id
    rematch(world, ana)
    assert (ana.match.id, ben.scene.status.rematch) == (first, (ana.key,))
    rematch(world, ben)
    assert ana.match.id == ben.match.id != first


@pytest.mark.parametrize(
    "change",
    [
        lambda world, ana: again(world, ana),
        lambda world, ana: ana.send(m.AddBot()),
        lambda world, ana: ana.send(m.Configure(replace(world.options, hints=False))),
        lambda world, ana: world.add("cy"),
        lambda world, ana: ana.leave(),
    ],
)
def test_whoever_waits_for_a_rematch_goes_to_the_lobby_when_something_changes(change):
    world = after_one(bots=1)
    ana, ben = world.people
    change(rematch(world, ben), ana)
    rematch(world, ana)
    assert (ben.match, ben.scene.status.under_way) == (None, False)


def test_nobody_waits_for_a_rematch_at_a_table_that_has_closed():
    world = after_one()
    ben = world.people[1]
    rematch(world, ben).tell_table(lambda table: table.close(keep=False))
    world.run(lambda: ben.ended)
    assert (ben.match.over, ben.scene.status.rematch) == (True, None)


def test_the_owner_can_hold_a_table_that_starts_by_itself():
    world = played(World(rules=SHORT, seated=True, matches=2).sit_down())
    ana, ben = world.people
    assert (ask(ben, m.HoldLobby()), ask(ana, m.HoldLobby())) == ("owner", None)
    assert not again(world, ana, ben).table.status.under_way
    ask(ana, m.Begin())
    assert again(played(world), ana, ben).table.status.under_way


@pytest.mark.parametrize("seated", [True, False])
def test_the_line_up_sets_each_match_and_begins_again(seated):
    lineup = Rules("ocho", SHORT, 1), Rules("otava", {"quick": True}, 1)
    world = World(bots=1, rules=SHORT, seated=seated, matches=3, lineup=lineup).sit_down()
    games = []
    for _ in range(3):
        games.append(played(world).people[0].match.rules.name)
        again(world, *world.people)
    assert games == ["ocho", "otava", "ocho"]


# What it survives


def test_an_evening_is_kept_between_its_matches_and_not_after_the_last():
    world = after_one(matches=2)
    ana = world.people[0]
    before = evening_of(ana)
    world.table.close(keep=True)
    world.restart_host()
    assert evening_of(world.sit_down().run(seconds=1).people[0]) == before
    again(world, *world.people)
    ask(ana, m.Begin())
    assert evening_of(played(world).people[0]).over
    world.table.close(keep=True)
    assert stored_tables(world.db) == []


@pytest.mark.parametrize("in_a_match", [False, True])
def test_a_table_that_stood_empty_for_hours_begins_a_new_evening(in_a_match):
    lineup = Rules("ocho", SHORT, 1), Rules("otava", {"quick": True}, 1)
    world = after_one(bots=1, matches=3, lineup=lineup)
    if in_a_match:
        assert rematch(world).table.status.under_way
    for person in world.people:
        person.cut()
    cy = world.run(seconds=limits.TALLY_KEPT + 1).add("cy")
    world.run(seconds=1)
    assert (evening_of(cy), cy.scene.status.options.rules) == (Evening(), lineup[0])


def test_a_match_that_was_finished_at_another_host_is_in_the_stored_evening():
    world = dealt(Role.PLAYER, Role.PLAYER, matches=2)
    db, state = Database.in_memory(), world.table.room.state(())
    table = Table(world.host, state, db, world.now, tuple(world.replica.entries))
    finish(world, *world.people)
    table.take_ending(world.replica.entries, world.now)
    assert last_evening(db) == table.status.evening != Evening(2)


def test_the_tally_of_a_table_that_an_earlier_release_kept_is_its_evening():
    tally = (Tallied("ana", None, 2, 3),)
    old = replace(World().table.room.state(()), tally=tally)
    assert unpack_table(pack_table(old, []))[0].evening == Evening(tally=tally)


def test_an_evening_goes_on_through_a_hand_over_and_the_loss_of_a_host():
    world = dealt(Role.PLAYER, Role.PLAYER, Role.PLAYER, seated=True, matches=2)
    ana, ben, cy = world.people
    finish(world, ana, ben, cy)
    world.run(seconds=1).hand_over(ana.key, ben)
    assert evening_of(world.run(seconds=5).people[2]).played == 1
    for person in world.people:
        person.plays = False
    again(world, ana, ben, cy).run(seconds=1).stop(ben.key)
    finish(carry_on(world.run(seconds=40), ana, cy), ana, cy)
    evening = evening_of(world.run(seconds=1).people[2])
    assert (evening.over, [row.played for row in evening.tally]) == (True, [2, 2, 2])
