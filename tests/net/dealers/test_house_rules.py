"""The house rules through both dealers and the audit."""

from itertools import count
from unittest.mock import patch

import pytest
from msgspec.structs import replace

from engine.errors import BadRules
from engine.events import HandsMoved
from engine.match import Rules
from engine.moves import CHALLENGE, PASS
from engine.ocho.events import JumpedIn
from net.crypto import keys, poker
from net.dealers.sealed_cards import SealedCards
from net.guest.replay import Replay
from net.log.entries import HOST, Answer, Deal, Envelopes, Handover, Play, check_roster
from net.log.faults import Fault
from net.replica.record import write_record
from net.replica.start import read_entry
from tests.net.dealers.test_secrecy import all_bytes
from tests.net.replica.circle import Circle

pytestmark = pytest.mark.usefixtures("same_deals")

REAL_ENVELOPES = keys._HPKE
SMALL = {"hand_size": 4, "specials": False}
MANY = {
    "points": {"card_points": True, "last_call": True, "challenge": True, "number_finish": True},
    "party": {"draw_until": True, "multiples": True, "seven_zero": True, "last_call": True},
    "places": {"play_on": True, "seven_zero": True, "challenge": True},
    "teams": {"teams": True, "seven_zero": True, "card_points": True, "people": 4, "bots": 0},
}
both_dealers = pytest.mark.parametrize("sealed", [False, True])


def audited(circle):
    """Everyone agrees on the result, and so does a replay."""
    [result] = circle.play().host.results
    assert result.audit == "ok"
    assert all(replica.results == (result,) for replica in circle.everyone)
    replay = Replay(write_record(circle.host.entries))
    assert replay.scene(len(replay) - 1, 0).results == (result,)
    assert tuple(each.points for each in result.standings) == result.scores
    return result


def first(wanted, **table):
    """The first circle in whose round this comes to hold."""
    for seed in count():
        circle = Circle(seed, **table)
        if not circle.run(lambda: circle.host.results or wanted(circle)).host.results:  # noqa: B023
            return circle
    raise AssertionError


@pytest.mark.parametrize(
    ("sealed", "rules"),
    [*((False, rules) for rules in MANY), (True, "places")],
)
def test_a_round_is_played_and_audited(sealed, rules):
    options = {"people": 2, "bots": 1, "hand_size": 4} | MANY[rules]
    result = audited(Circle(sealed=sealed, **options))
    if rules == "places":
        assert sorted(each.place for each in result.standings) == [1, 2, 3]
    if rules == "points":
        assert sum(p for each in result.standings for _, p in each.counted) == result.points > 0


@pytest.mark.soak
@both_dealers
@pytest.mark.parametrize("rules", MANY)
@pytest.mark.parametrize("seed", range(2))
def test_many_rounds_are_played_and_audited(sealed, rules, seed):
    audited(Circle(seed, sealed=sealed, **{"people": 3, "bots": 2} | MANY[rules]))


@pytest.mark.parametrize("sealed", [False, pytest.param(True, marks=pytest.mark.soak)])
def test_quick_otava_is_played_and_audited(sealed):
    audited(Circle(people=1, bots=2, sealed=sealed, game="otava", quick=True))


def test_a_jump_is_audited_and_makes_the_move_that_it_beat_stale():
    def may_jump(circle):
        seats = [seat for seat in circle.host.jumpers if seat < 3]
        return any(circle.guests[seat].bots_jump("normal", seat) for seat in seats)

    circle = first(may_jump, jump_in=True)
    slow = circle.guests[circle.host.turn]
    late = slow.sign(slow.me, slow.play(slow.bots_move("easy")))
    circle.step()
    with pytest.raises(Fault) as refused:
        circle.host.append(late, slow.me)
    assert refused.value.stale
    assert any(isinstance(event, JumpedIn) for event in circle.events)
    audited(circle)


