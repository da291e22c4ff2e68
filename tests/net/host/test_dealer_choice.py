"""Which dealer a table gets by default, and what everyone is told."""

import pytest
from msgspec.structs import replace

from engine.match import Rules
from net.protocol import messages as m
from tests.simulation.world import Person, World
from tui.common.presenters.dealer import dealer_of_lobby, dealer_of_match, visitor_must_watch

SHORT = {"hand_size": 3}


def table(**how):
    return World(**{"sealed": None, "players": None} | how).sit_down().run(seconds=1)


def visitor(world):
    person = Person(world, "vi")
    person.browser = True
    person.connect()
    world.run(seconds=0.01)
    return person


def begin(world):
    world.people[0].send(m.Begin())
    return world.run(lambda: all(person.match for person in world.people))


@pytest.mark.parametrize(
    ("how", "told"),
    [
        ({"seated": True}, None),
        ({"people": 1, "bots": 1}, None),  # The host has no seat, so the guest has a hand to hide.
        ({"people": 1, "bots": 1, "seated": True, "sealed": True}, None),
        ({"people": 4, "rules": {"teams": True}}, None),
        ({"sealed": False}, "turned off"),
        ({"people": 1, "bots": 1, "seated": True}, "a second person"),
        ({"rules": {"jump_in": True}}, "Jumping in"),
        ({"bots": 2, "rules": {"teams": True}}, "partner is a bot"),
    ],
)
def test_a_match_has_the_dealer_that_its_lobby_showed(how, told):
    world = table(**how)
    for person in world.people:
        line = str(dealer_of_lobby(person.scene))
        assert told in line and "can see the cards" in line if told else line.startswith("Sealed")
    for person in begin(world).people:
        assert (person.match.sealed, person.refusals) == (told is None, [])


def test_the_dealer_changes_as_people_and_rules_do():
    world = table(people=1, seated=True)
    ana, reasons = world.people[0], []

    def after(_):
        reasons.append(world.run(seconds=1) and ana.scene.status.host_dealt)

    after(None)
    after(world.add("ben"))
    after(vi := visitor(world))
    after(vi.leave())
    after(ana.send(m.Configure(replace(world.options, rules=Rules("ocho", {"jump_in": True})))))
    assert reasons == ["alone", None, "visitor", None, "out-of-turn"]


def test_those_who_only_glimpse_the_lobby_are_told_why_in_the_match():
    world = table(people=1, players=2)
    vi, ana = visitor(world), world.people[0]
    assert all("A visitor" in str(dealer_of_match(each.scene)[1]) for each in (ana, vi))
    assert ana.refusals == []


def test_someone_who_hosts_only_bots_is_not_told():
    world = begin(table(people=1, bots=1, seated=True, rules={"jump_in": True}))
    assert dealer_of_match(world.people[0].scene) == []


def test_a_visitor_watches_a_sealed_match_and_plays_the_next():
    world = begin(table(people=1, bots=1, rounds=2, rules=SHORT))
    ana, vi = world.people[0], visitor(world)
    assert "from the next one" in str(visitor_must_watch(vi.scene))
    vi.send(m.TakeSeat())
    world.play().run(lambda: vi.match.over)
    assert [chair.name for chair in ana.match.chairs] == ["ana", "owl"]
    for person in (ana, vi):
        person.handle(person.guest.again())
    begin(world.run(seconds=1)).run(lambda: vi.match)
    assert (vi.match.seat, vi.match.sealed) == (1, False)


def test_a_kept_match_resumes_with_its_dealer_whoever_has_sat_down_since():
    world = begin(table(people=1, bots=1, seated=True, rounds=3, rules=SHORT))
    ben = world.add("ben")
    ben.send(m.TakeSeat())
    world.run(lambda: ben.match and ben.match.seat == 1).restart_host()
    ben.connect()
    world.run(lambda: ben.scene.connected)
    assert not ben.match.sealed and "began with one person" in str(dealer_of_match(ben.scene)[1])


def test_a_host_that_turns_sealing_off_as_it_starts_is_found_out():
    world = table()
    world.table.room.lobby.options = replace(world.options, sealed=False)
    assert [each.code for each in begin(world).people[1].refusals] == ["unsealed"]
