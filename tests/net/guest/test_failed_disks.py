"""An election in which a voter cannot store a vote."""

import sqlite3
from contextlib import closing, contextmanager
from typing import get_args

import pytest

from net import limits
from net.guest.scene import Role, Voter
from net.protocol.election import DiskFault
from net.protocol.messages import Say
from net.store.database import Database
from tests.net.guest.test_election import carry_on, finish, hosts
from tests.pseudo import PSEUDO, unmarked
from tests.simulation.failover import FailoverWorld
from tui.common.presenters.outage import cannot_vote, outage_prompt

pytestmark = pytest.mark.usefixtures("same_deals")


@contextmanager
def full(db, path):
    [(pages,)] = db.rows("PRAGMA page_count")
    db.rows(f"PRAGMA max_page_count = {pages}")
    yield
    db.rows("PRAGMA max_page_count = 100000")


@contextmanager
def locked(db, path):
    db.rows("PRAGMA busy_timeout = 0")
    with closing(sqlite3.connect(path, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        yield


@pytest.fixture
def table_of(tmp_path):
    """The first voter has a database on disk."""
    with closing(Database.open(tmp_path / "ocho.db")) as db:

        def table_of(voters):
            world = FailoverWorld(people=voters, bots=1, rules={"hand_size": 3}, turn_time=0)
            world.people[0].db = db
            for person in world.people:
                person.role, person.plays = Role.PLAYER, False
                person.restart()
            world.sit_down().run(seconds=1)
            for _ in range(15):  # With the chat, what a guest must store needs new pages.
                world.people[0].send(Say("x" * 300))
                world.run(seconds=1)
            return world

        yield table_of


@pytest.mark.parametrize(
    ("fault", "why"), [(full, "their disk is full"), (locked, "their database is locked")]
)
def test_the_others_elect_without_the_first_voter_and_all_are_told_why(
    table_of, tmp_path, fault, why
):
    world = table_of(4)
    ana, ben, cy, dara = world.people
    with fault(ana.db, tmp_path / "ocho.db"):
        world.stop(world.host.public)
        assert hosts(carry_on(world.run(seconds=40), ana, ben, cy)) == []
        for person in world.people:
            assert str(outage_prompt(person.scene).votes[0]) == f"ana cannot vote: {why}"
        assert hosts(carry_on(world, dara)) == ["ben"]
    finish(world, *world.people)


def test_a_voter_votes_once_the_disk_works_again(table_of, tmp_path):
    world = table_of(2)
    ana, ben = world.people
    with locked(ana.db, tmp_path / "ocho.db"):
        world.stop(world.host.public)
        assert hosts(carry_on(world.run(seconds=40), ana, ben)) == []
        assert ana.guest.wake <= world.now + limits.RETRY_EVERY
    assert hosts(world.run(seconds=10)) == ["ana"]


def test_a_vote_that_was_not_stored_does_not_keep_its_voter_from_the_old_host(table_of, tmp_path):
    world = table_of(2)
    ana, ben = world.people
    with locked(ana.db, tmp_path / "ocho.db"):
        assert not ana.guest.progress.vote(1, ben.key)
    assert ana.guest.progress.pledge is None


@pytest.mark.parametrize("fault", get_args(DiskFault))
def test_every_reason_can_be_translated(fault):
    assert unmarked(PSEUDO.render(cannot_vote(Voter(0, "ana", True, fault)))) == ["ana"]
