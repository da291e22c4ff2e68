"""Rules that have a name: the games' own, those that the player saved, and the last ones used.

The last rules have a file of their own, since any table may write it at any time, and must never
undo a preset that another terminal has just saved. Both state every option, so that a default
that changes does not change them.
"""

from contextlib import suppress
from pathlib import Path

import msgspec
from msgspec.structs import replace

from engine.catalog import GAMES
from engine.errors import BadRules
from engine.game import Preset
from engine.match import Rules
from engine.messages import commas
from net.errors import Code, OchoError, Refused
from net.store.folders import config_folder, write_private
from net.text import check_name, plain
from tui.common.text.language import render

FORMAT = 1
LAST = "last"
CUSTOM = "custom"
"""What rules are called that match no preset."""

_SAVED, _LAST = "presets.json", "last-rules.json"


class _Header(msgspec.Struct):
    format: int


class _Named(msgspec.Struct, frozen=True):
    name: str
    rules: Rules


class _File(_Header):
    presets: list[_Named]


def presets(game: str) -> dict[str, Preset]:
    """The game's own, the saved ones, and last the last rules, if they are none of those."""
    found = dict(GAMES[game].presets)
    with suppress(OchoError):  # It is named when a preset is saved, or asked for by a flag.
        for each in _usable(_read(_SAVED)):
            if each.rules.name == game:
                found.setdefault(_key(each.name), _preset(each.name, each.rules))
    last = last_rules(game)
    if not any(rules_of(game, each).in_full() == last.in_full() for each in found.values()):
        found[LAST] = _preset(LAST, last)
    return found


def rules_of(game: str, preset: Preset) -> Rules:
    return Rules(game, dict(preset.options), preset.rounds, preset.target)


def find_preset(name: str, game: str | None = None) -> Rules:
    """With no game, of the first that has such a preset. Raises `BadRules` or `OchoError`."""
    key, games = _key(name), [game] if game else list(GAMES)
    if key == LAST:
        return last_rules(game)
    names: list[str] = []
    for each in games:
        if key in (offered := presets(each)):
            return rules_of(each, offered[key])
        names += offered
    _read(_SAVED)
    whose = f"{GAMES[game].title} has" if game else "There is"
    choice = ", ".join(dict.fromkeys([*names, LAST]))
    raise BadRules(f"{whose} no preset {name[:20]!r}: choose one of {choice}.")


def is_saved(name: str, game: str) -> bool:
    return _key(name) in presets(game).keys() - {*GAMES[game].presets, LAST}


def save_preset(name: str, rules: Rules) -> str:
    """Save rules, in place of any of that game and name. Returns the name. Raises `OchoError`."""
    name = plain(check_name(name))
    if _key(name) in (LAST, CUSTOM, *(each for game in GAMES.values() for each in game.presets)):
        raise Refused(Code.NAME, f"The name {name} is taken by Ocho itself: choose another.")
    _write(_SAVED, [*_without(name, rules.name), _Named(name, rules.in_full())])
    return name


def delete_preset(name: str, game: str) -> None:
    """Raises `OchoError`."""
    _write(_SAVED, _without(name, game))


def last_rules(game: str | None = None) -> Rules:
    """Those of the table last sat at, or the standard ones."""
    with suppress(OchoError):
        for each in _usable(_read(_LAST)):
            if game in (None, each.rules.name):
                return each.rules
    return Rules(game) if game else Rules()


def note_rules(rules: Rules) -> None:
    """Remember these as the last rules. It is a convenience, so a failure is passed over."""
    if rules.in_full() != last_rules().in_full():
        with suppress(OchoError):
            others = (each for each in _read(_LAST) if each.rules.name != rules.name)
            _write(_LAST, [_Named(LAST, rules.in_full()), *others])


def _key(name: str) -> str:
    return plain(name).casefold()


def _preset(name: str, rules: Rules) -> Preset:
    meaning = render(commas(rules.differences())).capitalize() or "The standard rules"
    title = "Last used" if name == LAST else name
    return Preset(_key(name), title, meaning, rules.options, rules.rounds, rules.target)


def _without(name: str, game: str) -> list[_Named]:
    return [
        each for each in _read(_SAVED) if (_key(each.name), each.rules.name) != (_key(name), game)
    ]


def _usable(stored: list[_Named]) -> list[_Named]:
    """Rules with a game or an option that this release lacks stay in the file, and are not used."""
    usable = []
    for each in stored:
        with suppress(BadRules, Refused):
            (rules := each.rules).check()
            rounds = None if rules.rounds == rules.game.rounds else rules.rounds
            rules = replace(rules, options=rules.changed, rounds=rounds)
            usable.append(_Named(check_name(each.name), rules))
    return usable


def _path(file: str) -> Path:
    return config_folder() / file


def _read(file: str) -> list[_Named]:
    try:
        text = _path(file).read_text(encoding="utf-8-sig")
        if msgspec.json.decode(text, type=_Header).format <= FORMAT:
            return msgspec.json.decode(text, type=_File).presets
        cause = "is from a newer release: upgrade Ocho"
    except FileNotFoundError:
        return []
    except OSError as error:
        cause = f"cannot be read: {error.strerror}"
    except (ValueError, msgspec.DecodeError, RecursionError) as error:
        cause = f"is damaged ({error}): mend it, or move it away"
    raise OchoError(f"{_path(file)} {cause}.")


def _write(file: str, named: list[_Named]) -> None:
    text = msgspec.json.format(msgspec.json.encode(_File(FORMAT, named)))
    try:
        write_private(_path(file).resolve(), text + b"\n")
    except OSError as error:
        raise OchoError(f"{_path(file)} cannot be saved: {error.strerror}.") from error
