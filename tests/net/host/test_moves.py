"""Moves that cross something: a pause, another move, a crash, or a host that stands still."""

import pytest

from net.errors import Code
from net.host import clock
from net.host.referee import JUMP_PAUSE, ROOM_TO_JUMP
from net.log.entries import Play, Reveal
from net.protocol import messages as m
from net.replica.start import read_entry
from net.store.bookmarks import save_bookmark
from tests.net.host.test_absence import moves_of, on_turn
from tests.simulation.world import World

pytestmark = pytest.mark.usefixtures("same_deals")


@pytest.mark.parametrize("sealed", [False, True])
def test_a_move_that_crosses_a_pause_is_refused(sealed):
    world = World(seated=True, sealed=sealed, rules={"hand_size": 3}).sit_down()
    ana, ben = world.people
    made = len(moves_of(world, on_turn(world, ben).match.seat))
    ana.send(m.Pause(True))
    ben.move(ben.choose(ben.match))
    world.run(seconds=5)
    assert (len(moves_of(world, 1)), [each.code for each in ben.refusals]) == (made, [Code.PAUSED])
    # A sealed move has shown its card, so no other is signed in its place.
    assert ben.match.pending == sealed
    ana.send(m.Pause(False))
    world.run(seconds=0.01)
    assert len(moves_of(world, 1)) == made + sealed


def at_a_jump(**table):
    for seed in range(100):
        world = World(seed, rules={"jump_in": True, "hand_size": 15}, turn_time=0, **table)
        ana = world.sit_down().people[0]
        world.run(lambda ana=ana: ana.match and (ana.match.may_jump or ana.match.over))
        if ana.match.may_jump:
            for person in world.people:
                person.plays = False
            return world
    raise AssertionError("nobody could ever jump in")


@pytest.mark.parametrize("first", [True, False])
def test_the_first_move_to_reach_the_host_wins(first):
    world = at_a_jump(people=2).run(seconds=0.01)
    ana, ben = world.people
    length = len(world.replica.entries)
    for person in (ana, ben) if first else (ben, ana):
        person.move(person.match.view.legal()[0])
    world.run(seconds=1)
    assert read_entry(world.replica.entries[length]).seat == (0 if first else 1)
    assert [each.code for each in ana.refusals] == ([] if first else [Code.STALE])
    assert (ana.match.pending, ben.match.pending) == (False, False)


def test_bots_jump_in_after_a_pause_and_no_pause_depends_on_a_hand():
    waits = {True: [], False: []}

    class Timed(World):
        def tell_table(self, event, host=None):
            replica, before = self.replica, self.replica and self.replica.step
            turn, drew = replica and replica.turn, replica and replica.drew
            usual = ROOM_TO_JUMP if replica and 0 in replica.jumpers else 1
            super().tell_table(event, host)
            if replica and replica.step != before:
                if turn and not drew and (mover := read_entry(replica.entries[before + 1]).seat):
                    waits[mover != turn].append((self.now - self.since, usual))
                self.since = self.now

    world = Timed(
        people=1, bots=3, rules={"jump_in": True, "hand_size": 15}, pace=1, level="normal"
    )
    world.since = 0
    [ana] = world.sit_down().people
    for _ in range(20):
        if not waits[True]:
            ana.handle(world.play() and ana.guest.again())
    assert waits[True]
    assert all(JUMP_PAUSE[0] <= wait <= usual + 0.01 for wait, usual in waits[True])
    assert {round(wait / usual, 2) for wait, usual in waits[False]} == {1}


@pytest.mark.parametrize("sealed", [False, True])
def test_what_a_guest_signs_is_safe_from_a_power_cut_before_it_is_sent(sealed, monkeypatch):
    durable, checked = {}, set()

    def save(db, bookmark, lasting=False):
        save_bookmark(db, bookmark, lasting)
        durable.update({db: bookmark.place} if lasting else {})

    class Checked(World):
        def carry(self, wire, way, message):
            action = read_entry(message.entry).action if isinstance(message, m.Submit) else None
            if isinstance(action, Play | Reveal):
                place = durable[wire.person.db]
                assert place.head == wire.person.replica.head
                assert isinstance(action, Reveal) or place.offered == message.entry
                checked.add(type(action))
            super().carry(wire, way, message)

    monkeypatch.setattr("net.guest.progress.save_bookmark", save)
    Checked(sealed=sealed, rules={"hand_size": 3}).sit_down().play()
    assert checked == {Play, Reveal}


def test_a_guest_killed_as_its_move_leaves_makes_the_same_move():
    world = World().sit_down()
    ben = on_turn(world, world.people[1])
    [move] = [each for each in ben.guest.move(ben.choose(ben.match)) if isinstance(each, m.Submit)]
    ben.wire = None
    ben.restart()
    ben.connect()
    assert move.entry in world.run(seconds=1).replica.entries


def test_a_guest_is_told_once_of_each_deal_that_was_made_without_it():
    world = World(rounds=3, grace=1, rules={"hand_size": 3}).sit_down()
    ana, ben = world.people
    on_turn(world, ben).cut()
    world.run(lambda: ana.match.round == 3 and ana.match.view)
    ben.plays = True
    ben.connect()
    world.play()
    told = sorted(str(each)[:7] for each in ben.refusals if each.code == Code.LEFT_OUT)
    assert (told, ana.refusals) == (["Round 2", "Round 3"], [])


def test_time_in_which_the_hosts_process_was_stopped_does_not_count(monkeypatch):
    class Time:
        monotonic = iter([100, 101, 102, 162, 163]).__next__

    monkeypatch.setattr(clock, "time", Time)
    hosts = clock.RunningClock()
    assert [hosts.now() for _ in range(4)] == [101, 102, 103, 104]
