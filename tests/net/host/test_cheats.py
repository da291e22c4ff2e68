"""No cheat gains from an unclean match, a clean one was fair, and a finished one never changes."""

from collections import Counter

import pytest

from net.replica.conduct import Conduct, Unrated
from net.store import history
from tests.simulation.cheats import one_seed

SEEDS = range(12)


def test_cheats_spoil_matches_and_never_gain():
    happened = sum(map(one_seed, SEEDS), Counter())
    # A simulation in which these never happened would pass, and show nothing.
    for event in (
        "a host rewrote its log",
        "an ending was made offline",
        "records that were clean",
        "records that were left-out",
    ):
        assert happened[event], event


@pytest.mark.soak
@pytest.mark.parametrize("flaw", [Unrated.AUDIT, Unrated.LEFT_OUT, Unrated.VOID, Unrated.HOST_LOST])
def test_it_would_find_a_rule_that_overlooked_a_flaw(monkeypatch, flaw):
    note = Conduct.note
    monkeypatch.setattr(Conduct, "note", lambda self, f, named: f is flaw or note(self, f, named))
    with pytest.raises(AssertionError, match="a match is clean, although"):
        for seed in range(400):
            one_seed(seed)


@pytest.mark.soak
def test_it_would_find_a_history_that_took_another_ending(monkeypatch):
    monkeypatch.setattr(history, "_completes", lambda *_: True)
    monkeypatch.setattr("net.store.records._refuse_rivals", lambda *_: None)
    with pytest.raises(AssertionError, match="changed"):
        for seed in range(100):
            one_seed(seed)
