"""A sealed deal needs everyone's program. Honest play must still lose as few rounds as it can."""

import pytest

from net.log.entries import Cut
from net.protocol import messages as m
from net.replica.start import read_entry
from tests.simulation.world import World
from tui.common.presenters import dealer

pytestmark = pytest.mark.usefixtures("same_deals")


def table(people=2, **how):
    """Ana runs it. Nobody moves until the test lets them."""
    how = {"sealed": None, "players": None, "seated": True, "rules": {"hand_size": 3}} | how
    world = World(people=people, **how).sit_down().run(seconds=1)
    for person in world.people:
        person.plays = False
    world.people[0].send(m.Begin())
    return world.run(lambda: all(person.match and person.match.view for person in world.people))


def play_on(world):
    for person in world.people:
        person.plays = True
        person.take_turn()
    return world


def assert_clean(world):
    replica = world.run(lambda: world.replica.match.over).replica
    assert (replica.voided, replica.conduct.flaw) == ((), None)


@pytest.mark.parametrize("needed_for", ["a move", "a share"])
def test_a_player_has_their_hand_back_for_as_long_as_the_table_waits(needed_for):
    world = table(rules={"hand_size": 3, "free_draw": True})
    ana, ben = world.people
    if ana.match.my_move != (needed_for == "a share"):
        mover = ana if ana.match.my_move else ben
        for move in ("draw", "pass"):
            mover.move(move)
            world.run(seconds=1)
    hand = ben.match.view.hand
    ben.cut()
    if needed_for == "a share":
        ana.move("draw")
    world.run(seconds=20)
    assert dealer.wait_choice(ana.scene) and ana.scene.countdown.kind == "void"

    ana.send(m.WaitForLost(True))
    world.run(seconds=5000)
    assert dealer.is_held(ana.scene) and ana.scene.countdown is None

    ben.restart()
    ben.connect()
    world.run(seconds=5)
    assert (ben.match.view.hand, ben.match.my_move) == (hand, needed_for == "a move")
    assert not dealer.wait_choice(ana.scene)
    assert_clean(play_on(world))


def test_everyone_sees_the_choice_and_only_the_owner_makes_it():
    world = table(people=3)
    ana, ben, cy = world.people
    cy.cut()
    ben.send(m.WaitForLost(False))
    world.run(seconds=1)
    assert [each.code for each in ben.refusals] == ["owner"]
    assert str(dealer.who_chooses(ben.scene)) == "It is up to ana whether to wait longer"
    ana.send(m.WaitForLost(True))
    world.run(seconds=1)
    assert "The table waits, unless ana" in str(dealer.who_chooses(ben.scene))
    ana.send(m.WaitForLost(False))
    world.run(seconds=1)
    assert [void.late for void in ben.match.voided] == [(2,)]


def test_a_choice_that_crosses_the_players_return_gives_nothing_up():
    world = table()
    world.people[0].send(m.WaitForLost(False))
    assert world.run(seconds=1).replica.voided == ()


def test_the_countdown_runs_again_once_whoever_chose_to_wait_has_gone():
    world = table(people=3, seated=False, turn_time=0)
    ana, ben, cy = world.people
    cy.cut()
    world.run(seconds=1)
    ana.send(m.WaitForLost(True))
    world.run(seconds=100)
    ana.leave()
    assert world.run(seconds=29).replica.voided == () and dealer.wait_choice(ben.scene)
    assert len(world.run(seconds=2).replica.voided) == 1


def test_idle_players_cost_nobody_the_round():
    assert_clean(table())


@pytest.mark.parametrize("moment", ["in play", "before the first card", "as the next deal is cut"])
def test_someone_who_leaves_on_purpose_costs_nobody_the_round(moment):
    world = table(rounds=2, pace=0.8 if moment == "as the next deal is cut" else 0, turn_time=0)
    ana, ben = play_on(world).people
    if moment == "before the first card":
        world.run(lambda: ben.match.round == 2 and ben.match.work and ben.match.work.progress)
    elif moment == "as the next deal is cut":
        world.run(lambda: ben.match.between_rounds).run(seconds=1)
        for person in world.people:
            person.send(m.Ready(1))
        world.run(lambda: isinstance(read_entry(world.replica.entries[-1]).action, Cut))
    ben.leave()
    ana.send(m.Ready(1))
    assert_clean(world)
