"""The fault simulation: every match that can end does, with one result, and every audit holds."""

from collections import Counter

import pytest

from tests.simulation.host_faults import PHASES
from tests.simulation.matches import one_seed, survive

BATCH = 21


def kind_of(seed):
    """Mostly host-dealt, unlike the simulation's own mix: a sealed match costs ten of those."""
    return ("otava", False) if seed % 50 == 3 else ("ocho", seed % 64 == 7)


@pytest.mark.parametrize(
    "first", [0, *(pytest.param(n, marks=pytest.mark.soak) for n in range(BATCH, 200, BATCH))]
)
def test_matches_survive_their_mishaps(first):
    happened = Counter()
    for seed in range(first, first + BATCH):
        happened += survive(seed, *kind_of(seed)).happened
    # A simulation in which these never happened would pass, and show nothing.
    for mishap in (
        "a guest went on turn",
        "a guest went facing a penalty",
        "a message was dropped",
        "a message was repeated",
        "a turn timed out",
        "the host crashed",
        "changes of host",
        "matches ended",
    ):
        assert happened[mishap], mishap


@pytest.mark.soak
@pytest.mark.parametrize(
    ("mishap", "seed"),
    [
        ("a guest went during the deal", 0),
        ("a guest went in mid-Shield", 9),
        ("a second host was lost", 2),
        ("a lost host came back", 10),
        ("both sides of a split played on", 4),
        ("a candidate crashed as it has won", 5),
        ("a candidate crashed as it is voted for", 12),
        ("a candidate crashed as it stands", 19),
        *((f"the host was lost {phase}", 1) for phase in PHASES if phase != "as a round ends"),
        ("the host was lost as a round ends", 71),
    ],
)
def test_the_rare_mishaps_happen_too(mishap, seed):
    """The seed is only where the search begins, so that it is short."""
    seeds = (each for each in range(seed, seed + 7000, 7) if kind_of(each) == kind_of(seed))
    assert any(survive(each, *kind_of(each)).happened[mishap] for each in seeds)


def test_the_default_table_survives_its_mishaps_sealed():
    assert any(one_seed(seed)["sealed matches of ocho"] for seed in range(4))


def test_a_seed_always_plays_the_same_match():
    assert survive(5).best.entries == survive(5).best.entries