def test_a_sealed_table_refuses_jumping_in():
    players = Circle().host.players
    with pytest.raises(BadRules, match=r"--jump-in.*--sealed"):
        check_roster(Rules("ocho", {"jump_in": True}), players, sealed=True)


@both_dealers
def test_a_false_answer_to_a_challenge_fails_the_audit(sealed):
    def may_challenge(circle):
        turn = circle.host.turn
        return (
            turn is not None and CHALLENGE in circle.guests[turn].dealing.round.view(turn).legal()
        )

    circle = first(may_challenge, people=2, sealed=sealed, challenge=True, hand_size=15)
    target = circle.guests[circle.host.turn]
    circle.send(target.sign(target.me, target.play(CHALLENGE)))
    liar = circle.guests[1 - target.me] if sealed else circle.host
    party, truth = liar.owed_action()
    circle.send(liar.sign(party, Answer(not truth.value)))
    for replica in circle.play().everyone:
        [result] = replica.results
        assert (result.audit, "lied about what" in str(result.remark)) == ("failed", True)


@pytest.mark.soak
def test_stopping_to_draw_too_soon_fails_a_sealed_audit():
    def must_draw_on(circle):
        turn = circle.host.turn
        return turn is not None and circle.guests[turn].dealing.round.view(turn).must_draw_on

    circle = first(must_draw_on, people=2, sealed=True, draw_until=True, **SMALL)
    seat = circle.host.turn
    circle.send(circle.guests[seat].sign(seat, Play.of(PASS, ())))
    assert "did not allow the move 'pass'" in str(circle.play().watcher.results[0].remark)


# Hands that change places


def with_moved_hands(**table):
    return first(lambda circle: circle.told(HandsMoved), sealed=True, seven_zero=True, **table)


@pytest.mark.parametrize("bots", [pytest.param(0, marks=pytest.mark.soak), 1])
def test_a_moved_hand_can_be_read_only_by_those_who_have_held_it(bots):
    circle = Circle(3, sealed=True, seven_zero=True, bots=bots, hand_size=12, specials=False)
    held = {party: set() for party in (0, 1, 2, HOST, None)}
    while sum(isinstance(event, HandsMoved) for event in circle.events) < 3 or not circle.host.turn:
        circle.step()
        for seat, hand in enumerate(circle.host.dealing.round.hands):
            held[seat if seat < 3 else HOST].update(hand)
    round_, cards = circle.host.dealing.round, circle.host.dealing.dealer._cards
    hidden = {slot for hand in round_.hands for slot in hand}
    assert any(cards.keepers[slot] != seat for seat in range(3) for slot in round_.hands[seat])

    acts = [(entry, read_entry(entry).action) for entry in circle.host.entries]
    log = b"".join(entry for entry, action in acts if not isinstance(action, Envelopes))
    secrets = {p: s for each in circle.everyone for p, s in each.dealing.dealer.held.items()}
    for slot in hidden:  # The next test looks into the envelopes.
        assert poker.own_share(secrets[cards.keepers[slot]], *cards.points([slot])) not in log
    for replica in circle.everyone:
        faces = replica.dealing.round.faces
        assert {slot for slot in hidden if faces[slot]} == held[replica.me] & hidden


@pytest.fixture
def real_envelopes(same_deals):
    with patch.object(keys, "_HPKE", REAL_ENVELOPES):
        yield


@pytest.mark.usefixtures("real_envelopes")
def test_nothing_that_a_host_or_a_watcher_has_opens_a_hand_that_moved_between_people():
    circle = Circle(sealed=True, seven_zero=True, bots=1, specials=False, free_draw=True)
    circle.choose = swap_with_a_person
    circle.run(lambda: circle.told(HandsMoved))
    dealer = circle.host.dealing.dealer
    sent = [each for party in range(3) for each in dealer._envelopes._unopened.get(party, ())]
    assert len(sent) == 2
    for key in (dealer._envelopes.key_of(dealer.held[HOST]), circle.host.keyring.envelope_key):
        assert not any(key.open(each.envelope, each.binding) for each in sent)

    known = b"".join(all_bytes([circle.host, circle.watcher]))
    secrets = [guest.dealing.dealer.held[guest.me] for guest in circle.guests]
    for each in sent:
        for point in dealer._cards.points(each.slots):
            assert poker.own_share(secrets[each.keeper], point) not in known


