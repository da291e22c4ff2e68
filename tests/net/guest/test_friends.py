"""A name that a profile has played with, and that comes with another key."""

import pytest

from net.crypto.keys import Identity
from net.protocol import messages as m
from net.store.friends import Friends
from tests.simulation.world import World
from tui.common.presenters.lobby import lobby

SHORT = {"hand_size": 3}


@pytest.fixture
def played():
    """Ana has hosted a match against ben."""
    return World(seated=True, rules=SHORT).sit_down().play()


def next_evening(played, seat, seed="other keys", **how):
    """A lobby with the same names. The one in `seat` has the same profile, and so its disk."""
    world = World(seed, **{"seated": True, "players": None, "rules": SHORT} | how)
    person, before = world.people[seat], played.people[seat]
    person.identity, person.key, person.db = before.identity, before.key, before.db
    with person.db.transaction() as connection:
        connection.execute("DELETE FROM bookmarks")
    person.restart()
    return world.sit_down().run(seconds=1), person


def warned(person):
    return [str(each).split()[0] for each in person.refusals if each.code == "new-key"]


def test_the_same_keys_bring_no_warning(played):
    _, ben = next_evening(played, 1, seed=played.seed)
    assert (warned(ben), ben.scene.new_keys) == ([], set())


def test_a_guest_is_warned_of_the_host_once_and_the_lobby_marks_the_seat(played):
    _, ben = next_evening(played, 1)
    assert warned(ben) == ["host", "ana"]  # The simulation's tables are all called "host".
    assert "new key" in map(str, lobby(ben.scene).seats[0].notes)


def test_a_host_is_warned_of_a_name_that_only_looks_the_same(played):
    ana, ben = played.people
    ben.leave()
    played.run(seconds=1).seed = "other keys"
    played.add("Ben")
    assert played.run(seconds=1) and warned(ana) == ["Ben"]


def test_a_new_key_is_known_only_once_a_match_with_it_is_finished(played):
    world, ben = next_evening(played, 1)
    ana = world.people[0]
    ana.send(m.Begin())
    world.run(lambda: ben.match and ben.match.view)
    assert Friends(ben.db, ben.key).has_new_key("ana", ana.key)
    world.play()
    friends = Friends(ben.db, ben.key)
    assert not any(friends.has_new_key("ana", key) for key in (ana.key, played.host.public))
    assert ben.scene.new_keys == set()


def test_a_table_with_no_seat_for_its_host_warns_in_its_log():
    world = World(people=1, bots=1, rules=SHORT).sit_down().play()
    world.people[0].leave()
    world.run(seconds=1).seed = "other keys"
    world.add("ana")
    assert "Warning: ana has played here before with another key" in world.notes


def test_matches_from_before_the_list_count_but_not_for_another_profile(played):
    ben, stranger = played.people[1], Identity(b"stranger").public
    with ben.db.transaction() as connection:
        connection.execute("DELETE FROM friends")
    assert Friends(ben.db, ben.key).has_new_key("ana", stranger)
    assert not Friends(ben.db, Identity(b"another").public).has_new_key("ana", stranger)
