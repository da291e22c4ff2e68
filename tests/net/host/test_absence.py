"""People who drop, leave, dawdle or come late, and a host that stops."""

import pytest

from net import limits
from net.errors import Refused
from net.log.entries import Deal, Play
from net.protocol import messages as m
from net.replica.start import read_entry
from net.store.bookmarks import bookmarks
from net.store.database import StorageError
from net.store.history import recent
from net.store.tables import stored_log
from tests.simulation.world import Person, World

pytestmark = pytest.mark.usefixtures("same_deals")


def on_turn(world, person):
    """Run until the table waits for this person, who then does nothing by themselves."""
    person.plays = False
    world.run(lambda: person.match and person.match.my_move)
    return person


def acts(world, kind):
    return [act for act in map(read_entry, world.replica.entries) if isinstance(act.action, kind)]


def moves_of(world, seat):
    return [act for act in acts(world, Play) if act.seat == seat]


def state_of(seat, seen_by):
    return seen_by.match.chairs[seat].state


def test_a_dropped_seat_is_waited_for_and_then_played_by_a_marked_bot():
    world = World(turn_time=0, grace=30, pace=5).sit_down()
    ana, ben = world.people
    on_turn(world, ben).cut()
    world.run(seconds=29)
    assert (moves_of(world, 1), state_of(1, ana)) == ([], "away")
    assert (ana.scene.countdown.kind, ana.scene.countdown.seats) == ("grace", (1,))
    world.run(seconds=2)
    assert [move.by_host for move in moves_of(world, 1)] == [True]
    assert state_of(1, ana) == "autopilot"
    assert any(
        line.startswith("ben") and "(autopilot)" in line for line in map(str, ana.match.story())
    )


def test_a_restarted_guest_gets_its_seat_hand_and_chat_back():
    world = World(turn_time=0).sit_down()
    ana, ben = world.people
    on_turn(world, ben)
    ana.send(m.Say("still there?"))
    world.run(seconds=1)
    view = ben.match.view
    ben.cut()
    ben.restart()
    ben.connect()
    world.run(lambda: ben.scene)
    assert (ben.match.view, ben.match.my_move) == (view, True)
    assert [line.text for line in ben.scene.chat] == ["still there?"]


def test_a_restarted_guest_still_sees_what_it_x_rayed():
    for seed in range(100):
        world = World(seed, people=3).sit_down()
        ana = world.people[0]
        world.run(
            lambda ana=ana: ana.match and ana.match.view and (ana.match.over or ana.match.view.seen)
        )
        if not ana.match.over and not ana.match.work:
            break
    for person in world.people:
        person.plays = False
    world.run(seconds=1)
    seen = ana.match.view.seen
    ana.cut()
    ana.restart()
    ana.connect()
    world.run(lambda: ana.scene)
    assert seen
    assert ana.match.view.seen == seen


def test_the_same_name_does_not_get_the_seat():
    world = World().sit_down()
    ben = on_turn(world, world.people[1])
    ben.cut()
    world.seed = "another key"
    impostor = world.add("ben")
    world.run(lambda: impostor.scene)
    assert (impostor.match.seat, impostor.match.view.hand) == (None, [])


def test_a_newer_connection_replaces_the_older():
    world = World().sit_down()
    older = on_turn(world, world.people[1])
    newer = world.add("ben")
    world.run(lambda: older.ended and newer.scene)
    assert (older.ended.code, newer.match.seat) == ("replaced", 1)


def test_someone_who_leaves_is_replaced_at_once_and_later_deals_do_not_wait():
    world = World(turn_time=0, rounds=2).sit_down()
    ana, ben = world.people
    on_turn(world, ben).leave()
    world.run(seconds=0.05)
    assert moves_of(world, 1)
    world.run(lambda: ana.match.over)
    assert [deal.action.people for deal in acts(world, Deal)] == [(0, 1), (0,)]
    assert (state_of(1, ana), ana.match.voided) == ("left", ())


def test_a_seat_that_does_not_answer_in_the_deal_causes_a_restart_that_all_see():
    world = World(people=3, grace=20).sit_down()
    ana, _, cy = world.people
    cy.send = lambda message: None
    world.run(lambda: ana.match and ana.match.view)
    assert 20 <= world.now < 21
    assert [(void.round, void.late) for void in ana.match.voided] == [(1, (2,))]
    assert [deal.action.people for deal in acts(world, Deal)] == [(0, 1, 2), (0, 1)]
    del cy.send
    cy.connect()
    world.run(lambda: cy.match.view)
    assert (cy.match.left_out, cy.ended) == (True, None)


