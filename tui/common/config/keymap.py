"""A player's own keys: from what they wrote to a keymap in which nothing clashes."""

import re
import unicodedata
from collections.abc import Iterator, Mapping
from string import punctuation

from net.text import plain
from tui.common.config.keys import ACTIONS, ANYWHERE, clashes

_NAMED = {
    *("enter", "escape", "space", "tab", "backspace", "delete", "insert", "comma"),
    *("left", "right", "up", "down", "home", "end", "pageup", "pagedown"),
    *(f"f{number}" for number in range(1, 25)),
}
_MODIFIERS = ("alt", "ctrl", "shift")
_MODIFIED = re.compile(r"(alt|ctrl|control|shift) ?[-+] ?(?=.)")
_SPELLINGS = {
    **{re.sub("[ -]", "", unicodedata.name(mark).lower()): mark for mark in punctuation},
    ",": "comma",
    "return": "enter",
    "esc": "escape",
    "spacebar": "space",
    "bksp": "backspace",
    "del": "delete",
    "ins": "insert",
    "pgup": "pageup",
    "pgdn": "pagedown",
    "←": "left",
    "→": "right",
    "↑": "up",
    "↓": "down",
    # Textual's names, where they are not Unicode's.
    "slash": "/",
    "backslash": "\\",
    "at": "@",
    "minus": "-",
    "plus": "+",
    "underscore": "_",
}
_SENT_AS = {"ctrl+h": "backspace", "ctrl+i": "tab", "ctrl+m": "enter"}
_LISTS = "home lobby form join history leaderboard profiles learn"
_FIXED = {
    "ctrl+c": ("quits", None),
    "up": ("moves through a list", _LISTS),
    "down": ("moves through a list", _LISTS),
    "left": ("changes a value", "form"),
    "right": ("changes a value", "form"),
    "space": ("changes a value", "form"),
    "enter": ("opens the chosen row", "home"),
}
"""Keys that are no action's, with what each does, and where if not everywhere."""


def read_keys(written: object) -> str:
    """One key, several with commas between, or a list, as `KeyAction.keys`. Raises `ValueError`."""
    parts = written if isinstance(written, list) else [written]
    if not parts or not all(type(part) in (str, int) and part != "" for part in parts):
        raise ValueError('keys are written like "f", or "f, space"')
    keys = (_key(key) for part in map(str, parts) for key in _split(part))
    return ",".join(dict.fromkeys(keys))


def refusals(keymap: Mapping[str, str]) -> Iterator[tuple[str, str]]:
    """The actions that cannot have these keys, each with the reason. The earlier one wins.

    An action that is refused has its usual keys again, which may in turn clash with another's.
    """
    kept = {action: keys for action, keys in keymap.items() if keys != ACTIONS[action].keys}
    while kept and (refusal := next(_refusals(kept), None)):
        del kept[refusal[0]]
        yield refusal


def _refusals(keymap: Mapping[str, str]) -> Iterator[tuple[str, str]]:
    for action, keys in keymap.items():
        places = set(ACTIONS[action].places.split())
        for key in sorted(_FIXED.keys() & keys.split(",")):
            does, where = _FIXED[key]
            if where is None or places & {ANYWHERE, *where.split()}:
                yield action, f'"{key}" {does} there'
    for *pair, key in clashes(keymap):
        moved = [each for each in keymap if each in pair]
        gaining = [each for each in moved if key not in ACTIONS[each].keys.split(",")]
        for action in gaining[-1:]:
            pair.remove(action)
            yield action, f'"{key}" clashes with {pair[0]}'


def _split(text: str) -> list[str]:
    if text == " ":
        return ["space"]
    return [part for part in text.split(",") if part.strip()] or [text]


def _key(spelling: str) -> str:
    key = rest = plain(spelling).lower()
    held = set()
    while found := _MODIFIED.match(rest):
        held.add(found[1].replace("control", "ctrl"))
        rest = rest[found.end() :]
    word = re.sub("[ _-]|arrow", "", rest) if len(rest) > 1 else rest
    base = word if word in _NAMED else _SPELLINGS.get(word, rest)
    if base not in _NAMED and (len(base) != 1 or (held and not base.isalnum())):
        raise ValueError(f'"{key[:20]}" is not a key')
    if "shift" in held and base not in _NAMED:
        raise ValueError(f'"{key[:20]}" would differ from "{base}" only by case')
    key = "+".join([*(each for each in _MODIFIERS if each in held), base])
    return _SENT_AS.get(key, key)
