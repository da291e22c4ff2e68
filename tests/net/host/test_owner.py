"""Who runs a headless lobby, who is kept out of it, and who waits for a seat."""

import pytest
from msgspec.structs import replace

from net import limits
from net.protocol import messages as m
from tests.net.host.test_lobby import ask, names
from tests.simulation.world import World

pytestmark = pytest.mark.usefixtures("same_deals")


@pytest.fixture
def lobby():
    return World(people=2, players=None).sit_down().run(seconds=1)


def told(person):
    chairs = person.scene.status.seats
    return [str(each.notice) for each in chairs if each.notice and each.identity == person.key]


def test_an_idle_owner_is_warned_first_and_both_are_told_why_after(lobby):
    ana, ben = lobby.people
    lobby.run(seconds=limits.IDLE_OWNER - 10)
    assert ana.scene.owner and told(ben) == []
    assert told(ana) == ["Are you still there? If not, the next player will soon run the table."]
    lobby.run(seconds=11)
    assert told(ana) == ["ben runs the table now, since you did nothing for a while."]
    assert told(ben) == ["You run the table now, since ana did nothing for a while."]
    ask(ana, m.Wake())
    assert told(ana) == []


def test_an_owner_who_heeds_the_warning_keeps_the_lobby(lobby):
    ana, _ = lobby.people
    lobby.run(lambda: told(ana))
    ask(ana, m.Wake())
    assert lobby.run(seconds=60) and ana.scene.owner and not told(ana)


def test_reading_the_rules_is_not_idling_though_it_cannot_hold_a_lobby_for_ever(lobby):
    ana, ben = lobby.people
    ask(ana, m.ReadingRules())
    lobby.run(seconds=4 * limits.IDLE_OWNER)
    assert ana.scene.owner and not told(ana)
    assert lobby.run(seconds=limits.IDLE_OWNER + 5) and ben.scene.owner


@pytest.mark.parametrize("browser", [False, True])
@pytest.mark.parametrize(("away", "kept"), [(120, True), (limits.RETRY_FOR + 60, False)])
def test_an_owner_who_steps_away_finds_the_options_kept_or_is_told_why_not(browser, away, kept):
    world = World(people=1, players=None)
    [ana] = world.people
    ana.browser = browser
    ask(world.sit_down().people[0], m.Configure(replace(world.options, hints=False)))
    ana.cut()
    world.run(seconds=away)
    ana.connect()
    world.run(seconds=1)
    reason = "You were away for a while, so the table went back to its usual options."
    assert (ana.scene.status.options.hints, told(ana)) == (
        (False, []) if kept else (True, [reason])
    )


def test_an_owner_who_was_away_is_told_who_runs_the_table_now(lobby):
    ana, _ = lobby.people
    ana.cut()
    lobby.run(seconds=5)
    ana.connect()
    assert lobby.run(seconds=1) and told(ana) == ["ben runs the table now, since you were away."]


def rejoin(person):
    """Whether the table lets them in."""
    person.restart()
    person.refusals.clear()
    person.connect()
    return person.world.run(seconds=1) and person.scene is not None


def test_a_removed_player_stays_out_until_the_owner_lets_them_in():
    world = World(people=2, players=None, seated=True).sit_down().run(seconds=1)
    ana, ben = world.people
    ask(ana, m.Remove(1))
    assert not rejoin(ben) and "ask whoever runs it" in str(ben.refusals[0])
    ben.watch = True
    assert not rejoin(ben)
    world.restart_host()
    ana.connect()
    assert not rejoin(ben) and ana.scene.status.barred == (m.Person("ben", ben.key),)
    ben.watch = False
    ask(ana, m.LetIn(ben.key))
    assert rejoin(ben) and names(ana) == ["ana", "ben"]


def test_a_headless_table_forgets_a_removal_once_everyone_has_gone(lobby):
    ana, ben = lobby.people
    ask(ana, m.Remove(1))
    ana.cut()
    assert not rejoin(ben)
    assert rejoin(ana) and not rejoin(ben)
    ana.leave()
    lobby.run(seconds=1)
    assert rejoin(ben)


@pytest.fixture
def watched():
    """A match that stands still, with one bot's seat to be had."""
    world = World(people=1, bots=1, rounds=3, turn_time=0, rules={"hand_size": 5})
    world.people[0].plays = False
    return world.sit_down().run(seconds=1)


def waiting(world):
    return [each.name for each in world.people[0].scene.status.waiting]


def test_a_request_for_a_seat_is_shown_and_keeps_its_place_while_its_watcher_is_away(watched):
    [ana], eve, fay = watched.people, watched.add("eve", True), watched.add("fay", True)
    ask(eve, m.TakeSeat())
    ask(fay, m.TakeSeat())
    eve.cut()
    assert watched.run(seconds=60) and waiting(watched) == ["eve", "fay"]
    assert rejoin(eve) and waiting(watched) == ["eve", "fay"]
    ana.plays = True
    ana.take_turn()
    watched.run(lambda: names(ana) == ["ana", "eve"])
    assert waiting(watched) == ["fay"]


def test_a_request_for_a_seat_ends_when_its_watcher_leaves_or_stays_away(watched):
    eve, fay = watched.add("eve", True), watched.add("fay", True)
    ask(eve, m.TakeSeat())
    ask(fay, m.TakeSeat())
    eve.leave()
    fay.cut()
    assert watched.run(seconds=limits.RETRY_FOR - 5) and waiting(watched) == ["fay"]
    assert watched.run(seconds=10) and rejoin(fay) and waiting(watched) == []


@pytest.mark.parametrize("seated", [False, True])
def test_a_pause_outlives_a_resume(seated):
    world = World(people=2, players=None, seated=seated).sit_down().run(seconds=1)
    ana, _ = world.people
    ana.send(m.Begin())
    ask(ana, m.Pause(True))
    world.restart_host()
    length = len(world.sit_down().run(seconds=1).replica.entries)
    assert world.run(seconds=600) and len(world.replica.entries) == length
    ask(ana, m.Pause(False))
    assert world.play().replica.match.over