def test_time_running_out_makes_one_move_and_twice_turns_autopilot_on():
    world = World(turn_time=10, pace=1).sit_down()
    ana, ben = world.people
    on_turn(world, ben)
    world.run(seconds=9)
    assert (moves_of(world, 1), ben.scene.countdown.kind) == ([], "turn")
    world.run(lambda: moves_of(world, 1)).run(seconds=0.01)
    assert state_of(1, ana) == "here"
    world.run(lambda: len(moves_of(world, 1)) == 2).run(seconds=0.01)
    assert state_of(1, ana) == "autopilot"
    ben.send(m.Wake())
    world.run(seconds=0.01)
    assert state_of(1, ana) == "here"


def test_alone_there_is_no_turn_time():
    world = World(people=1, bots=1).sit_down()
    ana = on_turn(world, world.people[0])
    world.run(seconds=10_000)
    assert (moves_of(world, 0), ana.scene.countdown) == ([], None)


def test_the_table_pauses_while_everyone_is_away_and_then_gives_each_their_grace():
    world = World(bots=1, grace=30, turn_time=0).sit_down()
    ana, ben = world.people
    on_turn(world, ben).cut()
    ana.cut()
    length = len(world.run(seconds=1).replica.entries)
    world.run(seconds=500)
    ana.connect()
    world.run(seconds=25)
    assert (len(world.replica.entries), state_of(1, ana)) == (length, "away")


def test_a_pause_stops_the_clock_and_the_moves():
    world = World(players=None, turn_time=10).sit_down().run(seconds=1)
    ana, ben = world.people
    ana.send(m.Begin())
    on_turn(world, ben)
    ana.send(m.Pause(True))
    world.run(seconds=100)
    with pytest.raises(Refused, match="paused"):
        ben.move("draw")
    assert (moves_of(world, 1), ben.match.my_move) == ([], False)
    ana.send(m.Pause(False))
    world.run(seconds=1)
    assert ben.match.my_move
    assert 8 < ben.scene.countdown.ends - world.now < 10


def test_the_next_round_waits_for_those_who_read_the_scores():
    world = World(rounds=2, pace=0.8, turn_time=0).sit_down()
    ana, ben = world.people
    world.run(lambda: ana.match and ana.match.results)
    ana.send(m.Ready(1))
    world.run(seconds=100)
    assert ana.match.between_rounds
    ben.send(m.Ready(1))
    world.run(lambda: ana.match.round == 2 and ana.match.view)


def test_a_bot_pauses_for_the_pace_and_for_half_of_it_after_drawing():
    world = World(people=1, bots=2, game="otava", pace=3).sit_down()
    world.run(lambda: (d := world.replica.dealing) and d.wants_move and d.round.turn == 1)
    for moves, pause in ((1, 3), (2, 1.5)):
        since = world.now
        world.run(lambda moves=moves: len(moves_of(world, 1)) == moves)
        assert world.now - since == pytest.approx(pause, abs=0.01)


def test_a_late_arrival_watches_and_can_take_a_bots_seat_between_rounds():
    world = World(people=1, bots=2, rounds=2).sit_down()
    ana = on_turn(world, world.people[0])
    late = world.add("cy")
    world.run(lambda: late.scene)
    late.send(m.TakeSeat())
    world.run(seconds=1)
    assert (late.match.seat, late.match.view.hand) == (None, [])
    ana.plays = True
    ana.take_turn()
    world.run(lambda: late.match.round == 2 and late.match.view)
    assert (late.match.seat, len(late.match.view.hand)) == (1, 8)
    world.run(lambda: late.match.over)
    assert [result.audit for result in late.match.results] == ["ok", "ok"]


def test_the_scores_of_a_round_name_the_bot_that_played_it_and_not_who_takes_its_seat():
    world = World(people=1, bots=1, rounds=2, pace=0.8).sit_down()
    late = world.add("cy")
    late.send(m.TakeSeat())
    world.run(lambda: late.match and late.match.between_rounds).run(seconds=60)
    assert (late.match.seat, late.match.chairs[1].name) == (None, "owl")
    world.people[0].send(m.Ready(1))
    world.run(lambda: late.match.seat == 1)


