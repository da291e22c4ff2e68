"""What spares a sealed table its waits: early deals and checkpoints."""

from unittest.mock import patch

import pytest
from msgspec.structs import replace

from net.crypto import poker
from net.guest.follower import Follower
from net.log.entries import HOST, Cut, Deal, Deck, Proof, Shares, Sit, Void
from net.log.faults import Fault
from net.replica.checkpoint import read_checkpoint
from net.replica.conduct import Conduct
from net.replica.record import write_record
from net.replica.replica import Replica
from net.replica.start import read_entry
from tests.net.replica.circle import Circle, verify_record
from tests.simulation.world import World, repeatable

pytestmark = pytest.mark.usefixtures("same_deals")

BOTH = (0, 1)


def after_a_round(rounds=2):
    circle = Circle(people=2, sealed=True, rounds=rounds, hand_size=3, specials=False)
    return circle.run(lambda: circle.host.results)


def actions_since(circle, step):
    return {type(read_entry(entry).action) for entry in circle.host.entries[step:]}


def test_an_early_deal_is_shuffled_and_gives_out_nothing_until_the_cut():
    circle = after_a_round()
    host, step = circle.host, circle.host.step
    assert host.may_shuffle_early
    circle.write(Deal(BOTH, early=True))
    circle.run(lambda: not any(replica.owed_action() for replica in circle.everyone))
    assert {Deck, Proof} <= actions_since(circle, step)
    assert (Shares in actions_since(circle, step), host.in_round, host.step) == (False, False, step)
    assert (host.deal(BOTH), host.deal((0,))) == (Cut(), Deal((0,)))
    cut = len(host.entries)
    circle.run(lambda: host.turn is not None)
    assert actions_since(circle, cut) == {Cut, Shares}
    assert verify_record(write_record(circle.play().host.entries)).voided == ()


@pytest.mark.parametrize("people", [pytest.param(BOTH, marks=pytest.mark.soak), (0,)])
def test_an_early_deal_can_be_cut_or_replaced_before_it_is_ready(people):
    circle = after_a_round()
    circle.write(Deal(BOTH, early=True))
    circle.step()
    circle.write(circle.host.deal(people))
    circle.run(lambda: circle.host.turn is not None)
    assert (circle.host.irreplaceable, circle.host.voided) == (people, ())
    with pytest.raises(Fault, match="out of turn"):
        circle.write(Deal(BOTH))


@pytest.fixture(scope="module")
def third_round():
    with repeatable():
        circle = after_a_round(rounds=3)
        circle.pass_to(0)
        return circle.run(lambda: len(circle.host.results) == 2 and circle.host.turn is not None)


def rejoin(guest, log, checkpoint):
    """The replica, and how many shuffles it checked."""
    with patch.object(poker, "verify_shuffle", wraps=poker.verify_shuffle) as checked:
        return Replica.run(log, guest.keyring, checkpoint), checked.call_count


def state(replica):
    names = "head results voided stints hosts conduct players step checkpoint"
    return [getattr(replica, name) for name in names.split()], vars(replica.match)


def test_a_checkpoint_gives_the_same_state_and_proves_only_the_last_round(third_round):
    ben = third_round.guests[1]
    again, checked = rejoin(ben, ben.entries, ben.checkpoint)
    assert (state(again), checked) == (state(ben), 2)
    assert again.dealing.round.view(1) == ben.dealing.round.view(1)


@pytest.mark.parametrize("spoil", [lambda kept: kept[:-9], lambda kept: b"\xc1", lambda kept: b""])
def test_a_damaged_checkpoint_is_ignored(third_round, spoil):
    ben = third_round.guests[1]
    again, checked = rejoin(ben, ben.entries, spoil(ben.checkpoint))
    assert (state(again), checked) == (state(ben), 6)


def test_a_checkpoint_vouches_for_no_other_entries(third_round):
    ben = third_round.guests[1]
    forged = [*ben.entries]
    forged[3] = third_round.host.sign(HOST, Void(()))
    for log in (forged, forged[:9]):
        with pytest.raises(Fault, match="Step 3"):
            Replica.run(log, ben.keyring, ben.checkpoint)
    assert Replica.run(ben.entries[:9], ben.keyring, ben.checkpoint).in_round


@pytest.mark.soak
def test_at_a_table_neither_a_guest_nor_the_host_proves_an_old_round_again():
    world = World(people=1, bots=1, sealed=True, rounds=2, rules={"hand_size": 3}).sit_down()
    ana = world.people[0]
    world.run(lambda: ana.match and ana.match.round == 2 and ana.match.my_move)
    before, ana.plays = ana.match, False
    with patch.object(poker, "verify_shuffle", wraps=poker.verify_shuffle) as checked:
        world.restart_host()
        ana.restart()
        ana.connect()
        world.run(lambda: ana.match and ana.match.my_move)
    assert (ana.match, checked.call_count) == (before, 2 + 2)


def test_a_guest_that_finds_a_false_proof_first_still_follows_the_log():
    circle = Circle(sealed=True, specials=False)
    circle.run(lambda: circle.host.dealing and circle.host.dealing.wait.kind is Proof)
    ana, ben, cy = circle.guests
    late = [guest.sign(*guest.owed_action()) for guest in (ben, cy)]
    circle.send(ana.sign(0, Proof(b"")))
    cy.do_proof_work()
    assert "ana: sent a false shuffle" in str(cy.fault)
    for entry in late:  # The host has not looked at it yet.
        circle.send(entry)
    assert (cy.prompt, cy.owing, cy.owed_action()) == (circle.host.prompt, [0], None)


def test_the_roster_is_checked_in_a_log_that_is_run_in_place_of_a_checkpoint(third_round):
    ben = third_round.guests[1]
    host = Replica(ben.entries[0], Circle().host.keyring)
    ana = host.players[0]
    for action in (Sit(1, replace(host.players[1], envelope_key=ana.envelope_key)), Deal(BOTH)):
        host.append(host.sign(HOST, action))
    follower = Follower(ben.entries[0], ben.keyring, ben.checkpoint)
    for entry in host.entries[1:]:
        follower.append(entry, live=False)
    with pytest.raises(Fault, match="an envelope key that is not yours"):
        follower.note_attendance(())


def test_a_checkpoint_has_the_same_bytes_however_its_sets_were_filled(third_round):
    checkpoint = read_checkpoint(third_round.guests[1].checkpoint)
    keys = [bytes([number]) * 32 for number in range(40)]
    one, other = (
        replace(checkpoint, conduct=Conduct(signers=set(each))) for each in (keys, keys[::-1])
    )
    assert one.encode() == other.encode()
