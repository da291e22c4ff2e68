"""What can be learned by someone who keeps every byte, and tries every key that they have."""

import gc
from contextlib import suppress
from types import FunctionType, ModuleType

import msgpack
import pytest

from engine.ocho.events import Peeked
from engine.questions import Pick
from net.crypto import poker
from net.crypto.keys import EnvelopeKey, digest
from net.log.entries import HOST, Envelopes
from net.protocol.options import TableOptions
from net.replica.audit import MadeMove, rerun
from net.replica.start import read_entry
from tests.simulation.world import World, repeatable


@pytest.fixture(autouse=True)
def same_first_deals():
    with repeatable(real_envelopes=True):
        yield


def in_mid_round(seed=0, x_rayed=False, **table):
    """A world stopped well into a round; if asked, one in which the first guest has X-Rayed."""
    while True:
        world = World(seed, **table).sit_down()

        def far_enough(world=world):
            dealing = world.replica.dealing
            if not dealing or not dealing.wants_move:
                return bool(world.replica.results)
            events = dealing.round.events
            return Peeked(0) in events if x_rayed else len(events) > 12

        if not world.run(far_enough).replica.results:
            for person in world.people:
                person.plays = False
            if world.run(seconds=1).replica.dealing:
                return world
        seed += 1


def entitled(world, seat):
    """The slots that the rules have shown a seat, worked out without the engine's `visible`."""
    dealing = world.replica.dealing
    team = {seat, (seat + 2) % 4} if world.options.rules.partnered else {seat}
    round_, slots = world.replica.match.deal(), set()
    for line in rerun(round_, dealing.transcript, dealing.round.faces):
        slots.update(slot for member in team for slot in round_.hands[member])
        x_ray = not isinstance(line, MadeMove) and isinstance(line.question, Pick) and round_.pile
        if x_ray and round_.turn == seat:
            hands = [hand for other, hand in enumerate(round_.hands) if other not in team]
            slots.update(hand[pick] for hand, pick in zip(hands, line.answer, strict=True))
    return slots | {slot for member in team for slot in round_.hands[member]}


def open_all(entries, key):
    """The contents of every envelope in a log that opens with this key, under any step or seat."""
    heads = [digest("log, format 1")]
    for entry in entries:
        heads.append(digest("entry", heads[-1], entry))
    opened = []
    for step, entry in enumerate(entries):
        act = read_entry(entry)
        for envelope in act.action.envelopes if isinstance(act.action, Envelopes) else ():
            prompts = heads[max(0, step - 6) : step + 1]
            infos = (digest("context", p, act.seat, seat) for p in prompts for seat in range(6))
            opened += filter(None, (key.open(envelope, info) for info in infos))
    return opened


def strings_in(value):
    """Every string in a message, and in the entries inside it."""
    if isinstance(value, str):
        yield value
    elif isinstance(value, list | dict):
        for item in value.values() if isinstance(value, dict) else value:
            yield from strings_in(item)
    elif isinstance(value, bytes):
        with suppress(ValueError, TypeError):
            yield from strings_in(msgpack.unpackb(value[:-64]))


@pytest.mark.parametrize(
    "table",
    [
        {"people": 3, "bots": 1},
        {"people": 3, "x_rayed": True},
        pytest.param(
            {"people": 4, "rules": {"teams": True}, "x_rayed": True}, marks=pytest.mark.soak
        ),
        {"people": 3, "game": "otava"},
    ],
    ids=["plain", "x-ray", "teams", "otava"],
)
def test_a_guest_can_open_no_face_beyond_what_the_rules_show_it(table):
    world = in_mid_round(**table)
    dealing, cards = world.replica.dealing, world.options.rules.game.cards
    faces = dealing.round.faces
    public = {card for event in dealing.round.events for card in getattr(event, "cards", ())}
    public |= {event.card for event in dealing.round.events if hasattr(event, "card")}
    watcher = world.add("wes", watch=True)
    world.run(seconds=1)

    for seat, person in [*enumerate(world.people), (None, watcher)]:
        allowed = set() if seat is None else entitled(world, seat)
        opened = b"".join(open_all(person.replica.entries, EnvelopeKey(person.identity, world.id)))
        assert sorted(cards[index] for index in opened) == sorted(faces[s] for s in allowed)

        in_clear = {text for packed in person.heard for text in strings_in(msgpack.unpackb(packed))}
        assert in_clear & set(cards) == public
        everything = b"".join(person.heard)
        assert dealing.dealer.held[HOST] not in everything
        assert dealing.dealer._seed not in everything


def all_bytes(root):
    """Every byte string that can be reached from an object."""
    seen, stack, found = set(), [root], []
    while stack:
        item = stack.pop()
        if id(item) in seen or isinstance(item, type | ModuleType):
            continue
        seen.add(id(item))
        if isinstance(item, bytes):
            found.append(item)
        elif isinstance(item, FunctionType):
            stack += item.__closure__ or ()
        else:
            stack += gc.get_referents(item)
    return found


@pytest.mark.parametrize(
    "table",
    [
        {"people": 3, "seated": True, "sealed": TableOptions().sealed},
        {"people": 2, "bots": 2, "rules": {"teams": True}},
        pytest.param({"people": 2, "bots": 1, "game": "otava"}, marks=pytest.mark.soak),
    ],
    ids=["the default", "teams", "otava"],
)
def test_a_sealed_hosts_whole_state_holds_no_guests_card_and_none_of_the_stock(table):
    world = in_mid_round(**{"sealed": True} | table)
    own = [person for person in world.people if person.key == world.host.public]
    dealing = world.replica.dealing
    dealer, round_ = dealing.dealer, dealing.round
    envelope_keys = [EnvelopeKey(world.host, world.id, dealer=role) for role in (True, False)]
    state = b"".join(
        [
            *all_bytes([world.table, *(person.guest for person in own)]),
            world.db._connection.serialize(),
            *(text for key in envelope_keys for text in open_all(world.replica.entries, key)),
        ]
    )
    others = [person for person in world.people if person not in own]
    guests = [secret for p in others for secret in p.replica.dealing.dealer.held.values()]
    assert len(guests) == 2
    assert not any(secret in state for secret in guests)

    # Without a guest's secret, reading a card takes that guest's share of it.
    def can_read(slot):
        return all(
            poker.own_share(secret, *dealer._cards.points([slot])) in state for secret in guests
        )

    players = enumerate(world.replica.players)
    hosts = [seat for seat, player in players if player.identity in (None, world.host.public)]
    seen_by_host = {slot for seat in hosts for slot in entitled(world, seat)}
    hidden = {*round_.stock, *(slot for hand in round_.hands for slot in hand)} - seen_by_host
    assert len(hidden) > 20
    known = [round_.faces, *(person.replica.dealing.round.faces for person in own)]
    assert [slot for slot in hidden if can_read(slot) or any(faces[slot] for faces in known)] == []
    assert all(can_read(slot) for seat in hosts for slot in round_.hands[seat])


@pytest.mark.soak
def test_at_a_sealed_table_each_guest_knows_just_what_the_rules_show_it():
    world = in_mid_round(people=4, rules={"teams": True}, sealed=True)
    hands = world.replica.dealing.round.hands
    held = {slot for hand in hands for slot in hand}
    for seat, person in enumerate(world.people):
        faces = person.replica.dealing.round.faces
        assert {slot for slot in held if faces[slot]} == entitled(world, seat) & held
        assert person.match.view.seen[(seat + 2) % 4] == world.people[seat - 2].match.view.hand