def swap_with_a_person(replica, seat):
    """No hand moves, and nobody goes out, until a person can play a 7."""
    legal = replica.dealing.round.view(seat).legal()
    swaps = [move for move in legal if move.swap in range(3) and seat < 3]
    return (swaps or [move for move in legal if not move.cards])[0]


def test_a_moved_hand_is_played_on_by_a_stand_in_and_by_the_next_host():
    circle = with_moved_hands(bots=1, hand_size=6, specials=False)
    circle.hand_over(1)
    circle.hand_over(2)
    circle.pass_to(0)
    round_ = circle.host.dealing.round
    assert all(round_.faces[slot] for hand in round_.hands[1:] for slot in hand)
    assert circle.play().watcher.verdict == "ok"


def test_a_ticket_plays_only_its_own_card():
    def plays_a_moved_card(circle):
        seat = circle.host.turn
        if seat is None:
            return False
        slots = circle.guests[seat].play(circle.choose(circle.guests[seat], seat)).slots
        return slots and circle.host.dealing.dealer._cards.keepers[slots[0]] != seat

    circle = first(plays_a_moved_card, people=2, sealed=True, seven_zero=True, hand_size=12)
    seat = circle.host.turn
    guest = circle.guests[seat]
    play = guest.play(circle.choose(guest, seat))
    other = next(slot for slot in guest.dealing.round.hands[seat] if slot not in play.slots)
    for lie in (replace(play, slots=(other,)), replace(play, proof=b"")):
        with pytest.raises(Fault, match="false share"):
            circle.watcher.append(guest.sign(seat, lie))


@pytest.mark.parametrize("bots", [0, 1])
def test_false_tickets_name_their_sender_and_stop_the_deal(monkeypatch, bots):
    def tickets_sent(circle):
        return any(replica.fault for replica in circle.everyone)

    honest = SealedCards.write_tickets

    def write_tickets(cards, secret, slots):
        tickets = honest(cards, secret, slots)
        return tickets[::-1] if cards._context.me == 0 else tickets

    monkeypatch.setattr(SealedCards, "write_tickets", write_tickets)
    circle = first(tickets_sent, people=2 - bots, bots=bots, sealed=True, seven_zero=True)
    victim = circle.host if bots else circle.guests[1]
    assert "ana: sent a false share" in str(victim.fault)
    if bots:
        assert (victim.owing, victim.turn, victim.owed_action()) == ([0], None, None)
    else:
        assert not victim.dealing.dealer.can_play(1)


def test_a_leaver_cannot_have_good_tickets_pass_for_false_ones():
    circle = Circle(people=2, sealed=True, seven_zero=True)
    circle.write(Deal((0, 1)))
    ben = circle.guests[1]
    party, key = ben.owed_action()
    circle.send(ben.sign(party, replace(key, envelope_key=ben.keyring.envelope_key.public)))
    handover = ben.sign(1, Handover(ben.dealing.dealer.hand_over(1)))
    with pytest.raises(Fault, match="ben: handed over another key"):
        circle.host.append(handover, 1)


def test_nor_can_a_host_that_passes_the_table_on():
    circle = Circle(people=1, bots=1, sealed=True, seven_zero=True)
    circle.write(Deal((0,)))
    circle.write(replace(circle.host.owed_action()[1], envelope_key=circle.host.hosts.envelope_key))
    with pytest.raises(Fault, match="the host: passed on another key"):
        circle.pass_to(0)


def test_a_log_of_format_1_cannot_have_later_house_rules():
    with pytest.raises(Fault, match="the format of this match does not have"):
        Circle(sealed=True, format=1, seven_zero=True)
