"""A change of host, without sockets: who can take a table, who cannot, and what people are told."""

from itertools import count

import pytest
from msgspec.structs import replace

from net import limits
from net.errors import Code, Refused
from net.guest.election import PeerLink
from net.guest.scene import Obstacle, Role
from net.log.entries import HOST, Elected, EntryBody
from net.log.keyring import Keyring
from net.protocol import messages as m
from net.protocol.election import ElectionState
from net.replica.hosts import HostChange, Hosts, sign_vote
from net.replica.replica import Replica
from net.store.bookmarks import bookmarks, save_bookmark
from net.store.database import StorageError
from net.store.history import record_of
from tests.simulation.failover import FailoverWorld
from tests.simulation.world import Person

pytestmark = pytest.mark.usefixtures("same_deals")


def dealt(*roles, **options):
    """Everyone has cards, and makes no move."""
    world = FailoverWorld(people=len(roles), rules={"hand_size": 3}, turn_time=0, **options)
    for person, role in zip(world.people, roles, strict=True):
        person.role, person.plays = role, False
        person.restart()
    return world.sit_down().run(seconds=1)


def orphans(*roles, **options):
    """The host has died, and the grace time is over."""
    world = dealt(*roles, **options)
    world.stop(world.host.public)
    return world.run(seconds=40)


def carry_on(world, *people):
    world.choices |= dict.fromkeys(people, "carry on")
    return world.run(seconds=10)


def hosts(world):
    return [world.person(key).name for key in world.tables]


def finish(world, *people):
    for person in people:
        person.plays = True
        person.take_turn()
    world.run(lambda: all(person.match.over for person in people))
    assert len({person.replica.head for person in people}) == 1


def test_nobody_is_asked_or_listens_until_the_grace_time_is_over():
    world = dealt(Role.PLAYER, Role.PLAYER)
    ana = world.people[0]
    world.stop(world.host.public)
    world.run(seconds=28)
    assert (ana.scene.outage.asking, ana.guest.wants_calls) == (False, False)
    with pytest.raises(Refused, match="countdown"):
        ana.guest.choose("carry on")
    world.run(seconds=4)
    assert (ana.scene.outage.can_carry_on, ana.guest.wants_calls) == (True, True)


def test_half_of_the_voters_cannot_take_the_table_and_one_more_can():
    world = orphans(*[Role.PLAYER] * 4)
    ana, ben, cy, dara = world.people
    world.choices[ana] = "wait"
    assert hosts(carry_on(world, cy, dara)) == []
    outage = ben.scene.outage
    assert (outage.needed, [v.choice for v in outage.voters]) == (
        3,
        ["wait", None, *["carry on"] * 2],
    )
    assert hosts(carry_on(world, ben)) == ["ben"]
    assert [(each.name, each.lost) for each in ana.new_hosts] == [("ben", True)]
    finish(world, *world.people)


def test_the_first_in_seat_order_that_hosts_and_can_be_reached_stands():
    world = orphans(Role.VOTER, Role.PLAYER, Role.PLAYER, Role.PLAYER, Role.PLAYER)
    _, ben, cy, _, _ = world.people
    call = world._call
    world._call = lambda caller, callee: callee is ben or call(caller, callee)  # A firewall.
    world.split(ben.key)
    world.run(seconds=10).split()
    for person in world.run(seconds=2).people:
        person.handle(person.guest.choose("carry on"))
    assert (hosts(world.run(seconds=10)), ben.scene.connected) == ([cy.name], True)


@pytest.mark.parametrize("sealed", [False, True])
def test_finished_rounds_stand_and_the_longest_log_is_taken(sealed):
    world = dealt(Role.PLAYER, Role.PLAYER, rounds=2, grace=5, sealed=sealed, pace=1)
    ana, ben = world.people
    for person in world.people:
        person.plays = True
        person.take_turn()
    ana.hear = lambda packed: (world.replica.results or Person.hear(ana, packed)) and None
    world.run(lambda: ben.match.results)
    results, _ = ben.match.results, world.stop(world.host.public)
    del ana.hear
    assert not ana.match.results
    assert hosts(carry_on(world, ana, ben)) == ["ana"]
    assert [(r.winners, r.audit) for r in ana.match.results[:1]] == [(results[0].winners, "ok")]


