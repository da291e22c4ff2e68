"""Whom a match counts for: a clean one for all, and any other only as a loss that its log names."""

from contextlib import closing
from itertools import count

import pytest

from engine.moves import Move
from net.crypto.keys import Identity
from net.dealers.host_dealt import HostDealt
from net.errors import OchoError
from net.log.entries import Deal, Leave, Play, Player, Reveal, Sit, Void
from net.log.faults import Fault
from net.log.keyring import Keyring
from net.protocol import messages as m
from net.replica.record import run_record, write_record
from net.store.database import Database
from net.store.history import recent, record_of, remember
from net.store.leaderboard import leaderboard
from net.store.matches import summarize
from net.store.ratings import FIRST_RATING
from tests.net.replica.circle import TABLE, Circle
from tests.simulation.world import World

pytestmark = pytest.mark.usefixtures("same_deals")

ANA, BEN = 0, 1


def outcome(circle):
    """For each person: why the match does not count, or else which way their rating went."""
    summary = summarize(run_record(write_record(circle.watcher.entries)), 0)
    for guest in circle.guests:
        assert summarize(guest, 0).players == summary.players
    with closing(Database.in_memory()) as db:
        remember(db, summary, b"record")
        gains = {row.identity: row.rating - FIRST_RATING for row in leaderboard(db, None, 1e9)}
    assert set(gains) == {each.identity for _, each in summary.people() if summary.rates(each)}
    ways = {identity: "0+-"[(gain > 0) - (gain < 0)] for identity, gain in gains.items()}
    return {each.name: each.unrated or ways[each.identity] for _, each in summary.people()}


def won_by(seat, story, **table):
    """The first match that goes as `story` says, and in which this seat leads at its end."""
    for seed in range(60):
        circle = Circle(seed, **{"people": 2, "hand_size": 3} | table)
        if story(circle) is not False and circle.host.match.leaders == (seat,):
            return circle
    raise AssertionError("no such match")


def play_out(circle):
    return circle.run(lambda: circle.host.round_over)


def hosted_by_ana(circle):
    circle.pass_to(ANA)
    return circle


def stranger(name):
    identity = Identity(name.encode())
    return Player(name, identity.public, Keyring(identity, TABLE, b"").envelope_key.public)


@pytest.mark.parametrize("sealed", [False, True])
def test_a_clean_match_counts_for_all(sealed):
    assert outcome(won_by(ANA, Circle.play, sealed=sealed)) == {"ana": "+", "ben": "-"}


def withhold(circle):
    play_out(circle).write(circle.host.closing())


def test_a_host_under_a_second_key_gains_nothing_by_stacking_the_deck(monkeypatch):
    honest = HostDealt._order

    def stacked(dealer, question, seed):
        return sorted(honest(dealer, question, seed), key=lambda card: "skip" not in card)

    monkeypatch.setattr(HostDealt, "_order", stacked)
    assert outcome(won_by(ANA, withhold)) == {"ana": "withheld", "ben": "withheld"}


def test_the_loss_of_a_host_that_withholds_its_secret_counts():
    circle = won_by(BEN, lambda circle: withhold(hosted_by_ana(circle)))
    assert outcome(circle) == {"ana": "-", "ben": "withheld"}


def claim_falsely(circle):
    """Ana draws although a card fits. False if the deal gives her no chance to."""
    ana = circle.guests[ANA]
    circle.run(lambda: ana.round_over or ana.turn == ANA)
    if ana.round_over or ana.dealing.round.view(ANA).may_draw:
        return False
    circle.send(ana.sign(ANA, Play.of(Move("draw"), ())))
    return True


def test_a_host_that_drops_the_secret_that_would_expose_it_gains_nothing():
    def story(circle):
        if not claim_falsely(circle):
            return False
        ana = circle.guests[ANA]
        play_out(circle).send(ana.sign(*ana.owed_action()))
        return circle.write(circle.host.closing())

    circle = won_by(ANA, story, sealed=True)
    assert (circle.watcher.verdict, circle.guests[BEN].verdict) == ("unverified", "failed")
    assert outcome(circle) == {"ana": "withheld", "ben": "-"}


