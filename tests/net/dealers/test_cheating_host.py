"""Hosts with altered code at an ordinary table, each caught by an honest guest."""

import pytest
from msgspec import to_builtins
from msgspec.structs import replace

from engine.moves import DRAW, PASS
from engine.questions import Holds, Show
from net import limits
from net.crypto.keys import digest
from net.dealers.dealer import Wait
from net.dealers.host_dealt import HostDealt
from net.errors import ProtocolError
from net.host.referee import Referee
from net.log.codec import pack
from net.log.entries import HOST, Answer, Close, Deal, EntryBody, Play, Reveal, Void
from net.log.faults import Fault
from net.protocol import messages as m
from net.reasons import because
from net.replica.replica import Replica
from net.store.history import recent
from net.store.leaderboard import leaderboard
from tests.simulation.world import World
from tui.lines.reports import verified_as_lines

pytestmark = pytest.mark.usefixtures("same_deals")


def as_host(monkeypatch, method, cheat):
    """Alter one method of the dealer in the host's program only."""
    honest = getattr(HostDealt, method)

    def altered(dealer, *arguments):
        if HOST in dealer.held:
            return cheat(dealer, lambda: honest(dealer, *arguments), *arguments)
        return honest(dealer, *arguments)

    monkeypatch.setattr(HostDealt, method, altered)


def alter_actions(monkeypatch, alter):
    """Let the host change what it is about to write."""
    honest = Referee._write
    monkeypatch.setattr(
        Referee, "_write", lambda self, action, seat=HOST: honest(self, alter(self, action), seat)
    )


def verdicts(world):
    return [person.match.results[0] for person in world.sit_down().play().people]


def push(world, person, *entries):
    """The host sends one guest entries that its own replica would never have taken."""
    piece = m.Entries(person.replica.id, len(person.replica.entries), entries)
    person.handle(person.guest.receive(piece, world.now))
    return str(person.ended)


def waiting_for_ana():
    world = World().sit_down()
    ana, ben = world.people
    ana.plays = False
    world.run(lambda: ana.match and ana.match.my_move).run(seconds=1)
    return world, ana, ben


def test_swapping_a_card_fails_the_audit_and_leaves_the_match_unrated(monkeypatch):
    def swap(_dealer, honest, _question):
        faces = yield from honest()
        other = next(slot for slot in range(len(faces) - 1, 0, -1) if faces[slot] != faces[0])
        faces[0], faces[other] = faces[other], faces[0]
        return faces

    as_host(monkeypatch, "_shuffle", swap)
    world = World()
    result = verdicts(world)[0]
    assert result.audit == "failed"
    assert str(result.remark).startswith(
        "Step 8, the host: showed ana a card that is not the one dealt"
    )
    db = world.people[0].db
    assert ([match.audit for match in recent(db)], leaderboard(db, None, 0)) == (["failed"], [])


def test_dropping_a_guests_value_from_the_seed_fails_the_audit(monkeypatch):
    def without_ben(dealer, _honest, value):
        return digest("seed", dealer.context.deal, dealer._values[0], value)

    as_host(monkeypatch, "_seed_with", without_ben)
    assert [result.audit for result in verdicts(World())] == ["failed", "failed"]


def test_leaving_a_connected_guest_out_of_the_shuffle_is_caught_at_once(monkeypatch):
    alter_actions(monkeypatch, lambda _, action: Deal((0,)) if isinstance(action, Deal) else action)
    world = World().sit_down()
    ben = world.people[1]
    world.run(lambda: ben.ended)
    assert "left you out of the shuffle" in str(ben.ended)


@pytest.mark.soak
def test_lying_about_dead_red_fails_the_audit(monkeypatch):
    lies = []

    def lie(referee, action):
        dealing = referee.replica.dealing
        if dealing and isinstance(dealing.round.question, Holds) and isinstance(action, Answer):
            lies.append(len(referee.replica.entries))
            return Answer(not action.value)
        return action

    alter_actions(monkeypatch, lie)
    results = next(r for seed in range(200) if (r := verdicts(World(seed, people=3))) and lies)
    for result in results:
        assert result.audit == "failed"
        assert str(result.remark).startswith(f"Step {lies[0]}, the host: lied about what")