@pytest.mark.parametrize(
    ("roles", "obstacles"),
    [
        ((Role.VOTER, Role.VOTER), [Obstacle.NO_HOST] * 2),
        ((Role.FOLLOWER, Role.FOLLOWER), [Obstacle.TOO_FEW] * 2),
        ((Role.FOLLOWER, Role.PLAYER), [Obstacle.NO_VOTE, None]),
    ],
)
def test_a_screen_can_say_why_it_cannot_work(roles, obstacles):
    assert [person.scene.outage.obstacle for person in orphans(*roles).people] == obstacles


def test_a_voter_who_does_not_answer_or_has_left_is_an_obstacle():
    world = orphans(Role.PLAYER, Role.PLAYER)
    ana, ben = world.people
    world.stop(ben.key)
    assert world.run(seconds=2) and ana.scene.outage.obstacle is Obstacle.UNREACHABLE

    world = dealt(Role.PLAYER, Role.PLAYER)
    world.people[1].leave()
    world.run(seconds=1).stop(world.host.public)
    assert world.run(seconds=1).people[0].scene.outage.obstacle is Obstacle.TOO_FEW


def test_a_guest_behind_a_tunnel_is_not_passed_on():
    world = FailoverWorld(people=1, bots=1, turn_time=0)
    [ana] = world.people
    ana.seen_at, ana.plays = ("127.0.0.1", 40_000), False
    world.sit_down().run(seconds=1).stop(world.host.public)
    assert world.run(seconds=1) and ana.scene.outage.obstacle is Obstacle.TUNNEL


def test_waiting_has_no_end_once_it_is_chosen():
    world = orphans(Role.PLAYER, Role.PLAYER)
    ana, ben = world.people
    world.choices[ana] = "wait"
    world.run(seconds=limits.RETRY_FOR)
    assert (ana.ended, ben.ended.code) == (None, Code.LOST)


def state_of(person, **fields):
    known = replace(person.guest.tracker.known, over=False)
    return replace(ElectionState(known, "carry on", ()), **fields)


@pytest.mark.parametrize("wrong", ["nothing", "voter", "term", "candidate", "head", "table"])
def test_only_a_voters_vote_for_this_very_moment_counts(wrong):
    world = dealt(Role.PLAYER, Role.PLAYER, Role.FOLLOWER)
    ana, ben, cy = world.people
    world.split(ana.key)
    world.run(seconds=40)
    ana.guest.choose("carry on")
    signed = {"voter": ben.identity, "table": world.id, "term": 1, "candidate": ana.key}
    signed["head"] = ana.replica.head
    others = {"voter": cy.identity, "term": 2, "candidate": ben.key, "head": ana.replica.id}
    signed |= {key: (others | {"table": bytes(16)})[key] for key in signed if key == wrong}
    call = PeerLink(signed["voter"].public, incoming=True)
    ana.guest.meet(call)
    ana.guest.hear(call, state_of(ana))
    ana.guest.hear(call, state_of(ana, voted=1, voted_for=ana.key, vote=sign_vote(**signed)))
    assert bool(ana.guest.takeover) == (wrong == "nothing")


def asked(voter, candidate, term):
    """The vote, if any, that a candidate with a majority gets."""
    call, backers = PeerLink(candidate.key, incoming=False), ((voter.key, "carry on"),)
    voter.guest.meet(call)
    outputs = voter.guest.hear(call, state_of(voter, callers=backers, standing=term))
    voter.guest.disconnect(call)
    voter.world.run(seconds=10)
    return next((each.message.vote for each in outputs if hasattr(each, "link")), None)


@pytest.fixture
def lone_voter():
    world = dealt(Role.PLAYER, Role.PLAYER, Role.VOTER)
    cy = world.people[2]
    world.split(cy.key)
    return carry_on(world.run(seconds=40), cy)


