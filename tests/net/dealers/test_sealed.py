"""The sealed table: cheats are refused or caught with the seat named, and people can leave."""

import pytest
from msgspec.structs import replace

from engine.moves import DRAW, Move
from engine.questions import Holds
from net.crypto import poker
from net.crypto.keys import Identity
from net.log.entries import (
    HOST,
    Answer,
    Deal,
    Deck,
    EntryBody,
    Envelopes,
    Key,
    Play,
    Proof,
    Reveal,
    Shares,
)
from net.log.faults import Fault
from net.protocol import messages as m
from net.reasons import because
from net.replica.dealing import Dealing
from net.replica.start import read_entry
from tests.net.crypto.parties import OFF_CURVE
from tests.simulation.world import World

pytestmark = pytest.mark.usefixtures("same_deals")

# A point of order 8: on the curve, and outside the subgroup.
TORSION = bytes.fromhex("c7176a703d4dd84fba3c0b760d10670f2a2053fa2c39ccc64ec7fd7792ac037a")


def sealed(seed=0, **table):
    return World(seed, **{"sealed": True, "turn_time": 0} | table).sit_down()


def cheat(monkeypatch, seat, kind, alter):
    """Let one guest's program change each action of a kind before it signs it."""
    honest = Dealing.owed_action

    def owed_action(dealing):
        due = honest(dealing)
        if due and dealing.context.me == seat and isinstance(due[1], kind):
            return seat, alter(dealing, due[1])
        return due

    monkeypatch.setattr(Dealing, "owed_action", owed_action)


def on_turn(world, seat):
    person = world.people[seat]
    person.plays = False
    world.run(lambda: person.match and person.match.my_move).run(seconds=1)
    return person


def push(world, person, entry):
    """What a guest does with an entry that the host sends it alone."""
    outputs = person.guest.receive(
        m.Entries(person.replica.id, len(person.replica.entries), (entry,)), world.now
    )
    person.handle(outputs)
    return [output for output in outputs if isinstance(output, m.Submit)]


def repeat_a_card(_, deck):
    return Deck(deck.cards[:64] * 2 + deck.cards[128:])


def swap_in_a_card(dealing, deck):
    [card] = poker.fresh_deck(1, dealing.dealer._joint)
    return Deck(b"".join(card) + deck.cards[64:])


def key_from_another_round(dealing, key):
    return replace(key, proven=poker.prove_key(dealing.dealer.held[1], b"another round"))


def rogue_key(dealing, key):
    """A key made from others' keys, whose secret its maker cannot know."""
    rogue = poker.joint_key([key.proven[:32], poker.coin(b"someone else's key")])
    return replace(key, proven=rogue + key.proven[32:])


def wrong_share(_, shares):
    return Shares(poker.coin(b"wrong") + shares.proven[32:])


@pytest.mark.parametrize(
    ("kind", "alter", "reason"),
    [
        (Deck, lambda _, deck: Deck(deck.cards[64:]), "false shuffle"),
        (Proof, lambda _, action: Proof(action.proof * 2), "too large"),
        (Key, key_from_another_round, "false key"),
        (Key, rogue_key, "false key"),
        (Key, lambda _, key: replace(key, proven=TORSION + key.proven[32:]), "outside the group"),
        (Shares, wrong_share, "false share"),
    ],
)
def test_a_false_proof_is_refused_and_the_deal_is_void_in_that_seats_name(
    monkeypatch, kind, alter, reason
):
    cheat(monkeypatch, 1, kind, alter)
    world = sealed()
    ana, ben = world.people
    world.run(lambda: ana.match and ana.match.voided)
    assert ben.refusals[0].code == "illegal"
    assert any("ben: sent a" in note and reason in note for note in world.notes)
    assert ana.match.voided[0].late == (1,)


