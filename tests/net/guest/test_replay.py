"""A record as scenes, and as the decisions that a review looks at."""

import tracemalloc

import pytest

from engine.moves import DRAW, PASS
from engine.position import load_position
from net.guest.replay import Replay
from net.log.entries import Close
from net.replica.record import write_record
from tests.net.replica.circle import Circle
from tests.simulation.world import World, repeatable

pytestmark = pytest.mark.usefixtures("same_deals")


@pytest.fixture(scope="module")
def world():
    with repeatable():
        return World(people=2, bots=2, rules={"teams": True}, rounds=2).sit_down().play()


@pytest.fixture(scope="module")
def replay(world):
    return Replay(write_record(world.replica.entries))


def test_a_replay_shows_what_a_seat_saw_or_every_hand(world, replay):
    ana = world.people[0]
    last = replay.scene(len(replay) - 1, 0)
    assert (last.view, last.winners) == (ana.match.view, ana.match.winners)
    second_round = replay.scene(replay.round_starts[1], 1)
    assert (second_round.round, len(second_round.results)) == (2, 1)
    opened = replay.scene(0, 1, open_hands=True).view.seen
    assert {seat: len(cards) for seat, cards in opened.items()} == {0: 8, 2: 8, 3: 8}
    assert list(second_round.view.seen) == list(replay.scene(0, 1).view.seen) == [3]


def test_each_move_is_a_decision_whose_position_allows_it(world, replay):
    decisions = list(replay.decisions(0))
    assert len(decisions) == world.replica.stints[0].signed
    for each in decisions:
        scene = replay.scene(each.frame, 0)
        assert (scene.round, scene.view, each.covered) == (each.round, each.view, False)
        load_position(each.position).apply(0, str(each.move))


def test_a_round_without_its_secret_has_frames_but_no_decisions():
    circle = Circle(people=2)
    circle.run(lambda: circle.host.round_over).write(Close())
    replay = Replay(write_record(circle.host.entries))
    assert (len(replay) > 8, list(replay.decisions(0))) == (True, [])


def test_the_autopilots_moves_are_marked():
    circle = Circle(people=2)
    circle.away.add(1)
    replay = Replay(write_record(circle.play().host.entries))
    assert {each.covered for each in replay.decisions(1)} == {True}


@pytest.mark.soak
def test_a_long_round_takes_no_more_memory_a_move_than_a_short_one():
    def per_frame(moves):
        circle = Circle(people=3, free_draw=True)
        best = circle.choose

        def dawdle(replica, seat):
            view = replica.dealing.round.view(seat)
            if len(view.events) > moves:
                return best(replica, seat)
            plays = [move for move in view.legal() if move.cards and len(view.hand) > 1]
            return plays[0] if plays else PASS if view.drew else DRAW

        circle.choose = dawdle
        record = write_record(circle.play().host.entries)
        tracemalloc.start()
        replay = Replay(record)
        size, _ = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        return len(replay), size / len(replay)

    with repeatable():
        (many, long), (few, short) = per_frame(3000), per_frame(0)
    assert many > 4 * few
    assert long < 1.5 * short
