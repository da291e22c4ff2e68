"""A cheat must not pay, and a verdict says no more than is proved."""

import pytest

from engine.moves import Move
from engine.questions import Shuffle
from engine.round import MOST_TURNS
from net.dealers.count import CardCount
from net.dealers.host_dealt import HostDealt
from net.log.entries import HOST, Close, Deal, PassHost, Play, Reveal, Sit
from net.replica.record import run_record, write_record
from tests.net.replica.circle import Circle

pytestmark = pytest.mark.usefixtures("same_deals")


def stack_the_deck(monkeypatch, seat, card):
    honest = HostDealt._order

    def order(dealer, question: Shuffle, seed):
        faces = honest(dealer, question, seed)
        faces[8 * seat : 8 * seat + 8] = [card] * 8
        faces[16] = "r5"
        return faces

    monkeypatch.setattr(HostDealt, "_order", order)


def close_without_secret(circle):
    circle.run(lambda: circle.host.round_over).write(Close())
    return run_record(write_record(circle.host.entries))


def test_a_third_red_skip_fails_the_round_at_once_for_everyone(monkeypatch):
    stack_the_deck(monkeypatch, 1, "rskip")
    circle = Circle(people=1, bots=1)
    circle.choose = lambda replica, seat: (
        replica.bots_move("easy") if seat else replica.dealing.round.view(0).legal()[-1]
    )
    ana = circle.guests[0]
    circle.run(lambda: ana.fault or ana.round_over)
    assert "the host: dealt one Red Skip too many" in str(ana.fault)
    assert circle.watcher.fault or "rskip" in ana.dealing.round.view(0).hand
    record = close_without_secret(circle)
    assert (ana.verdict, record.verdict) == ("failed", "failed")


def test_a_guest_counts_its_own_hand_too(monkeypatch):
    stack_the_deck(monkeypatch, 0, "r0")
    circle = Circle(people=2).moves(0)
    assert ("Red 0" in str(circle.guests[0].fault), circle.watcher.fault) == (True, None)


def test_a_slot_has_one_face_and_each_shuffle_its_own_cards():
    count = CardCount()
    count.add_shuffle(["r1", "r1", "r2"])
    count.add_shuffle(["r1"])
    assert count.one_too_many([0, 1, 0, 3], ["r1"] * 4) is None
    assert count.one_too_many([0], ["r2"]) == "r2"
    assert count.one_too_many([2], ["r1"]) == "r1"


def test_a_host_that_withholds_its_secret_is_the_only_one_named():
    circle = Circle()
    record = close_without_secret(circle)
    assert (record.results[0].named, record.conduct.named) == ((HOST,), {circle.host.host})


def dropped_secret(circle):
    ana, ben = circle.guests
    circle.run(lambda: circle.host.round_over)
    circle.send(ana.sign(*ana.owed_action()))
    assert isinstance(ben.owed_action()[1], Reveal)
    ben.sign(*ben.owed_action())
    circle.write(Close())
    return [replica.results[0] for replica in (ana, ben, run_record(write_record(ana.entries)))]


def test_a_dropped_secret_is_known_to_its_sender_and_only_reported_to_the_others():
    circle = Circle(people=2, sealed=True, hand_size=3)
    anas, bens, records = dropped_secret(circle)
    assert str(anas.remark) == str(records.remark) == "The host reports no secret from ben."
    assert (
        str(bens.remark) == "Your program sent your secret, but the host did not put it in the log."
    )
    assert {each.audit for each in (anas, bens, records)} == {"unverified"}
    assert records.named == (HOST, 1)


def test_the_sender_of_a_dropped_secret_still_audits_the_round():
    circle = Circle(people=2, sealed=True, hand_size=15)
    ana = circle.guests[0]
    circle.run(lambda: ana.turn == 0 and not ana.dealing.round.view(0).may_draw and not ana.drew)
    circle.send(ana.sign(0, Play.of(Move("draw"), ())))
    anas, bens, _ = dropped_secret(circle)
    assert (anas.audit, bens.audit) == ("unverified", "failed")


@pytest.mark.parametrize("format", [1, 2, 3])
def test_a_record_says_who_made_each_seats_moves(format):
    circle = Circle(people=2, bots=1, rounds=2, format=format)
    ana, dara = circle.guests[0], Circle(people=4).host.players[3]
    circle.run(lambda: ana.turn == 0)
    circle.send(ana.sign(0, ana.play(ana.bots_move("easy"), hinted=True)))
    circle.run(lambda: circle.host.results).write(Sit(2, dara))
    circle.away.add(1)
    circle.write(Deal((0,)))
    record = run_record(write_record(circle.play().host.entries))

    [bot], (anas, bens, daras) = record.past_stints, record.stints
    assert [s.first_round for s in (anas, bot, daras)] == [1, 1, 2]
    assert [(bool(s.signed), bool(s.played_for)) for s in (anas, bens, bot, daras)] == [
        (True, False),
        (True, True),
        (False, True),
        (False, True),
    ]
    assert (bens.left_out, record.results[1].left_out) == ((2,), (1, 2))
    assert (anas.hints, bool(record.logged)) == ((1, True) if format > 1 else (0, False))


def test_a_false_move_that_the_host_makes_for_a_leaver_is_the_hosts():
    circle = Circle(people=2, sealed=True, hand_size=5, specials=False)
    ana = circle.guests[0]
    circle.run(lambda: ana.turn == 0 and not ana.dealing.round.view(0).may_draw and not ana.drew)
    circle.hand_over(0)
    circle.write(Play.of(Move("draw"), ()), 0)
    assert "the host: ana's hand did not allow" in str(circle.play().watcher.results[0].remark)


def test_a_round_can_be_closed_while_its_last_card_is_on_its_way():
    circle = Circle(people=2, sealed=True, hand_size=3).moves(0)
    seat = circle.host.turn
    for replica in circle.everyone:  # As when a penalty is taken in the last turn allowed.
        replica.dealing.round.turns, replica.dealing.round.penalty = MOST_TURNS, 2
    circle.send(circle.guests[seat].sign(seat, Play.of(Move("draw"), ())))
    circle.write(Close())
    assert {replica.verdict for replica in circle.everyone} == {"unverified"}


def test_a_host_cannot_shed_suspicion_by_passing_the_table_on_without_its_secret():
    circle = Circle(hand_size=3)
    old = circle.run(lambda: circle.host.round_over).host
    heir = circle.identities[0].public
    consent = circle.guests[0].consent(circle.dealers_keys(0))
    circle.write(PassHost(heir, *consent, secrets=b""))
    circle.elect(1, voters=(1, 2))
    assert circle.watcher.conduct.named == {old.start.host, heir}