@pytest.mark.parametrize(
    ("seat", "kind", "alter"),
    [
        (0, Deck, repeat_a_card),
        pytest.param(1, Deck, swap_in_a_card, marks=pytest.mark.soak),
        pytest.param(
            0, Deck, lambda _, deck: Deck(TORSION + deck.cards[32:]), marks=pytest.mark.soak
        ),
        (0, Deck, lambda _, deck: Deck(OFF_CURVE + deck.cards[32:])),
        pytest.param(1, Proof, lambda _, action: Proof(action.proof[::-1]), marks=pytest.mark.soak),
    ],
)
def test_nobody_gives_a_share_after_a_false_shuffle_and_only_its_author_is_named(
    monkeypatch, seat, kind, alter
):
    cheat(monkeypatch, seat, kind, alter)
    world = sealed(game="otava", bots=1)
    honest, name = world.people[1 - seat], world.people[seat].name
    world.run(lambda: honest.match and honest.match.fault)
    assert f"{name}: sent a false shuffle" in str(honest.match.fault)
    actions = [type(read_entry(entry).action) for entry in world.run(seconds=5).replica.entries]
    assert Shares not in actions[actions.index(Deck) :]
    world.run(lambda: honest.match.voided)
    assert honest.match.voided[0].late == (seat,)


def test_a_host_gives_up_a_deal_that_an_earlier_host_spoilt():
    world = sealed(bots=1)
    ana = on_turn(world, 0)
    world.replica.dealing.dealer._envelopes.cheated[HOST] = HOST
    world.tell_table(lambda table: table.tick(world.now))
    world.run(lambda: ana.match.voided)
    assert ana.match.voided[0].late == ()


def test_a_guest_leaves_a_host_that_deals_on_after_a_false_shuffle(monkeypatch):
    cheat(monkeypatch, 1, Deck, repeat_a_card)
    world = sealed(game="otava", bots=1)
    ana = world.people[0]
    world.run(lambda: ana.match and ana.match.fault)
    assert push(world, ana, world.replica.sign(HOST, Shares(b""))) == []
    assert "ben: sent a false shuffle" in str(ana.ended)


def test_playing_a_card_that_is_not_held_is_refused():
    world = sealed()
    ana = on_turn(world, 0)
    view, dealing = ana.match.view, ana.replica.dealing
    card = next(card for card in sorted(view.fitting - set(view.hand)) if card[1].isdigit())
    slots = (dealing.round.hands[0][0],)
    lie = Play.of(Move("play", (card,)), slots, dealing.dealer.prove_play(0, slots))
    with pytest.raises(Fault, match="ana: played a card that is not in that hand"):
        world.replica.append(ana.replica.sign(0, lie))


@pytest.mark.soak
def test_a_false_claim_to_have_nothing_to_play_fails_the_audit():
    world = sealed()
    ana, ben = world.people
    world.run(lambda: ana.match and ana.match.my_move and not ana.match.view.may_draw)
    step = len(ana.replica.entries)
    ana.send(m.Submit(ana.replica.sign(0, Play.of(DRAW, ()))))
    [result] = world.play() and ben.match.results
    assert result.audit == "failed"
    assert str(result.remark) == f"Step {step}, ana: ana's hand did not allow the move 'draw'."


@pytest.mark.soak
def test_a_false_no_red_fails_the_audit(monkeypatch):
    """Every round opens with a Dead Red's question, so that no deal has to be searched for."""
    from engine.ocho.cards import CARDS
    from engine.ocho.rules import OchoRound

    deal = OchoRound._deal

    def deal_and_ask(round_):
        yield from deal(round_)
        yield Holds(1, frozenset(CARDS))

    monkeypatch.setattr(OchoRound, "_deal", deal_and_ask)
    cheat(monkeypatch, 1, Answer, lambda *_: Answer(False))
    [result] = sealed().play().people[0].match.results
    assert result.audit == "failed"
    assert "ben: lied about what ben held" in str(result.remark)