def test_a_loser_cannot_avoid_the_loss_by_a_false_claim():
    def story(circle):
        return claim_falsely(circle) and circle.play()

    assert outcome(won_by(BEN, story, sealed=True)) == {"ana": "-", "ben": "audit"}


def test_a_round_that_its_host_never_settled_is_void():
    circle = Circle(people=2, hand_size=3)
    ben, others = circle.guests[BEN], [circle.watcher]
    circle.run(lambda: circle.host.turn == BEN and not circle.host.drew)
    colour = ben.dealing.round.view(BEN).colour
    while not ben.round_over:  # Cards that he does not hold, which only the host could refuse.
        slot = ben.dealing.round.hands[BEN][0]
        entry = ben.sign(BEN, Play.of(Move("play", (f"{colour}skip",)), (slot,)))
        for replica in (ben, circle.guests[ANA], *others):
            replica.append(entry)
    with pytest.raises(OchoError, match="cut short"):
        run_record(write_record(ben.entries))
    circle.elect(BEN, (ANA, BEN))
    assert (ben.results, ben.match.over, len(ben.voided)) == ((), False, 1)
    assert set(outcome(circle.play()).values()) == {"host-lost"}


@pytest.mark.parametrize("sealed", [False, True])
@pytest.mark.parametrize("seed", range(4))
def test_a_beaten_host_that_goes_silent_and_is_voted_out_has_lost(sealed, seed):
    for each in count(100 * seed):
        circle = play_out(hosted_by_ana(Circle(each, people=2, sealed=sealed, hand_size=3)))
        if circle.host.dealing.round.winners == (BEN,):
            break
    circle.away.add(ANA)
    circle.elect(BEN, (BEN,))
    assert outcome(circle.play()) == {"ana": "-", "ben": "host-lost"}


def swap_seats(circle):
    circle.run(lambda: len(circle.host.results) == 2)
    if circle.host.match.scores != [0, 2]:
        return False
    ana, ben = circle.host.players
    for sit in (Sit(ANA, stranger("tmp")), Sit(BEN, ana), Sit(ANA, ben)):
        circle.write(sit)
    circle.guests.reverse()
    return circle.play()


def test_nobody_can_move_to_the_seat_that_is_ahead():
    with pytest.raises(Fault, match="second seat"):
        won_by(BEN, swap_seats, rounds=3)


def test_an_older_log_in_which_seats_were_swapped_is_valid_but_not_clean():
    ways = outcome(won_by(BEN, swap_seats, rounds=3, format=2))
    assert ways == {"ana": "left-out", "ben": "left-out", "tmp": "late"}


def all_have_revealed(circle):
    return circle.run(lambda: circle.host.dealing and circle.host.dealing.dealer._seed)


def test_a_deal_cannot_be_given_up_once_all_have_revealed():
    with pytest.raises(Fault, match="out of turn"):
        all_have_revealed(Circle(people=2)).write(Void(()))


def test_in_an_older_log_it_could_be_but_nobody_gains():
    def story(circle):
        all_have_revealed(circle).write(Void(()))
        circle.play()

    assert outcome(won_by(ANA, story, format=2)) == {"ana": "void", "ben": "void"}


def test_a_host_that_sees_the_last_value_and_drops_it_gains_nothing():
    def story(circle):
        circle.run(lambda: circle.host.dealing and circle.host.dealing.wait.kind is Reveal)
        circle.write(Void((BEN,)))
        circle.play()

    assert outcome(won_by(ANA, story)) == {"ana": "void", "ben": "-"}


@pytest.mark.parametrize("sealed", [False, True])
def test_a_deal_that_is_given_up_before_anyone_could_know_a_card_spoils_nothing(sealed):
    def story(circle):
        circle.write(Deal((ANA, BEN)))
        circle.write(Void((BEN,)))
        circle.play()

    assert outcome(won_by(ANA, story, sealed=sealed)) == {"ana": "+", "ben": "-"}


