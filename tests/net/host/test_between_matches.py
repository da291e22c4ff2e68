"""What ties matches together: the tally, seats and partners, hints, and coming back."""

import pytest

from net import limits
from net.errors import Code, Refused
from net.host.evening import counted
from net.protocol import messages as m
from net.protocol.evening import Evening, Tallied
from net.protocol.options import TableOptions
from net.store.history import recent
from tests.net.host.test_absence import on_turn
from tests.net.host.test_lobby import ask, names
from tests.simulation.world import World

pytestmark = pytest.mark.usefixtures("same_deals")

SHORT = {"hand_size": 3}


def again(world, *people):
    for person in people:
        person.handle(person.guest.again())
    return world.run(seconds=0.01)


def test_the_tally_counts_every_match_and_survives_a_resume():
    world = World(bots=1, rules=SHORT, players=None).sit_down().run(seconds=1)
    ana, wins = world.people[0], dict.fromkeys(("ana", "ben", "owl"), 0)
    for _ in range(3):
        ask(ana, m.Begin())
        wins[world.play().people[0].match.chairs[ana.match.winners[0]].name] += 1
        again(world, *world.people).restart_host()
        world.sit_down().run(seconds=1)
    tally = ana.scene.status.evening.tally
    assert {row.name: (row.wins, row.played) for row in tally} == {
        n: (w, 3) for n, w in wins.items()
    }
    assert [row.wins for row in tally] == sorted(wins.values(), reverse=True)


def test_a_long_tally_keeps_its_best_and_those_who_have_just_played():
    replica = World(rules=SHORT).sit_down().play().replica
    old = tuple(Tallied(f"p{n}", None, 99 - n, 99) for n in range(limits.TALLIED))
    tally = counted(Evening(tally=old), replica, {}).tally
    assert (tally[:-2], {row.name for row in tally[-2:]}) == (old[:-2], {"ana", "ben"})


@pytest.mark.parametrize(("hours", "rows"), [(1, 2), (7, 0)])
def test_an_empty_table_forgets_its_tally_overnight(hours, rows):
    world = World(rules=SHORT).sit_down().play()
    for person in world.people:
        person.leave()
    late = world.run(seconds=3600 * hours).add("cy")
    assert len(world.run(seconds=1) and late.scene.status.evening.tally) == rows


def test_playing_again_keeps_the_seats_and_the_rules():
    world = World(bots=1, rules=SHORT, players=None).sit_down().run(seconds=1)
    ana, ben = world.people
    ask(ana, m.SwapSeats(0, 2))
    ask(ana, m.Begin())
    again(world.play(), ben, ana)
    assert (names(ana), ana.scene.status.options) == (["owl", "ben", "ana"], world.options)


def test_shuffling_gives_another_order_that_can_be_played():
    world = World(bots=2, rules={"teams": True}, sealed=True, players=None).sit_down()
    ana = world.run(seconds=1).people[0]
    for _ in range(10):
        before = names(ana)
        ask(ana, m.ShuffleSeats())
        assert (names(ana) != before, sorted(names(ana))) == (True, sorted(before))
        assert ana.scene.status.obstacle == ""


def test_the_owner_chooses_partners_where_there_are_any():
    world = World(bots=2, rules={"teams": True}, players=None).sit_down().run(seconds=1)
    ana = world.people[0]
    assert [ask(ana, m.Partner(0, other)) for other in (0, 5, 1, 2)] == ["seat", "seat", None, None]
    assert names(ana) == ["ana", "owl", "ben", "fox"]
    ask(ana, m.Configure(TableOptions()))
    assert ask(ana, m.Partner(0, 1)) == "options"


def test_a_hint_is_shown_to_the_table_with_the_next_move_unless_there_are_none():
    world = World().sit_down()
    ana, ben = world.people
    on_turn(world, ana).guest.take_hint()
    ana.move(ana.choose(ana.match))
    assert [chair.hinted for chair in world.run(seconds=0.05) and ben.match.chairs] == [True, False]

    with pytest.raises(Refused) as refusal:
        World(hints=False).sit_down().run(seconds=0.05).people[0].guest.take_hint()
    assert refusal.value.code == Code.NO_HINTS


def back_from_elsewhere(**options):
    world = World(rounds=2, rules=SHORT, grace=1, players=None, **options).sit_down().run(seconds=1)
    ana, ben = world.people
    ask(ana, m.Begin())
    on_turn(world, ana)
    ben.cut()
    world.seed = "another machine"
    return world, ana, ben, world.run(seconds=0.1).add("Ben")


