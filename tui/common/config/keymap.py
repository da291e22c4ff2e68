"""A player's own keys: from what they wrote to a keymap in which nothing clashes."""

import re
import unicodedata
from collections.abc import Iterator, Mapping
from string import ascii_lowercase, punctuation

from engine.messages import MessageError, Text, msg
from net import plain
from tui.common.config.keys import ACTIONS, ANYWHERE, clashes

_WITH_CODES = {
    *("left", "right", "up", "down", "home", "end", "pageup", "pagedown", "delete", "insert"),
    *(f"f{number}" for number in range(1, 13)),
}
"""Keys that are sent as escape codes, which have room for any modifier."""
_RARE = {f"f{number}" for number in range(13, 25)}
_NAMED = {"enter", "escape", "space", "tab", "backspace", "comma", *_WITH_CODES, *_RARE}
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
    "ctrl+c": (msg('"{key}" quits there', key="ctrl+c"), None),
    "enter": (msg('"{key}" opens the chosen row there', key="enter"), "home"),
    **{key: (msg('"{key}" moves through a list there', key=key), _LISTS) for key in ("up", "down")},
    **{
        key: (msg('"{key}" changes a value there', key=key), "form")
        for key in ("left", "right", "space")
    },
}
"""Keys that no action may take, each with the reason, and the places if it is not everywhere."""


class BadKey(MessageError, ValueError):
    """What was written names no key that a terminal can send."""


def read_keys(written: object) -> str:
    """One key, several with commas between, or a list, as `KeyAction.keys`. Raises `BadKey`."""
    parts = written if isinstance(written, list) else [written]
    if not parts or not all(type(part) in (str, int) and part != "" for part in parts):
        raise BadKey(
            msg("keys are written like {one}, or {several}", one='"f"', several='"f, space"')
        )
    keys = (_key(key) for part in map(str, parts) for key in _split(part))
    return ",".join(dict.fromkeys(keys))


def refusals(keymap: Mapping[str, str]) -> Iterator[tuple[str, Text]]:
    """The actions that cannot have these keys, each with the reason. The earlier one wins.

    An action that is refused has its usual keys again, which may in turn clash with another's.
    """
    kept = {action: keys for action, keys in keymap.items() if keys != ACTIONS[action].keys}
    while kept and (refusal := next(_refusals(kept), None)):
        del kept[refusal[0]]
        yield refusal


def _refusals(keymap: Mapping[str, str]) -> Iterator[tuple[str, Text]]:
    for action, keys in keymap.items():
        places = set(ACTIONS[action].places.split())
        for key in sorted(_FIXED.keys() & keys.split(",")):
            reason, where = _FIXED[key]
            if where is None or places & {ANYWHERE, *where.split()}:
                yield action, reason
    for *pair, key in clashes(keymap):
        moved = [each for each in keymap if each in pair]
        gaining = [each for each in moved if key not in ACTIONS[each].keys.split(",")]
        for action in gaining[-1:]:
            pair.remove(action)
            yield action, msg('"{key}" clashes with {action}', key=key, action=pair[0])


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
        raise BadKey(msg('"{key}" is not a key', key=key[:20]))
    if "shift" in held and base not in _NAMED:
        raise BadKey(
            msg('"{key}" would differ from "{base}" only by case', key=key[:20], base=base)
        )
    key = "+".join([*(each for each in _MODIFIERS if each in held), base])
    if not _reaches_programs(base, held):
        raise BadKey(msg('"{key}" is not sent by most terminals', key=key))
    return _SENT_AS.get(key, key)


def _reaches_programs(base: str, held: set[str]) -> bool:
    """Whether an xterm sends this key as bytes of its own. Most terminals follow it."""
    if base in _WITH_CODES:
        kept_by_terminal = held == {"shift"} and base in ("insert", "pageup", "pagedown")
        # A modified F3 is sent as the same bytes as a report of the cursor's position.
        return not (kept_by_terminal or (held and base == "f3"))
    if base in _RARE:
        return False
    if "shift" in held:
        return base == "tab" and held == {"shift"}
    if "ctrl" in held:
        is_letter = len(base) == 1 and base in ascii_lowercase
        return (is_letter or base == "space") and not ("alt" in held and base in ("h", "i", "m"))
    return not (held and base == "escape")