def test_choosing_who_begins_fails_the_audit(monkeypatch):
    def choose(referee, action):
        first_pick = isinstance(action, Answer) and not referee.replica.dealing.round.faces
        return Answer((1 - action.value[0],)) if first_pick else action

    alter_actions(monkeypatch, choose)
    assert "a pick that the seed did not make" in str(verdicts(World())[0].remark)


def test_turning_up_cards_that_the_deck_does_not_have_is_refused(monkeypatch):
    def wild(referee, action):
        dealing = referee.replica.dealing
        turning_up = (
            dealing and isinstance(dealing.round.question, Show) and isinstance(action, Answer)
        )
        return Answer(("wild",)) if turning_up else action

    alter_actions(monkeypatch, wild)
    world = World().sit_down()
    with pytest.raises(Fault, match="the host: gave an answer that does not fit"):
        world.play()
    assert world.replica.dealing.round.pile == ["wild"] * 4


def test_opening_another_value_fails_the_audit(monkeypatch):
    alter_actions(monkeypatch, lambda _, d: Reveal(bytes(32)) if isinstance(d, Reveal) else d)
    assert "another value than it committed to" in str(verdicts(World())[0].remark)


def test_withholding_the_secret_leaves_the_round_unverified_and_the_score_standing(monkeypatch):
    alter_actions(monkeypatch, lambda _, action: Close() if isinstance(action, Reveal) else action)
    result = verdicts(World())[0]
    assert (result.audit, str(result.remark)) == ("unverified", "No secret came from the host.")
    assert sum(result.scores) == 1


def test_a_forged_move_is_refused():
    world, ana, ben = waiting_for_ana()
    dealing = world.replica.dealing
    play = world.replica.play(ana.match.view.legal()[0])
    forged = world.replica.keyring.sign(EntryBody(0, False, dealing.context.prompt, play))
    assert "the host: sent an entry that ana did not sign" in push(world, ben, forged)


def test_a_move_that_was_signed_for_an_earlier_moment_is_refused():
    world, ana, ben = waiting_for_ana()
    ana.move(ana.match.view.legal()[0])
    signed = ana.guest.progress.offered
    ben.plays = False
    world.run(seconds=1)
    assert "another moment" in push(world, ben, signed)


def test_an_illegal_move_is_refused_even_from_the_host():
    world, _, ben = waiting_for_ana()
    out_of_turn = world.replica.sign(1, Play.of(DRAW, ()))
    assert "the host: acted out of turn" in push(world, ben, out_of_turn)


def test_a_deal_cannot_be_voided_once_the_cards_are_out():
    world, _, ben = waiting_for_ana()
    assert "the host" in push(world, ben, world.replica.sign(HOST, Void((0,))))


def test_a_guest_cannot_play_a_card_that_it_does_not_hold():
    world, ana, _ = waiting_for_ana()
    while ana.match.view.penalty or ana.match.view.drew:
        ana.move(DRAW if ana.match.view.penalty else PASS)
        world.run(seconds=1).run(lambda: ana.match.my_move)
    view, length = ana.match.view, len(world.replica.entries)
    card = next(card for card in sorted(view.fitting - set(view.hand)) if card[1].isdigit())
    lie = Play.of(
        world.options.rules.game.read_move(f"play {card}"),
        tuple(ana.replica.dealing.round.hands[0][:1]),
    )
    ana.send(m.Submit(ana.replica.sign(0, lie)))
    world.run(seconds=1)
    assert (len(world.replica.entries), ana.refusals[0].code) == (length, "illegal")


def test_a_guest_cannot_swell_the_log():
    world, ana, _ = waiting_for_ana()
    dealing = ana.replica.dealing
    play = world.replica.play(ana.match.view.legal()[0])
    padded = pack(
        [
            *to_builtins(EntryBody(0, False, dealing.context.prompt, play), builtin_types=[bytes]),
            "x" * 99,
        ]
    )
    for entry, reason in [
        (ana.replica.sign(0, replace(play, proof=bytes(99))), "proof that is not due"),
        (padded + ana.identity.sign("entry", world.id, padded), "padded"),
    ]:
        with pytest.raises(Fault, match=reason):
            world.replica.append(entry)


