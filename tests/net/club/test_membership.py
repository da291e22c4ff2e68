"""Who gets into a club, and what a false host or a false guest gets."""

import pytest
from msgspec.structs import replace

from net import limits
from net.club.guest import ClubGuest
from net.club.scene import Membership
from net.errors import Refused
from net.log.entries import ClubMark
from net.log.faults import Fault
from net.protocol import club as c
from net.replica.record import run_record
from net.store.clubs import Club, club_named, found_club, own_clubs, stay_out
from tests.net.club.members import FRIDAY, TABLE, THURSDAY, Machine, Meeting, ids, of_kind, played
from tests.simulation.world import World


def prying(match):
    return c.Holdings((1,) * c.BUCKETS), c.AskListing(int(match[:2], 16)), c.AskRecord(match, 0)


def test_a_guest_who_agrees_and_is_admitted_gets_the_secret_and_the_matches():
    ana, ben = Machine("ana", 1, 2), Machine("ben", club=None)
    table = Meeting(ana).sit(ben)
    assert (ben.scene.membership, ben.said) == (Membership.INVITED, [])
    table.answer(ben)
    assert (ben.scene.membership, ben.scene.busy, ben.matches) == (Membership.APPLIED, False, set())
    assert [person.name for person in ana.scene.applicants] == ["ben"]
    table.say(ana, c.Admit(ben.key))
    assert (own_clubs(ben.db), ben.matches, ana.scene.applicants) == ([THURSDAY], ids(1, 2), ())
    assert THURSDAY.secret not in of_kind(c.ClubSecret, ben.heard)[0].envelope


def test_someone_who_declines_is_not_asked_again_and_can_still_join():
    ana, ben = Machine("ana", 1), Machine("ben", club=None)
    Meeting(ana).sit(ben).answer(ben, join=False)
    table = Meeting(ana, headless=True).sit(ben)
    assert (ben.scene.membership, ben.said) == (Membership.OUTSIDE, [])
    table.answer(ben)
    assert ben.matches == ids(1)


def test_only_the_owner_admits_and_a_refusal_stands():
    ana, ben, cy = Machine("ana", 1), Machine("ben", club=None), Machine("cy")
    table = Meeting(ana).sit(ben).sit(cy).answer(ben)
    table.say(ben, c.Admit(ben.key)).say(cy, c.Admit(ben.key))
    assert (own_clubs(ben.db), cy.scene.applicants) == ([], ())
    table.say(ana, c.Admit(ben.key, admitted=False)).say(ben, c.JoinClub())
    assert (own_clubs(ben.db), ana.scene.applicants) == ([], ())
    assert "not admitted" in ben.warnings[0]


def test_a_guest_who_has_come_to_run_a_programs_table_cannot_admit_themselves():
    ana, ben = Machine("ana", 1), Machine("ben", club=None)
    table = Meeting(ana).sit(ben)
    table.status.owner = ben.key
    table.answer(ben).say(ben, c.Admit(ben.key))
    assert own_clubs(ben.db) == []


def test_where_nobody_runs_the_lobby_a_seat_is_enough_but_watching_is_not():
    ben, cy = Machine("ben", club=None), Machine("cy", club=None)
    Meeting(Machine("host", 1), headless=True).sit(ben).sit(cy, watch=True).answer(ben).answer(cy)
    assert (ben.matches, cy.matches, own_clubs(cy.db)) == (ids(1), set(), [])


def test_a_seat_on_the_hosts_machine_takes_no_part():
    ben = Machine("ben", club=None)
    ben.player = replace(ben.player, browser=True)
    table = Meeting(Machine("host", 1), headless=True).sit(ben, visitor=True)
    table.answer(ben).say(ben, c.JoinClub())
    assert (ben.scene.membership, of_kind(c.ClubSecret, ben.heard)) == (Membership.EXCLUDED, [])


def test_a_false_guest_with_the_name_the_id_a_record_and_an_overheard_proof_gets_nothing():
    ana, ben, eve = Machine("ana", 1, 2), Machine("ben"), Machine("eve", 1, club=None)
    table = Meeting(ana).sit(ben).sit(eve)
    guess = c.ClubProof(bytes(32), THURSDAY.id)
    overheard = of_kind(c.ClubProof, ben.said + ben.heard)
    table.say(eve, guess, *overheard, *prying(played(2)[0].id))
    assert [type(message) for message in eve.heard] == [c.ClubOffer]


def test_a_false_host_gets_nothing_even_by_passing_a_true_hosts_words_on():
    ana, ben, eve = Machine("ana", 1), Machine("ben", 2), Machine("eve", 1, club=None)
    table = Meeting(ana).sit(eve)
    guest = ClubGuest(ben.identity, TABLE, ben.db, visitor=False)
    guest.connected(eve.key)
    [proof] = of_kind(c.ClubMessage, guest.receive(eve.heard[0]))
    table.say(eve, proof)
    assert len(eve.heard) == 1
    asks = prying(played(2)[0].id)
    said = [output for message in (*asks, proof, *asks) for output in guest.receive(message)]
    assert (of_kind(c.ClubMessage, said), guest.proven) == ([], None)
    assert "not a member" in str(*of_kind(Refused, said))


def test_a_false_host_cannot_hand_out_another_secret_under_the_clubs_id():
    ben = Machine("ben", 1, club=None)
    false = Club(THURSDAY.id, "Thursday", FRIDAY.secret)
    Meeting(Machine("eve", club=None), false, headless=True).sit(ben).answer(ben)
    assert (own_clubs(ben.db), ben.said) == ([], [c.JoinClub()])


def test_a_secret_that_comes_before_any_offer_is_ignored():
    ben = Machine("ben", club=None)
    guest = ClubGuest(ben.identity, TABLE, ben.db, visitor=False)
    guest.answer(join=True)
    assert guest.receive(c.ClubSecret(bytes(80))) == []


def test_a_club_of_the_same_name_is_another_club():
    ben, eve = Machine("ben", 1), Machine("eve", club=None)
    Meeting(eve, found_club(eve.db, "thursday"), headless=True).sit(ben).answer(ben)
    assert (eve.matches, club_named(ben.db, "THURSDAY")) == (set(), THURSDAY)
    assert [club.name for club in own_clubs(ben.db)] == ["thursday 2", "Thursday"]


@pytest.mark.parametrize("copied", [True, False])
def test_only_a_member_can_begin_a_match_of_the_club(copied, monkeypatch):
    genuine = run_record(played(1)[1]).start.club

    def forge(club, table, host):
        other = ClubMark.made_with(Machine("eve").identity, table, host)
        return genuine if copied else replace(other, id=THURSDAY.id)

    monkeypatch.setattr(Club, "mark", forge)
    world = World(7)
    world.table.room.club = THURSDAY
    with pytest.raises(Fault, match="without being a member"):
        world.sit_down()


def test_someone_who_has_left_keeps_the_matches_and_shares_none():
    ana, ben = Machine("ana", 1), Machine("ben", 2)
    stay_out(ben.db, THURSDAY)
    Meeting(ana).sit(ben)
    assert (ana.matches, ben.matches, ben.said) == (ids(1), ids(2), [])


def test_a_machine_is_in_only_so_many_clubs(monkeypatch):
    monkeypatch.setattr(limits, "CLUBS", 1)
    db = Machine("ana").db
    assert found_club(db, " thursday ") == THURSDAY
    with pytest.raises(Refused, match="limit"):
        found_club(db, "Friday")