def test_someone_back_from_another_machine_is_told_why_they_watch_and_can_be_given_the_seat():
    world, ana, _, new = back_from_elsewhere()
    world.run(seconds=0.1)
    assert [each.code for each in new.refusals] == [Code.NAMESAKE]
    assert [(c.name, c.namesake) for c in ana.scene.status.watchers] == [("Ben 2", 1)]
    assert ask(new, m.GiveSeat(1, new.key)) == "owner"
    assert ask(ana, m.GiveSeat(0, new.key)) == "seat"
    assert (ask(ana, m.GiveSeat(1, new.key)), new.match.seat) == (None, None)
    ana.plays = True
    ana.take_turn()
    world.run(lambda: new.match.over)
    assert (new.match.seat, new.match.chairs[1].name, len(new.match.results)) == (1, "ben", 2)


def test_a_seat_that_is_given_at_a_sealed_table_is_played_from_the_next_deal():
    world, ana, _, new = back_from_elsewhere(sealed=None)
    assert (ask(ana, m.WaitForLost(True)), ask(ana, m.GiveSeat(1, new.key))) == (None, None)
    ask(ana, m.WaitForLost(False))
    world.run(lambda: new.match.seat == 1 and new.match.view and new.match.view.hand)
    assert (new.match.sealed, new.match.round, new.match.sitting_out) == (True, 1, False)


def test_a_seat_is_not_given_once_its_owner_is_back():
    world, ana, ben, new = back_from_elsewhere()
    ask(ana, m.GiveSeat(1, new.key))
    ben.connect()
    ana.plays = True
    ana.take_turn()
    assert world.play() and (ben.match.seat, new.match.seat) == (1, None)


def test_a_promise_of_a_seat_ends_once_someone_else_has_taken_it():
    world = World(rounds=3, rules=SHORT, players=None).sit_down().run(seconds=1)
    ana, ben = world.people
    ask(ana, m.Begin())
    on_turn(world, ana)
    ben.leave()
    cy, dara = world.add("cy"), world.add("dara")
    world.run(seconds=0.1)
    assert (ask(ana, m.GiveSeat(1, cy.key)), ask(dara, m.TakeSeat())) == (None, None)
    cy.cut()
    ana.plays = True
    ana.take_turn()
    world.run(lambda: dara.match.seat == 1)
    cy.connect()
    world.run(lambda: ana.match.over)
    assert [chair.name for chair in ana.match.chairs] == ["ana", "dara"]


def test_an_idle_owner_passes_the_lobby_on_but_only_while_someone_waits():
    world = World(players=None)
    ana, ben = world.people
    ana.connect()
    world.run(seconds=10 * limits.IDLE_OWNER)
    ben.connect()
    world.run(seconds=limits.IDLE_OWNER - 5)
    ask(ana, m.AddBot())
    assert world.run(seconds=limits.IDLE_OWNER - 5) and ana.scene.owner
    assert world.run(seconds=10) and (ana.scene.owner, ben.scene.owner) == (False, True)


@pytest.mark.parametrize(
    ("away", "expected"), [(5, ["ana", "ben", "owl"]), (30, ["ben", "ana", "owl"])]
)
def test_a_page_that_reloads_in_the_lobby_keeps_its_seat_and_its_say(away, expected):
    world = World(players=None)
    ana, _ = world.people
    ana.browser = True
    ask(world.sit_down().people[0], m.AddBot())
    ana.cut()
    world.run(seconds=away)
    ana.connect()
    assert world.run(seconds=1) and (names(ana), ana.scene.owner) == (expected, away == 5)


def test_a_guest_that_sleeps_through_several_matches_still_gets_the_end_of_its_own():
    world = World(bots=1, rules=SHORT, grace=1, players=None).sit_down().run(seconds=1)
    ana, ben = world.people
    ask(ana, m.Begin())
    match = on_turn(world, ben).match.id
    ben.cut()
    for _ in range(3):
        world.run(lambda: ana.match and ana.match.over)
        ask(again(world, ana).people[0], m.Begin())
    ben.connect()
    world.run(seconds=1)
    assert ([each.id for each in recent(ben.db)], ben.refusals) == ([match], [])


def resumed():
    world = World(people=3, seated=True, grace=5, turn_time=0).sit_down()
    on_turn(world, world.people[2])
    world.restart_host()
    for person in world.people[:2]:
        person.connect()
    return world.run(seconds=500), len(world.replica.entries)


def test_a_resumed_match_waits_for_its_people():
    world, length = resumed()
    ana, _, cy = world.people
    assert (ana.scene.status.paused, ana.scene.status.awaited) == (True, (2,))
    cy.connect()
    assert world.run(seconds=500) and (cy.match.my_move, len(cy.replica.entries)) == (True, length)


def test_the_owner_can_go_on_without_them():
    world, length = resumed()
    ask(world.people[0], m.Pause(False))
    assert len(world.replica.entries) > length