@pytest.mark.parametrize("withholds_key", [False, pytest.param(True, marks=pytest.mark.soak)])
def test_a_false_share_in_an_envelope_fails_the_audit_of_the_partner_who_opened_it(
    monkeypatch, withholds_key
):
    if withholds_key:
        cheat(monkeypatch, 2, Reveal, lambda *_: Reveal(bytes(32)))
    cheat(
        monkeypatch, 2, Envelopes, lambda _, action: Envelopes((b"junk",) * len(action.envelopes))
    )
    world = sealed(people=2, bots=2, rules={"teams": True})
    ana = world.people[0]
    [result] = world.run(lambda: ana.match and ana.match.over) and ana.match.results
    assert (result.audit, "ben: sent a false share" in str(result.remark)) == ("failed", True)


def test_a_key_that_never_comes_leaves_the_round_unverified(monkeypatch):
    cheat(monkeypatch, 1, Reveal, lambda *_: Reveal(bytes(32)))
    world = sealed()
    ana = world.people[0]
    [result] = world.run(lambda: ana.match and ana.match.over) and ana.match.results
    assert (result.audit, str(result.remark)) == (
        "unverified",
        "The host reports no secret from ben.",
    )
    assert world.replica.conduct.named == {world.host.public, world.people[1].identity.public}


@pytest.mark.parametrize("by_host", [False, True])
def test_a_host_that_forges_a_draw_gets_no_share(by_host):
    world = sealed()
    on_turn(world, 0)
    ben = world.people[1]
    forged = world.replica.keyring.sign(
        EntryBody(0, by_host, world.replica.head, Play.of(DRAW, ()))
    )
    assert push(world, ben, forged) == []
    assert "the host:" in str(ben.ended)


def test_a_host_that_asks_for_a_share_that_is_not_due_gets_none():
    world = sealed(bots=1)
    on_turn(world, 0)
    ben, dealer = world.people[1], world.replica.dealing.dealer
    top = dealer._cards.points(world.replica.dealing.round.stock[-1:])
    context = world.replica.dealing.context.binding(HOST)
    own_share = Shares(poker.prove_shares(dealer.held[HOST], top, context))
    assert push(world, ben, world.replica.sign(HOST, own_share)) == []
    assert "the host: acted out of turn" in str(ben.ended)


def test_a_host_that_shows_two_guests_different_logs_is_caught_by_the_first_entry_to_cross():
    world = World(sealed=True, players=None).sit_down().run(seconds=1)
    ana, ben = world.people
    room = world.table.room
    room.begin()
    start = m.Entries(room.replica.id, 0, tuple(room.replica.entries))
    for person in (ana, ben):
        person.guest.receive(start, world.now)
    push(world, ana, room.replica.sign(HOST, Deal((0,))))
    [bens_key] = push(world, ben, room.replica.sign(HOST, Deal((0, 1))))
    assert push(world, ana, bens_key.entry) == []
    assert "the host: sent an entry that belongs to another moment or another log" in str(ana.ended)


def test_a_host_that_refuses_a_play_cannot_get_a_second_card_shown():
    world = sealed()
    ana = on_turn(world, 0)
    sent = []
    ana.send = sent.append
    first, *_ = ana.match.view.legal()
    ana.move(first)
    ana.handle(ana.guest.receive(m.Refusal("illegal", because("no-match")), world.now))
    ana.cut()
    ana.restart()
    ana.connect()
    world.run(lambda: len(sent) == 2)
    assert (sent[0], ana.match.pending) == (sent[1], True)


def test_a_crashed_guest_sends_the_same_bytes_again():
    world = sealed()
    ana, sent = world.people[0], []
    world.run(lambda: world.replica.dealing.wait.kind is Deck)
    ana.send = sent.append
    world.run(lambda: sent)
    ana.cut()
    ana.restart()
    ana.connect()
    world.run(lambda: len(sent) == 2)
    assert isinstance(read_entry(sent[0].entry).action, Deck)
    assert sent[0] == sent[1]


def test_someone_who_leaves_hands_over_their_key_and_a_bot_finishes_the_round():
    world = sealed()
    on_turn(world, 1).leave()
    ana = world.people[0]
    world.run(lambda: ana.match.over)
    assert (ana.match.voided, ana.match.results[0].audit) == ((), "ok")


