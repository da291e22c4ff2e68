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
from engine.messages import Text, capitalised, commas, msg, sentences
from net import (
    Code,
    OchoError,
    Refused,
    Versioned,
    check_name,
    config_folder,
    fit_name,
    plain,
    read_versioned,
    unwritable,
    write_private,
)

FORMAT = 1
LAST = "last"
CUSTOM = "custom"
"""What rules are called that match no preset."""

_SAVED, _LAST = "presets.json", "last-rules.json"


class _Named(msgspec.Struct, frozen=True):
    name: str
    rules: Rules


class _PresetFile(Versioned):
    presets: list[_Named]


def presets(game: str) -> dict[str, Preset]:
    """The game's own, the saved ones, and last the last rules, if they are none of those."""
    found = dict(GAMES[game].presets)
    with suppress(OchoError):  # `preset_faults` tells of it.
        for each in _usable(_SAVED):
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
        _check(_LAST, key, games)
        return last_rules(game)
    names: list[str] = []
    for each in games:
        if key in (offered := presets(each)):
            return rules_of(each, offered[key])
        names += offered
    _check(_SAVED, key, games)
    typed, choice = repr(name[:20]), commas(dict.fromkeys([*names, LAST]))
    raise BadRules(
        msg(
            "{game} has no preset {name}: choose one of {names}.",
            game=GAMES[game].title,
            name=typed,
            names=choice,
        )
        if game
        else msg("There is no preset {name}: choose one of {names}.", name=typed, names=choice)
    )


def preset_faults() -> list[Text]:
    """Why a file of presets, or a preset in one, is not on offer."""
    faults = []
    for file in (_SAVED, _LAST):
        try:
            faults += [fault for each in _read(file) if (fault := _fault(file, each))]
        except OchoError as error:
            faults.append(error.message)
    return faults


def is_saved(name: str, game: str) -> bool:
    return _key(name) in presets(game).keys() - {*GAMES[game].presets, LAST}


def save_preset(name: str, rules: Rules) -> str:
    """Save rules, in place of any of that game and name. Returns the name. Raises `OchoError`."""
    name = plain(check_name(name))
    if _key(name) in (LAST, CUSTOM, *(each for game in GAMES.values() for each in game.presets)):
        raise Refused(
            Code.NAME, msg("The name {name} is taken by Ocho itself: choose another.", name=name)
        )
    _write(_SAVED, [*_without(name, rules.name), _Named(name, rules.in_full())])
    return name


def delete_preset(name: str, game: str) -> None:
    """Raises `OchoError`."""
    _write(_SAVED, _without(name, game))


def last_rules(game: str | None = None) -> Rules:
    """Those of the table last sat at, or the standard ones."""
    with suppress(OchoError):
        for each in _usable(_LAST):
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


def describe(rules: Rules) -> Text:
    """The meaning of a preset that a player made."""
    return capitalised(commas(rules.differences())) or msg("The standard rules")


def _preset(name: str, rules: Rules) -> Preset:
    title, meaning = msg("Last used") if name == LAST else name, describe(rules)
    return Preset(_key(name), title, meaning, rules.options, rules.rounds, rules.target)


def _without(name: str, game: str) -> list[_Named]:
    return [
        each for each in _read(_SAVED) if (_key(each.name), each.rules.name) != (_key(name), game)
    ]


def _usable(file: str) -> list[_Named]:
    """Rules that this release cannot play stay in the file, and are not used."""
    usable = []
    for each in _read(file):
        if not _fault(file, each):
            rules = each.rules
            rounds = None if rules.rounds == rules.game.rounds else rules.rounds
            rules = replace(rules, options=rules.changed, rounds=rounds)
            usable.append(_Named(check_name(each.name), rules))
    return usable


def _fault(file: str, preset: _Named) -> Text | None:
    try:
        preset.rules.check()
        check_name(preset.name)
    except (BadRules, Refused) as error:
        name, path = fit_name(preset.name), str(_path(file))
        unusable = msg('The preset "{name}" in {path} cannot be used.', name=name, path=path)
        return sentences(unusable, error.message)
    return None


def _check(file: str, key: str, games: list[str]) -> None:
    """Raise `OchoError` if the file, or this preset in it, cannot be used."""
    for each in _read(file):
        of_another_game = each.rules.name in GAMES.keys() - games
        if _key(each.name) == key and not of_another_game and (fault := _fault(file, each)):
            raise OchoError(fault)


def _path(file: str) -> Path:
    return config_folder() / file


def _read(file: str) -> list[_Named]:
    stored = read_versioned(_path(file), _PresetFile, FORMAT, msg("Mend it, or move it away."))
    return stored.presets if stored else []


def _write(file: str, named: list[_Named]) -> None:
    text = msgspec.json.format(msgspec.json.encode(_PresetFile(FORMAT, named)))
    try:
        write_private(_path(file).resolve(), text + b"\n")
    except OSError as error:
        raise OchoError(unwritable(_path(file), error)) from error
