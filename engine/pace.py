"""Roughly how long a match will take. The games' figures come from `python -m bench.pace`."""

from functools import lru_cache
from random import Random
from typing import NamedTuple

from engine.messages import Text, msg, nmsg

# The time that a move and a score sheet take. These three are assumed, not measured.
_PERSON_SECONDS = 3
_BOT_SECONDS = 0.8
_SCORE_SHEET_SECONDS = 15
_MATCHES = 60
_LONGEST_TRIED = 100


class Estimate(NamedTuple):
    rounds: int
    minutes: int

    @property
    def duration(self) -> Text:
        if self.minutes >= 120:
            return nmsg("{count:,} hour", "{count:,} hours", round(self.minutes / 60))
        return nmsg("{count} minute", "{count} minutes", self.minutes)

    def in_words(self) -> Text:
        rounds = nmsg("{count:,} round", "{count:,} rounds", self.rounds)
        return msg("about {rounds}, {time}", rounds=rounds, time=self.duration)

    def __str__(self) -> str:
        return str(self.in_words())


class Pace(NamedTuple):
    """An average round."""

    moves: float
    points: tuple[float, ...] = (1,)
    """For the side that wins, the side that comes second, and so on."""
    spread: float = 0
    """How far those points vary either way, as a fraction of them."""

    @lru_cache(maxsize=256)  # noqa: B019  A form asks at every key, and a Pace is immutable.
    def rounds_to(self, target: int, sides: int) -> int:
        """The mean number of rounds to a target, over simulated matches between equal sides."""
        chance, total = Random(0), 0.0
        for _ in range(_MATCHES):
            scores, rounds = [0.0] * sides, 0
            while max(scores) < target and rounds < _LONGEST_TRIED:
                chance.shuffle(scores)
                luck = 1 + chance.uniform(-self.spread, self.spread)
                for place, points in enumerate(self.points):
                    scores[place] += points * luck
                rounds += 1
            total += rounds * max(1, target / max(scores))
        return round(total / _MATCHES)

    def minutes(self, rounds: int, bots: float) -> int:
        """`bots` is their share of the seats. From 15 minutes up, it rounds to the nearest 5."""
        seconds = bots * _BOT_SECONDS + (1 - bots) * _PERSON_SECONDS
        minutes = rounds * (self.moves * seconds + _SCORE_SHEET_SECONDS) / 60
        return max(1, round(minutes)) if minutes < 15 else 5 * round(minutes / 5)