@pytest.mark.parametrize("restarted", [False, True])
@pytest.mark.parametrize("forked", [False, True])
def test_a_log_that_was_rolled_back_is_refused(restarted, forked):
    world, _, ben = waiting_for_ana()
    length = len(ben.replica.entries)
    ben.cut()
    world.run(seconds=1)
    # The host goes back to just after the deal began, and perhaps writes another future.
    shorter = Replica(world.replica.entries[0], world.replica.keyring)
    shorter.append(world.replica.entries[1])
    while forked and len(shorter.entries) <= length:
        shorter.append(shorter.sign(HOST, Void((1,)) if shorter.dealing else Deal((0,))))
    world.table.room.playing.replica = world.table.room.playing.referee.replica = shorter
    if restarted:
        ben.restart()
    ben.connect()
    world.run(lambda: ben.ended)
    assert ben.ended.code == "cheating"


def test_a_restarted_guest_does_not_act_on_the_start_of_a_log_that_it_has_seen_more_of():
    world, ana, _ = waiting_for_ana()
    ana.restart()
    ana.guest.receive(m.Welcome(None), world.now)
    ana.guest.receive(world.table.status, world.now)
    [ended] = ana.guest.receive(m.Entries(world.replica.id, 0, world.replica.entries[:2]), 0)
    assert ended.code == "cheating"


def test_a_host_that_goes_without_opening_its_secret_has_abandoned_the_match(monkeypatch):
    world = World().sit_down()
    ana = world.people[0]
    as_host(monkeypatch, "open", lambda *_: iter([Wait([0], Reveal, None)]))
    world.run(lambda: ana.match and ana.replica.dealing and ana.replica.dealing.round.over)
    ana.handle(ana.guest.receive(m.Bye("closed", because("host-left")), world.now))
    assert ([match.flaw for match in recent(ana.db)], sum(ana.match.scores)) == (["abandoned"], 0)


def test_a_decoy_match_does_not_make_a_guest_forget_how_far_it_had_come():
    world, ana, _ = waiting_for_ana()
    real = world.replica
    world.table.room.begin()
    for log in (world.replica, real):
        ana.handle(ana.guest.receive(m.Entries(log.id, 0, log.entries[:1]), world.now))
    assert ([refusal.code for refusal in ana.refusals], ana.ended.code) == (
        ["abandoned", "abandoned"],
        "cheating",
    )


@pytest.mark.parametrize("connected", [True, False])
def test_an_old_deal_played_again_is_seen_to_lack_the_guests_part(connected):
    world = World().sit_down().play()
    ana, old = world.people[0], world.replica
    for person in world.people:
        person.handle(person.guest.again())
    world.run(lambda: ana.match and not ana.match.over)
    if not connected:
        ana.cut()
    for message in m.Entries(old.id, 0, old.entries[:20]), world.table.status:
        ana.hear(pack(message))
    if connected:
        assert "left you out of the shuffle" in str(ana.ended)
    else:
        assert (ana.ended, ana.match.left_out) == (None, True)


def test_a_match_that_a_host_made_up_alone_is_not_kept_and_its_record_says_so():
    world = World(grace=0).sit_down()
    ana = world.people[0]
    room = world.table.room
    room.begin()
    for attendance in room.playing.people.values():
        attendance.give_up()
    while not room.replica.match.over:
        room.playing.referee.advance(0, False, ())
    ana.guest.receive(m.Entries(room.replica.id, 0, room.replica.entries), world.now)
    assert (ana.replica.match.over, recent(ana.db)) == (True, [])
    assert "which signed nothing" in list(verified_as_lines(ana.replica))[-1]
    honest = World().sit_down().play().replica
    assert "signed nothing" not in "".join(verified_as_lines(honest))


def test_a_host_cannot_fill_a_guests_memory_with_its_log(monkeypatch):
    monkeypatch.setattr(limits, "LOG", 4 * limits.KIB)
    with pytest.raises(ProtocolError, match="log is larger than"):
        World().sit_down().play()
