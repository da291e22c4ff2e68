"""A change of host, as the log has it."""

from random import Random

import pytest
from msgspec.structs import replace

from net.crypto.keys import Identity
from net.log.entries import HOST, Deal, EntryBody, Void
from net.log.faults import Fault
from net.log.keyring import Keyring
from net.replica.record import run_record, write_record
from tests.net.replica.circle import TABLE, Circle, verify_record

pytestmark = pytest.mark.usefixtures("same_deals")

both_dealers = pytest.mark.parametrize("sealed", [False, True])


def verdicts(circle):
    return {replica.verdict for replica in circle.everyone}


@both_dealers
def test_a_table_passed_on_and_back_goes_on_with_the_same_cards(sealed):
    circle = Circle(people=2, bots=1, sealed=sealed, specials=False).moves(3)
    old, prompt = circle.host, circle.host.prompt
    bots_hand = old.dealing.round.view(2).hand
    circle.pass_to(0)
    assert (circle.host.prompt, circle.host.dealing.round.view(2).hand) == (prompt, bots_hand)
    assert (old.me, old.owed_action(), circle.host.term) == (None, None, 0)
    circle.moves(5).pass_to(1)
    circle.moves(7).pass_to(0)
    circle.play()
    record = verify_record(write_record(circle.host.entries))
    assert (verdicts(circle), record.voided, len(record.changes)) == ({"ok"}, (), 3)


@pytest.mark.parametrize("entries", range(1, 14))
def test_a_table_can_be_passed_on_at_any_moment_of_a_deal(entries):
    circle = Circle(people=2)
    circle.run(lambda: len(circle.host.entries) == entries).pass_to(1)
    assert circle.moves(2).host.dealing.context.suspicions == []


def test_a_key_that_was_handed_over_goes_to_the_heir():
    circle = Circle(sealed=True, game="otava").moves(1)
    circle.hand_over(2)
    circle.pass_to(0)
    assert circle.moves(9).host.stints[2].played_for


def test_the_old_host_can_write_nothing_more():
    circle = Circle().moves(1)
    old = circle.host
    circle.pass_to(0)
    with pytest.raises(Fault, match="did not sign"):
        circle.watcher.append(old.sign(HOST, Void(())))


def test_a_consent_serves_once_and_only_for_whoever_gave_it():
    circle = Circle().moves(1)
    ana, ben = (identity.public for identity in circle.identities[:2])
    consent = circle.guests[0].consent(circle.dealers_keys(0))
    with pytest.raises(Fault, match="did not agree"):
        circle.host.hand_to(ben, *consent)
    circle.pass_to(1)
    with pytest.raises(Fault, match="did not agree"):
        circle.host.hand_to(ana, *consent)


@both_dealers
def test_an_heir_refuses_false_secrets(sealed):
    circle = Circle(people=1, bots=2, game="otava", sealed=sealed).moves(1)
    circle.host.dealing.dealer.held[HOST] = (7).to_bytes(32, "little")
    with pytest.raises(Fault, match="passed on another"):
        circle.pass_to(0)


def test_an_election_deals_the_broken_round_again_and_keeps_the_scores():
    circle = Circle(rounds=2)
    circle.run(lambda: circle.host.results and circle.host.turn is not None)
    first = circle.host.results
    circle.elect(1, voters=(1, 2))
    assert (circle.host.term, circle.host.voters) == (1, (0, 2))
    record = verify_record(write_record(circle.play().host.entries))
    assert (record.results[:1], verdicts(circle)) == (first, {"ok"})
    assert [(void.round, void.host_lost) for void in record.voided] == [(2, True)]
    assert [(change.round, change.elected) for change in record.changes] == [(2, True)]


@pytest.mark.parametrize("table", [{"format": 2}, {"sealed": True, "people": 2, "hand_size": 3}])
def test_a_proved_or_older_round_whose_play_was_over_stands_without_its_secrets(table):
    circle = Circle(**table)
    lost = circle.run(lambda: circle.host.round_over).host.host
    circle.elect(0, voters=(0, 1))
    record = run_record(write_record(circle.host.entries))
    assert (record.verdict, sum(record.match.scores)) == ("unverified", 1)
    assert lost in record.conduct.named