@pytest.mark.soak
def test_someone_who_vanishes_is_counted_down_and_the_round_is_dealt_again_with_a_bot():
    world = sealed(grace=30)
    ana, ben = world.people
    on_turn(world, 1).cut()
    world.run(seconds=1)
    assert (ana.scene.countdown.kind, ana.scene.countdown.seats) == ("void", (1,))
    ana.plays = False
    world.run(lambda: ana.match.voided and ana.match.my_move)
    assert [(void.round, void.late) for void in ana.match.voided] == [(1, (1,))]
    ben.connect()
    world.run(lambda: ben.scene.connected)
    assert (ben.match.sitting_out, ben.match.my_move) == (True, False)
    ana.plays = True
    ana.take_turn()
    assert world.play() and ana.match.results[0].audit == "ok"


@pytest.mark.soak
def test_the_countdown_for_someone_who_vanishes_shows_while_another_player_is_thinking():
    world = sealed(grace=30)
    ana, ben = on_turn(world, 0), world.people[1]
    ben.cut()
    world.run(seconds=29)
    assert (ana.scene.countdown.kind, ana.scene.countdown.seats) == ("void", (1,))
    ben.connect()
    world.run(seconds=100)
    assert (ana.scene.countdown, ana.match.voided) == (None, ())


def test_a_stand_in_bot_is_not_shown_its_partners_hand():
    world = sealed(people=4, rules={"teams": True}, grace=1)
    ana = world.people[0]
    world.people[2].cut()
    world.run(lambda: ana.match and ana.match.view)
    round_ = world.replica.dealing.round
    assert round_.known(round_.hands[0]) == []
    assert len(round_.known(round_.hands[2])) == len(round_.hands[2]) >= 7


def test_when_time_runs_out_the_players_own_program_moves():
    world = sealed(turn_time=10)
    ben = on_turn(world, 1)
    length = len(world.replica.entries)
    world.run(lambda: len(world.replica.entries) > length)
    act = read_entry(world.replica.entries[length])
    assert (act.seat, act.by_host, act.action.automatic, ben.match.voided) == (1, False, True, ())


@pytest.mark.soak
def test_a_nudge_that_went_down_a_dead_link_is_sent_again():
    world = sealed(turn_time=10)
    ben = on_turn(world, 1)
    ben.cut(host_notices_in=15)
    length = len(world.run(seconds=12).replica.entries)
    ben.connect()
    world.run(lambda: len(world.replica.entries) > length)
    assert read_entry(world.replica.entries[length]).action.automatic


def test_a_guest_is_told_if_a_lobby_that_was_sealed_starts_a_match_that_is_not():
    world = World(sealed=True, players=None).sit_down().run(seconds=1)
    ana, room = world.people[0], world.table.room
    in_lobby = ana.scene.roster
    room.lobby.options = replace(room.lobby.options, sealed=False)
    room.lobby.players[1] = replace(room.lobby.players[1], identity=Identity(b"puppet").public)
    room.begin()
    ana.handle(ana.guest.receive(m.Entries(room.replica.id, 0, room.replica.entries), world.now))
    assert [refusal.code for refusal in ana.refusals] == ["unsealed"]
    assert ana.scene.roster != in_lobby


@pytest.mark.parametrize(("people", "bots"), [(2, 0), (1, 1)])
def test_a_guest_that_has_lost_its_bookmark_sits_the_deal_out(people, bots):
    world = sealed(people=people, bots=bots)
    ana = on_turn(world, 0)
    ana.cut()
    with ana.db.transaction() as connection:
        connection.execute("DELETE FROM bookmarks")
    ana.restart()
    ana.connect()
    world.run(lambda: ana.scene)
    assert (ana.ended, ana.match.sitting_out) == (None, True)
    world.run(lambda: world.replica.voided, seconds=1)
    assert world.replica.voided[0].late == (0,)
