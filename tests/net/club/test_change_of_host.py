"""A club goes on when its table changes hands or is resumed. Each person has their own home."""

from contextlib import closing

import pytest

from engine.match import Rules
from net.club.scene import Membership
from net.guest.scene import Role
from net.hosting import host_table, kept_tables, resume_table
from net.joining import join_table, return_to_table, tables_to_return_to
from net.protocol.options import TableOptions
from net.store.clubs import join_club
from net.store.database import Database
from net.store.history import recent
from net.store.records import import_matches
from net.store.tables import ListenOptions
from tests.net.club.members import THURSDAY, ids, played
from tests.net.succession.test_sessions import finish, has_cards, sit, until, vanish  # noqa: F401


@pytest.fixture
def move_to(tmp_path, monkeypatch):
    return lambda name: monkeypatch.setenv("OCHO_HOME", str(tmp_path / name))


@pytest.fixture
def be_member(move_to):
    def be_member(name, *seeds):
        move_to(name)
        with closing(Database.open()) as db:
            join_club(db, THURSDAY.name, THURSDAY.secret)
            import_matches(db, [played(seed) for seed in seeds])

    return be_member


@pytest.fixture
async def table(sit, be_member):  # noqa: F811
    """Three members in a match, who each brought the same one record. Only ben can take over."""
    rules = Rules("ocho", {"hand_size": 3}, rounds=1)
    options = TableOptions(rules, 3, pace=0, grace=0, sealed=False)
    be_member("ana", 1)
    listening = ListenOptions("127.0.0.1", 0, club=THURSDAY.id)
    seats = [await sit(host_table("ana", options, 0, listening))]
    for name, role in ("ben", Role.PLAYER), ("cy", Role.VOTER):
        be_member(name)
        seats.append(await sit(join_table(name, seats[0].session.host.addresses[0], role=role)))
    await until(lambda: all(map(has_cards, seats)) and all(fetched(s) == 1 for s in seats[1:]))
    return seats


@pytest.fixture
def goes_on(sit, be_member, move_to):  # noqa: F811
    async def goes_on(host, **players):
        """A member who comes late gets the club's matches, and brings one more."""
        be_member("dara", 2)
        dara = await sit(join_table("dara", host.session.host.addresses[0], watch=True))
        seats = [*players.values(), dara]
        await until(lambda: all(map(has_cards, players.values())))
        assert {seat.scene.status.club for seat in seats} == {"Thursday"}
        await finish(*players.values())
        expected = {*ids(1, 2), host.scene.match.id}
        for name in (*players, "dara"):
            move_to(name)
            with closing(Database.open()) as db:
                await until(lambda: {match.id for match in recent(db)} == expected)
        assert {seat.scene.club.membership for seat in seats} == {Membership.MEMBER}

    return goes_on


def fetched(seat):
    return seat.scene.club and seat.scene.club.fetched


@pytest.mark.parametrize("restarted", [False, True])
async def test_through_an_election(table, goes_on, move_to, sit, restarted):  # noqa: F811
    ana, ben, cy = table
    await vanish(ana)
    await until(lambda: ben.scene.outage and cy.scene.outage)
    if restarted:
        await ben.session.close()
        move_to("ben")
        ben = await sit(return_to_table(*tables_to_return_to()))
    for voter in ben, cy:
        await voter.session.choose("carry on")
    await until(lambda: ben.hosts and cy.hosts)
    await goes_on(ben, ben=ben, cy=cy)


async def test_through_a_resume(table, goes_on, move_to, sit):  # noqa: F811
    ana, ben, cy = table
    await vanish(ana)
    await until(lambda: ben.scene.outage and cy.scene.outage)
    move_to("ana")
    ana = await sit(resume_table(*kept_tables()))
    await until(lambda: all(has_cards(s) and not s.scene.status.paused for s in (ana, ben, cy)))
    await goes_on(ana, ana=ana, ben=ben, cy=cy)