def test_a_voter_signs_for_one_candidate_a_term_even_after_a_crash(lone_voter):
    ana, ben, cy = lone_voter.people
    assert asked(cy, ben, 1)
    lone_voter.stop(cy.key)
    lone_voter.start(cy.key)
    later = lone_voter.run(seconds=5).replica.next_term(1)
    assert [bool(asked(cy, *each)) for each in ((ana, 1), (ben, 1), (ana, later), (ben, 1))] == [
        False,
        True,
        True,
        False,
    ]


def test_a_vote_that_cannot_be_stored_is_not_sent(lone_voter, monkeypatch):
    def full(*_):
        raise StorageError("The disk is full.")

    _, ben, cy = lone_voter.people
    with monkeypatch.context() as broken:
        broken.setattr("net.guest.progress.save_bookmark", full)
        assert not asked(cy, ben, 1)
    assert asked(cy, ben, 1)
    assert bookmarks(cy.db)[0].place.voted_for == ben.key


@pytest.mark.parametrize("release", ["the candidate is back", "the player chooses to wait"])
def test_a_vote_keeps_its_voter_from_the_old_host_until(lone_voter, release):
    world, (_, ben, cy) = lone_voter, lone_voter.people
    asked(cy, ben, 1)
    world.split(ben.key, cy.key)
    world.stop(ben.key)
    world.run(seconds=10).split()
    world.run(seconds=30)
    assert (cy.scene.connected, cy.scene.outage.obstacle) == (False, Obstacle.PLEDGED)
    if release == "the candidate is back":
        world.start(ben.key)
    else:
        world.choices[cy] = "wait"
    assert world.run(seconds=5) and cy.scene.connected


def test_votes_of_an_earlier_term_do_not_back_an_election_by_strangers():
    changes = (
        HostChange(5, 1, b"old", b"ana", True, voted=(b"ana", b"ben"), term=1),
        HostChange(9, 1, b"ana", b"puppet", True, voted=(b"puppet",), term=2),
    )

    hosts = Hosts(b"match", b"puppet", b"", 2, changes)
    assert [hosts.overrules(term, [b"ana", b"ben"]) for term in (0, 1, 2)] == [True, False, False]


def test_a_guest_that_opens_the_table_without_votes_is_not_followed():
    world = orphans(Role.PLAYER, Role.PLAYER)
    ana, ben = world.people
    ben.guest.connected(ana.key, "there")
    log = m.Entries(ana.replica.id, 0, tuple(ana.replica.entries))
    said = [ben.guest.receive(each, world.now) for each in (m.Welcome(None), log, ana.scene.status)]
    assert [[each.code for each in outputs] for outputs in said] == [[], [], [Code.IDENTITY]]


def test_the_losing_side_of_a_split_drops_even_a_finished_match_and_is_told():
    world = dealt(Role.PLAYER, Role.PLAYER, Role.PLAYER, seated=True)
    ana, ben, cy = world.people
    world.split(ana.key)
    finish(carry_on(world.run(seconds=40), ben, cy), ana)
    world.split()
    world.run(lambda: ana.new_hosts)
    assert (ana.match.over, hosts(world)) == (False, ["ben"])
    assert Code.OVERRULED in [each.code for each in ana.refusals]
    finish(world, ana, ben, cy)
    assert record_of(ana.db, ana.match.id) == record_of(ben.db, ana.match.id)


def test_a_match_that_its_voters_played_out_is_not_overruled_by_their_later_election():
    world = dealt(Role.PLAYER, Role.PLAYER, seated=True)
    ana, ben = world.people
    earlier = list(ben.replica.entries)
    finish(world, ana, ben)
    ending = record_of(ana.db, ana.match.id)
    keys = Keyring(ben.identity, world.id, b"", host=True)
    fork = Replica.run(earlier, keys)
    vote = sign_vote(ben.identity, world.id, fork.next_term(), ben.key, fork.head)
    fork.append(
        fork.sign(HOST, Elected(fork.next_term(), ben.key, keys.envelope_key.public, ((1, vote),)))
    )
    assert not fork.overrules(world.replica)
    ana.cut()
    ana.guest.progress.change(fingerprint=ben.key)  # As when she types his address.
    ana.guest.connected(ben.key, "")
    under_way = replace(world.table.status, under_way=True)
    for message in (m.Welcome(None), m.Entries(fork.id, 0, fork.entries), under_way):
        ana.handle(ana.guest.receive(message, world.now))
    assert (ana.ended.code, record_of(ana.db, ana.match.id)) == (Code.OVERRULED, ending)


