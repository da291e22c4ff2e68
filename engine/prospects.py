"""A rough model of who will win a match, by which the experts weigh a round."""

from collections.abc import Sequence
from math import ceil, exp, sqrt

_LUCK = 0.75
"""A lead of this much of a round's points, with one round to come, nearly triples the odds."""
_DOUBT = 0.115
"""Takes the place of `_LUCK` after the last round, whose scores are only estimates."""
_HORIZON = 2
"""Rounds beyond these are left out, so that an early round of a long match still matters."""


def match_chances(
    scores: Sequence[float], rounds: int | None, target: int | None, points: float
) -> list[float]:
    """Each seat's chance, given `rounds` to come or a `target`, and a round's usual `points`."""
    best = max(scores)
    if rounds is None:
        rounds = max(ceil(((target or 0) - best) / points), 0)
    spread = points * (_LUCK * sqrt(min(rounds, _HORIZON)) or _DOUBT)
    odds = [exp(max((score - best) / spread, -30)) for score in scores]
    return [each / sum(odds) for each in odds]