def test_a_lost_host_votes_again_only_once_it_is_back():
    circle = Circle().moves(1)
    circle.pass_to(0)
    circle.away.add(0)
    circle.elect(1, voters=(1, 2))
    assert (circle.host.voters, circle.host.voided[0].late) == ((2,), (0,))
    circle.away.clear()
    assert circle.moves(3).host.voters == (0, 2)


def test_old_and_new_voters_with_nobody_in_common_cannot_fill_one_term():
    def split(handed_over):
        circle = Circle(people=4).moves(1)
        circle.pass_to(3)
        if handed_over:
            circle.pass_to(0)
            circle.elect(3, voters=(2, 3))
        else:
            circle.elect(0, voters=(0, 1))
        log = circle.watcher
        return [log.term, log.next_term(), log.next_term(log.next_term())]

    old, new = split(handed_over=False), split(handed_over=True)
    assert sorted(old + new) == [term for pair in zip(old, new, strict=True) for term in pair]
    assert len({*old, *new}) == 6


def test_no_minority_stranger_or_replayed_vote_takes_a_table():
    circle = Circle(people=4).moves(1)
    stale, _ = circle.election(0, (0, 1, 2))
    circle.moves(2)
    good, keys = circle.election(0, (0, 1, 2))
    for_ben, _ = circle.election(1, (0, 1, 2))
    stranger = Keyring(Identity(b"stranger"), TABLE, b"", host=True)
    for action, signer, reason in [
        (replace(good, votes=good.votes[:2]), keys, "without a majority"),
        (replace(good, votes=good.votes[:1] * 3), keys, "without a majority"),
        (replace(good, votes=for_ben.votes), keys, "not cast"),
        (replace(good, term=circle.watcher.next_term(good.term)), keys, "not cast"),
        (replace(good, term=2), keys, "for other voters"),
        (replace(good, term=0), keys, "has passed"),
        (stale, keys, "not cast"),
        (good, stranger, "did not sign"),
        (replace(good, host=stranger.identity.public), stranger, "without being a voter"),
    ]:
        with pytest.raises(Fault, match=reason):
            circle.watcher.append(signer.sign(EntryBody(HOST, True, circle.watcher.head, action)))
    entry = keys.sign(EntryBody(HOST, True, circle.watcher.head, good))
    with pytest.raises(Fault, match="ana: claimed a table whose host is here"):
        circle.host.append(entry, sender=0)
    circle.watcher.append(entry)


@pytest.mark.soak
@both_dealers
@pytest.mark.parametrize("seed", range(10))
def test_hosts_and_players_come_and_go_at_any_entry(sealed, seed):
    chance = Random(seed)
    rules = {name: chance.random() < 0.5 for name in ("multiples", "challenge", "card_points")}
    circle = Circle(seed, 3, 1, sealed, rounds=2, seven_zero=True, hand_size=3, **rules)
    while not (host := circle.host).match.over:
        roll, seat = chance.random(), chance.randrange(3)
        here = tuple(each for each in range(3) if each not in circle.away)
        if host.may_shuffle_early and host.results and roll < 0.7:
            circle.write(Deal(here, early=True))
        elif roll < 0.02 and seat in here and seat != host.seat_of(host.host):
            circle.pass_to(seat)
        elif roll > 0.997 and seat in host.voters and not host.round_over:
            circle.elect(seat, host.voters)
        elif 0.5 < roll < 0.51 and seat in host.irreplaceable and host.turn is not None:
            circle.hand_over(seat)
        else:
            if not host.dealing:
                circle.away.clear()
            circle.step()
    assert [each.remark for replica in circle.everyone for each in replica.results] == [None] * 10
    assert verify_record(write_record(circle.host.entries)).results == circle.watcher.results