def test_coming_back_for_the_end_of_a_match_does_not_begin_the_next():
    world = World(grace=1).sit_down()
    ana, ben = world.people
    on_turn(world, ben).cut()
    world.run(lambda: ana.match.over)
    ana.handle(ana.guest.again())
    ben.connect()
    world.run(seconds=10)
    assert (ben.match.over, world.table.status.under_way) == (True, False)
    ben.handle(ben.guest.again())
    world.run(lambda: world.table.status.under_way)


def test_a_guest_that_is_restarted_at_the_scores_sees_them_until_it_has_put_them_away():
    world = World().sit_down().play()
    _, ben = world.people
    scores = ben.match.scores

    def restart():
        ben.cut()
        ben.restart()
        ben.connect()
        world.run(lambda: ben.scene)

    restart()
    assert (ben.match.over, ben.match.scores) == (True, scores)
    assert len(recent(ben.db)) == 1
    ben.handle(ben.guest.again())
    restart()
    assert ben.match is None


def test_a_bookmark_that_could_not_be_stored_is_stored_when_the_disk_has_room(monkeypatch):
    def full(*_):
        raise StorageError("The disk is full.")

    world = World().sit_down()
    ana = world.people[0]
    with monkeypatch.context() as patched:
        patched.setattr("net.guest.progress.save_bookmark", full)
        on_turn(world, ana).handle(ana.guest.save())
    assert ([refusal.code for refusal in ana.refusals], bookmarks(ana.db)) == (["disk"], [])
    ana.guest.save()
    assert bookmarks(ana.db) == [ana.guest.progress.bookmark]


def test_a_match_that_all_have_left_is_given_up():
    world = World(bots=1).sit_down()
    on_turn(world, world.people[0])
    for person in world.people:
        person.leave()
        world.run(seconds=1)
    assert (world.table.status.under_way, len(world.table.status.seats)) == (False, 1)
    assert [len(bookmarks(person.db)) for person in world.people] == [1, 0]


@pytest.mark.parametrize(
    ("wait", "seat"), [(limits.RETRY_FOR - 9, None), (limits.RETRY_FOR + 9, 0)]
)
def test_a_deserted_match_gives_way_to_a_newcomer_only_once_nobody_is_retrying(wait, seat):
    world = World().sit_down()
    on_turn(world, world.people[0])
    for person in world.people:
        person.cut()
    newcomer = Person(world.run(seconds=wait), "cy")
    newcomer.connect()
    assert world.run(lambda: newcomer.scene) and newcomer.scene.seat == seat


def test_time_spent_paused_does_not_count_as_deserted():
    world = World(players=None).sit_down().run(seconds=1)
    world.people[0].send(m.Begin())
    world.people[0].send(m.Pause(True))
    world.run(seconds=2 * limits.RETRY_FOR)
    for person in world.people:
        person.cut()
    world.run(seconds=1).add("cy")
    assert world.run(seconds=1).table.status.under_way


@pytest.mark.parametrize("sealed", [False, True])
def test_a_restarted_host_carries_on_from_its_last_entry(sealed):
    world = World(bots=1, sealed=sealed).sit_down()
    ana = on_turn(world, world.people[0])
    world.run(seconds=1)
    head, view = world.replica.head, ana.match.view
    world.restart_host()
    world.sit_down().run(seconds=1)
    assert (world.replica.head, ana.match.view) == (head, view)
    ana.plays = True
    ana.take_turn()
    assert world.play() and ana.match.results[0].audit == "ok"


def test_an_entry_is_on_disk_before_anyone_hears_of_it():
    class Checked(World):
        def carry(self, wire, way, message):
            if isinstance(message, m.Entries):
                stored = stored_log(self.db, self.id)
                assert tuple(stored[message.first :][: len(message.entries)]) == message.entries
                self.checked += 1
            super().carry(wire, way, message)

    world = Checked()
    world.checked = 0
    assert world.sit_down().play().checked > 20


def test_a_full_disk_gives_one_warning_and_leaves_no_gap(monkeypatch):
    world = World().sit_down()
    ana = on_turn(world, world.people[0])
    before = stored_log(world.db, world.id)

    def full(*_):
        raise StorageError("The disk is full.")

    with monkeypatch.context() as broken:
        broken.setattr("net.host.saver.store_table", full)
        ana.plays = True
        ana.take_turn()
        world.run(lambda: len(world.replica.entries) > len(before) + 3)
        assert stored_log(world.db, world.id) == before
    world.play()
    assert sum("disk is full" in note for note in world.notes) == 1
    assert stored_log(world.db, world.id) == world.replica.entries
