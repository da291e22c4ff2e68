"""An offer of the table, what goes with the table, and a match that ended at another host."""

import pytest

from net import limits
from net.errors import Code, Refused
from net.guest.scene import Role
from net.log.entries import HOST, PassHost
from net.log.faults import Fault
from net.protocol import messages as m
from net.store.history import recent
from net.store.tables import stored_tables
from tests.net.guest.test_election import carry_on, dealt, hosts
from tests.net.host.test_lobby import ask
from tests.simulation.failover import FailoverWorld
from tests.simulation.world import World

pytestmark = pytest.mark.usefixtures("same_deals")


def offer(world, heir):
    world.tell_table(lambda table: table.offer(heir.key, world.now))
    world.run(seconds=1)


def test_a_person_is_asked_and_signs_nothing_until_they_agree():
    world = dealt(Role.PLAYER, Role.PLAYER, seated=True)
    ana, ben = world.people
    ben.takes_the_table = None
    offer(world, ben)
    assert (ben.scene.offered, ana.scene.offered, ana.scene.status.paused) == (True, False, True)
    assert world.table.acceptance(ben.key) is None
    world.run(seconds=limits.TIME_TO_ANSWER_OFFER)
    assert (ben.scene.offered, ana.scene.status.paused) == (False, False)
    with pytest.raises(Refused, match="ben did not agree in time"):
        world.table.hand_over(ben.key, world.now)
    with pytest.raises(Refused, match="not on offer"):
        ben.guest.answer_offer(True, world.now)


def test_a_host_who_resumes_play_withdraws_the_offer():
    world = dealt(Role.PLAYER, Role.PLAYER, seated=True)
    ana, ben = world.people
    ben.takes_the_table = None
    offer(world, ben)
    ask(ana, m.Pause(False))
    assert (ben.scene.offered, ben.scene.status.paused) == (False, False)


def test_a_program_that_carries_on_is_not_asked():
    world = dealt(Role.PLAYER, Role.CARRY_ON, seated=True)
    ana, ben = world.people
    ben.takes_the_table = None
    world.hand_over(ana.key, ben)
    assert hosts(world.run(seconds=5)) == ["ben"]


def test_a_consent_that_is_kept_does_not_serve_at_a_later_step():
    world = dealt(Role.PLAYER, Role.PLAYER, seated=True)
    ben = world.people[1]
    offer(world, ben)
    consent, replica = world.table.acceptance(ben.key).consent, world.replica
    assert replica.hand_to(ben.key, *consent)
    mover = world.run(seconds=600).people[replica.turn]
    mover.move(mover.match.view.legal()[0])
    world.run(seconds=1)
    with pytest.raises(Fault, match="did not agree"):
        ben.replica.append(replica.sign(HOST, PassHost(ben.key, *consent, b"")))


def paused_table(*roles):
    world = FailoverWorld(people=3, rules={"hand_size": 3}, seated=True, turn_time=5)
    for person, role in zip(world.people, (Role.PLAYER, *roles), strict=True):
        person.role, person.plays = role, False
        person.restart()
    ask(world.sit_down().run(seconds=1).people[0], m.Pause(True))
    return world


def stands_still(world, person):
    length = len(person.replica.entries)
    return world.run(seconds=300) and len(person.replica.entries) == length


@pytest.mark.parametrize("elected", [False, True])
def test_only_a_person_ends_a_pause_after_a_change_of_host(elected):
    world = paused_table(Role.PLAYER, Role.PLAYER)
    ana, ben, cy = world.people
    if elected:
        world.stop(ana.key)
        carry_on(world.run(seconds=40), ben, cy)
    else:
        world.hand_over(ana.key, ben)
    assert hosts(world.run(seconds=5)) == ["ben"]
    assert stands_still(world, cy) and cy.scene.status.paused
    ask(ben, m.Pause(False))
    assert not stands_still(world, cy)


def test_a_person_can_end_the_pause_at_a_table_that_a_program_has_taken():
    world = paused_table(Role.CARRY_ON, Role.FOLLOWER)
    ana, ben, cy = world.people
    world.hand_over(ana.key, ben)
    assert hosts(world.run(seconds=5)) == ["ben"] and stands_still(world, cy)
    assert ask(ana, m.Pause(False)) is None and not stands_still(world, cy)


def test_a_removal_and_a_request_for_a_seat_go_with_the_table():
    world = FailoverWorld(people=3, players=None, seated=True).sit_down().run(seconds=1)
    ana, ben, cy = world.people
    ask(ana, m.Remove(2))
    ask(ana, m.Begin())
    eve = world.add("eve", watch=True)
    ask(eve, m.TakeSeat())
    world.hand_over(ana.key, ben)
    status = world.run(lambda: ben.scene.hosting) and ben.scene.status
    assert (status.barred, status.waiting) == (
        (m.Person("cy", cy.key),),
        (m.Person("eve", eve.key),),
    )


@pytest.mark.parametrize("forgery", ["unfinished", "damaged", "another match", "nothing"])
def test_a_host_does_not_drop_its_match_for_a_log_that_shows_no_ending(forgery):
    world = dealt(Role.PLAYER, Role.PLAYER)
    ana, ours = world.people[0], tuple(world.replica.entries)
    log = {
        "unfinished": ours,
        "damaged": (*ours, b"the end"),
        "another match": tuple(World(seed=1).sit_down().play().replica.entries),
        "nothing": (),
    }[forgery]
    ana.send(m.Entries(world.replica.id, 0, log))
    ana.send(m.Finished())
    world.run(seconds=1)
    assert ana.ended.code == Code.SUPERSEDED
    assert stored_tables(world.db)[0].under_way and recent(world.db) == []