def test_the_new_table_is_whole_and_can_be_resumed_and_played_again():
    world = FailoverWorld(people=2, bots=1, rules={"hand_size": 3}, turn_time=0).sit_down().play()
    ana, ben = world.people
    for person in world.people:
        person.plays = False
        person.handle(person.guest.again())
    world.run(seconds=1).stop(world.host.public)
    carry_on(world.run(seconds=40), ana, ben).stop(ana.key)
    world.start(ana.key)
    finish(world.run(seconds=5), ana, ben)
    assert [row.played for row in world.run(seconds=1).people[1].scene.status.evening.tally] == [
        2,
        2,
        2,
    ]
    for person in world.people:
        person.handle(person.guest.again())
    world.run(lambda: ben.match and ben.match.view)
    assert (ben.replica.host, ben.replica.term) == (ana.key, 0)


def test_a_guest_follows_a_new_host_whose_port_the_old_one_never_told_it():
    world = dealt(Role.PLAYER, Role.PLAYER, Role.PLAYER)
    ana, ben, cy = world.people
    standbys = cy.guest.progress.bookmark.standbys
    cy.guest.progress.change(standbys=tuple(each for each in standbys if each.identity != ana.key))
    world.stop(world.host.public)
    assert hosts(carry_on(world.run(seconds=40), ana, ben)) == ["ana"]
    assert [each.name for each in cy.new_hosts] == ["ana"]


def test_a_host_gives_way_to_someone_who_sat_down_in_the_middle_of_the_match():
    world = dealt(Role.VOTER, bots=1, rounds=3)
    [ana] = world.people
    world.people.append(ben := world.add("ben"))
    ben.plays, ana.plays = False, True
    ben.send(m.TakeSeat())
    ana.take_turn()
    world.run(lambda: ben.match and ben.match.seat == 1)
    ana.plays = False
    world.run(seconds=1).split(world.host.public)
    carry_on(world.run(seconds=60), ana, ben).split()
    assert list(world.run(seconds=10).tables) == [ben.key]


def test_a_guest_that_is_away_while_the_table_goes_back_to_its_first_host_finds_it():
    world = dealt(Role.PLAYER, Role.PLAYER, Role.PLAYER, seated=True)
    ana, ben, cy = world.people
    world.hand_over(ana.key, ben)
    world.run(lambda: ana.key not in world.tables and cy.wire is None).split(cy.key)
    world.run(seconds=5).hand_over(ben.key, ana)
    world.run(seconds=5).split()
    assert (hosts(world.run(seconds=5)), cy.scene.connected) == (["ana"], True)


def test_of_two_people_each_can_be_lost_in_turn_and_both_end_with_one_record():
    world = dealt(Role.PLAYER, Role.PLAYER, seated=True)
    ana, ben = world.people
    world.stop(ana.key)
    assert hosts(carry_on(world.run(seconds=40), ben)) == ["ben"]
    world.start(ana.key)
    world.run(seconds=10)
    for person in world.people:  # By her first move, ana is a voter again, in mid-round.
        person.plays = True
        person.take_turn()
    world.run(lambda: ben.replica.voters == (0,))
    ana.plays = ben.plays = False
    assert world.run(seconds=1) and ana.replica.voters == (0,) and ana.replica.in_round
    world.split(ben.key)
    ben.move(ben.choose(ben.match))  # Only his side sees this, so the logs fork.
    assert hosts(carry_on(world.run(seconds=60), ana)) == ["ben", "ana"]
    world.split()
    assert (hosts(world.run(seconds=10)), ben.ended, ben.scene.connected) == (["ana"], None, True)
    finish(world, ana, ben)


