"""Every run of an election among three voters, up to a bound: see `tests.simulation.explorer`."""

import pytest

from net.guest.election import Election
from net.guest.progress import Progress
from net.guest.scene import Role
from net.host.table import Table
from tests.simulation.explorer import Bound, Violation, explore

TWO_CANDIDATES = (Role.PLAYER, Role.PLAYER, Role.VOTER)


def soak(*bound):
    return pytest.param(Bound(*bound), marks=pytest.mark.soak)


@pytest.mark.parametrize(
    "bound",
    [
        Bound(2, 0, TWO_CANDIDATES),
        Bound(0, 1),
        soak(0),
        soak(1, None, TWO_CANDIDATES),
        soak(2, 1),
        soak(3, 0),
    ],
    ids=lambda bound: f"faults={bound.faults},delays={bound.delays}",
)
def test_there_is_one_host_a_term_and_one_log_among_those_who_can_meet(bound):
    assert explore(bound)["ends with one host"] > 1


def found(bound):
    with pytest.raises(Violation) as violation:
        explore(bound)
    return violation.value


def test_it_finds_a_stalled_winner_that_never_gives_way(monkeypatch):
    monkeypatch.setattr(Table, "_ask_for_log", lambda table, peer: [])
    violation = found(Bound(2, 0, TWO_CANDIDATES))
    assert violation.problem == "a guest can meet a host, and never joins it"


def test_it_finds_a_candidate_whose_failed_disk_holds_everyone_up(monkeypatch):
    monkeypatch.setattr(Election, "intention", property(lambda election: election.choice))
    violation = found(Bound(1, 0, TWO_CANDIDATES))
    assert "the disk of ana fails" in violation.steps


def test_it_finds_a_voter_that_signs_twice_in_a_term(monkeypatch):
    monkeypatch.setattr(Progress, "vote", lambda progress, term, candidate: True)
    assert found(Bound(1, 0, TWO_CANDIDATES)).problem == "two hosts in one term"
