"""The versions of the log. All of this is history: add to it, and never change it."""

from typing import Any

from msgspec import Struct

from engine.catalog import GAMES
from engine.match import Rules

FORMAT = 3
"""The format of new logs. A log keeps the format that it began with."""

FORMAT_1_FIELDS = {
    "start": 7,
    "sit": 2,
    "deal": 1,
    "void": 1,
    "close": 0,
    "play": 4,
    "answer": 1,
    "envelopes": 1,
    "reveal": 1,
    "commit": 1,
    "key": 1,
    "mix": 1,
    "shares": 1,
    "handover": 1,
}
"""The actions of format 1, by tag, and how many fields each had."""

_UNSTATED_ROUNDS = {"ocho": 1, "otava": 3}
_UNSTATED_OPTIONS: dict[str, dict[str, Any]] = {
    "ocho": {
        "teams": False,
        "stacking": True,
        "free_draw": False,
        "specials": True,
        "hand_size": 8,
        "card_points": False,
        "draw_until": False,
        "multiples": False,
        "seven_zero": False,
        "jump_in": False,
        "last_call": False,
        "challenge": False,
        "number_finish": False,
        "play_on": False,
    },
    "otava": {"quick": False},
}
"""Format 1's defaults. A later option is listed with the value that plays as before it."""

_FORMAT_1_OPTIONS = {"teams", "stacking", "free_draw", "specials"}


class StoredRules(Struct, frozen=True):
    """Format 1 stored what differed from its defaults. Later formats store everything."""

    name: str = "ocho"
    options: dict[str, bool | int | str] = {}
    rounds: int | None = None
    target: int | None = None


def store_rules(rules: Rules) -> StoredRules:
    whole = rules.in_full()
    return StoredRules(whole.name, whole.options, whole.rounds, whole.target)


def has_later_options(rules: Rules) -> bool:
    """Whether these rules need more than format 1, whose entries cannot carry them."""
    unstated = _UNSTATED_OPTIONS.get(rules.name, {})
    later = rules.options.keys() - _FORMAT_1_OPTIONS
    return any(rules.options[name] != unstated.get(name) for name in later)


def whole_rules(stored: StoredRules | Rules) -> Rules:
    """What stored rules meant when they were written, whatever the defaults are today."""
    known = GAMES[stored.name].options if stored.name in GAMES else {}
    unstated = {k: v for k, v in _UNSTATED_OPTIONS.get(stored.name, {}).items() if k in known}
    rounds = stored.rounds
    if rounds is None and stored.target is None:
        rounds = _UNSTATED_ROUNDS.get(stored.name)
    return Rules(stored.name, unstated | stored.options, rounds, stored.target)