@pytest.mark.parametrize("apart", [0, 600])
def test_a_host_that_stalled_and_finished_alone_ends_with_one_record_with_its_voter(apart):
    world = orphans(Role.PLAYER, Role.PLAYER, Role.VOTER)
    ana, ben, cy = world.people
    world.split(ben.key)
    world.run(seconds=10).choices = dict.fromkeys(world.people, "carry on")
    world.run(lambda: world.tables).split(ana.key)
    finish(world.run(seconds=40), ana)
    assert (hosts(world), cy.replica.host) == (["ana", "ben"], ben.key)
    world.run(seconds=apart).stop(ben.key)
    world.split()
    finish(world.run(seconds=60), ana, cy)
    assert (cy.ended, cy.replica.entries) == (None, ana.replica.entries)
    assert record_of(ana.db, ana.match.id) == record_of(cy.db, ana.match.id)


@pytest.mark.parametrize("role", [Role.PLAYER, Role.VOTER])
def test_a_host_gives_way_to_a_later_term_whose_own_host_has_died(role):
    world = orphans(Role.PLAYER, Role.PLAYER, role)
    ana, ben, cy = world.people
    world.split(ben.key)
    world.run(seconds=10).choices = dict.fromkeys(world.people, "carry on")
    world.run(lambda: world.tables).split(ana.key)  # Cy voted for ana, and never saw her table.
    assert hosts(world.run(seconds=40)) == ["ana", "ben"]
    world.stop(ben.key)
    world.split()
    finish(world.run(seconds=60), ana, cy)
    assert [change.new for change in cy.replica.changes] == [ben.key, ana.key]
    assert record_of(ana.db, ana.match.id) == record_of(cy.db, ana.match.id)


@pytest.mark.parametrize("shown", ["its own log", "a forged election", "nothing"])
def test_a_table_plays_on_when_a_guest_only_claims_a_later_term(shown):
    world = dealt(Role.PLAYER, Role.PLAYER)
    ana, ben = world.people
    log, term = list(ben.replica.entries), ben.replica.next_term()
    if shown == "a forged election":
        keys = Keyring(ben.identity, world.id, b"", host=True)
        vote = sign_vote(ben.identity, world.id, term, ben.key, ben.replica.head)
        elected = Elected(term, ben.key, keys.envelope_key.public, ((1, vote),))
        log.append(keys.sign(EntryBody(HOST, True, ben.replica.head, elected)))
    answers = []
    for _ in range(2):
        peer = ben.peer(world.host.public)
        peer.known = replace(peer.known, term=term)
        answers.append(world.table.arrive(peer, world.now)[0].message)
        if shown != "nothing":
            world.table.receive(peer, m.Entries(ben.replica.id, 0, tuple(log)), world.now)
        world.table.receive(peer, m.Finished(), world.now)
    assert (answers[0].wants_log, answers[1].code) == (True, Code.SUPERSEDED)
    finish(world, ana, ben)
    assert ana.replica.changes == ()


@pytest.mark.parametrize("higher", ["ana", "ben"])
def test_of_two_hosts_in_one_term_the_higher_key_keeps_the_table(higher):
    worlds = (FailoverWorld(seed) for seed in count())
    seed = next(w.seed for w in worlds if max(w.people, key=lambda p: p.key).name == higher)
    world = orphans(Role.PLAYER, Role.PLAYER, Role.VOTER, seed=seed)
    ana, ben, cy = world.people
    [before_voting] = bookmarks(cy.db)
    world.split(ben.key)
    carry_on(world.run(seconds=10), ana, ben, cy).stop(cy.key)
    # The shortest way to a tie is for cy to forget her vote, as after restoring a backup.
    save_bookmark(cy.db, before_voting)
    cy.restart()
    world.terms.clear()
    world.split(ana.key)
    world.start(cy.key)
    world.run(seconds=40)
    assert [table.room.replica.term for table in world.tables.values()] == [1, 1]
    world.split()
    assert hosts(world.run(seconds=20)) == [higher]
    finish(world, ana, ben, cy)