def test_nobody_gains_from_a_deal_without_someone_who_had_not_left():
    def story(circle):
        circle.write(Deal((ANA,)))
        circle.play()

    assert outcome(won_by(ANA, story)) == {"ana": "left-out", "ben": "left-out"}


def test_a_key_that_signed_nothing_cannot_be_made_to_lose():
    def story(circle):
        circle.away.add(BEN)
        circle.write(Deal((ANA, BEN)))
        circle.write(Void((BEN,)))
        circle.play()

    assert outcome(won_by(ANA, story)) == {"ana": "left-out", "ben": "left-out"}


def ben_leaves(circle):
    circle.moves(1).leave(BEN)
    circle.play()


@pytest.mark.parametrize("sealed", [False, True])
def test_leaving_is_a_forfeit_and_the_match_stays_clean(sealed):
    assert outcome(won_by(ANA, ben_leaves, sealed=sealed, rounds=2)) == {"ana": "+", "ben": "-"}


def test_someone_who_left_loses_although_the_bot_won_for_them():
    assert outcome(won_by(BEN, ben_leaves)) == {"ana": "-", "ben": "-"}


def test_someone_who_left_loses_although_their_seat_was_taken():
    def story(circle):
        circle.moves(1).leave(BEN)
        circle.run(lambda: circle.host.results)
        cy = circle.add("cy")
        circle.write(Sit(BEN, cy))
        circle.play()

    assert outcome(won_by(BEN, story, rounds=3)) == {"ana": "-", "cy": "+", "ben": "-"}


def test_someone_who_comes_back_and_plays_has_not_left():
    def story(circle):
        circle.moves(1).leave(BEN)
        circle.away.clear()
        circle.play()

    assert outcome(won_by(BEN, story)) == {"ana": "-", "ben": "+"}


def test_a_host_cannot_keep_a_leave_for_later_or_sign_one_itself():
    circle = Circle(people=2).moves(1)
    ben = circle.guests[BEN]
    kept = ben.sign(BEN, ben.leaving())
    with pytest.raises(Fault, match="another moment"):
        circle.moves(6).send(kept)
    with pytest.raises(Fault, match="only they can say"):
        circle.write(Leave(len(ben.entries)), BEN)


def test_a_winner_who_leaves_before_the_audit_has_still_won():
    def story(circle):
        ben = play_out(circle).guests[BEN]
        circle.send(ben.sign(BEN, Leave(len(ben.entries))))
        circle.play()

    assert outcome(won_by(BEN, story)) == {"ana": "-", "ben": "+"}


@pytest.mark.parametrize(("rounds", "verdict"), [(2, "late"), (3, None)])
def test_a_watcher_who_takes_a_bots_seat_is_rated_only_on_most_of_the_match(rounds, verdict):
    world = World(people=1, bots=1, rounds=rounds).sit_down().run(seconds=0.05)
    world.add("cy").send(m.TakeSeat())
    [match] = recent(world.play().db)
    assert [(p.name, p.unrated) for p in match.players] == [("ana", None), ("cy", verdict)]


def test_at_a_table_whoever_leaves_signs_that_they_did():
    world = World(rounds=2).sit_down()
    ana, ben = world.people
    world.run(lambda: ben.match and ben.match.my_move)
    ben.leave()
    [match] = recent(world.run(lambda: ana.match.over).db)
    assert [(each.unrated, each.forfeit) for each in match.players] == [(None, False), (None, True)]


def test_guests_histories_show_that_the_host_abandoned_a_match():
    world = World(seated=True).sit_down()
    ana, ben = world.people
    world.run(lambda: ben.match and ben.match.my_move)
    world.tell_table(lambda table: table.close(False))
    world.run(lambda: ana.ended and ben.ended)
    [match] = recent(ben.db)
    assert [(each.won, each.unrated) for each in match.players] == [(False, "abandoned")] * 2
    assert (recent(ana.db), leaderboard(ben.db, None, 1e9)) == ([], [])
    with pytest.raises(OchoError, match="abandoned before its end"):
        record_of(ben.db, match.id)
