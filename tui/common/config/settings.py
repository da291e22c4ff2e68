"""A person's preferences and keys, in a TOML file that they may edit by hand.

Names and values are read in any letter case and spelling, above `[keys]` or below it. Saving reads
the file first, so it never replaces one that it does not understand, and then changes only the
values that differ, which keeps comments and unknown names.
"""

import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Literal

from engine.messages import MessageError, Text, any_of, commas, full_stop, msg, sentences
from net import (
    OchoError,
    check_name,
    clean,
    config_folder,
    is_visitor,
    plain,
    unwritable,
    write_private,
)
from tui.common.config.edited import Edited
from tui.common.config.keys import ACTIONS
from tui.common.text.language import LANGUAGES, render
from tui.common.text.locales import match_language

FORMAT = 1
THEMES = ("midnight", "felt", "ember", "paper", "daylight")
CARD_BACKS = ("weave", "dots", "waves", "stars", "plain")
SORTS = ("rank", "suit")


@dataclass(frozen=True)
class Settings:
    name: str = ""
    """Empty means the profile used last, or else the login name."""
    theme: str = "midnight"
    card_back: str = "weave"
    colour_blind: bool = False
    four_colour: bool = False
    ascii_only: bool = False
    animations: bool = True
    bell: bool = True
    sort: Literal["rank", "suit"] = "rank"
    hosting: bool = True
    language: str = ""
    """Empty means the system's."""
    keys: Mapping[str, str] = field(default_factory=dict)
    """The actions that have other keys than usual. Only a visitor's are changed by saving."""


_HEADING = msg("Ocho's settings. Edit them here or in the game, which keeps your comments.")
_HELP = {
    "format": msg("The version of this file's layout. Leave it as it is."),
    "name": msg("What other players call you. Empty means the name that you used last."),
    "language": msg("One of {tags}. Empty means your system's language.", tags=commas(LANGUAGES)),
    "theme": msg("One of {themes}. The last two are light.", themes=commas(THEMES)),
    "card_back": msg("One of {backs}.", backs=commas(CARD_BACKS)),
    "colour_blind": msg("Card colours that are easier to tell apart."),
    "four_colour": msg("A colour for each suit in Otava."),
    "ascii_only": msg("Draw without box or suit symbols."),
    "animations": msg("Show cards moving."),
    "bell": msg("Ring when it is your turn."),
    "sort": msg("Order your hand by {rank} or by {suit}.", rank="rank", suit="suit"),
    "hosting": msg("Be ready to host someone else's table, if its host leaves or is lost."),
}
_KEYS_HELP = msg(
    "Your own keys. Take the # off a line and change its key; put commas between several."
)
_MOST_REMARKS = 10
_CHOICES = {"theme": THEMES, "card_back": CARD_BACKS, "sort": SORTS}
_SWITCH = dict.fromkeys(["true", "yes", "on", "1"], True) | dict.fromkeys(
    ["false", "no", "off", "0"], False
)

_Place = tuple[str, ...]
"""Where a value stands: the name of its table, if any, and its own, as the person wrote them."""


@dataclass
class _SettingsFile:
    edited: Edited
    values: dict[str, Any] = field(default_factory=dict)
    places: dict[str, _Place] = field(default_factory=dict)
    """Where each setting and each action is written."""
    keys: dict[str, str] = field(default_factory=dict)
    ignored: list[tuple[str, Text]] = field(default_factory=list)
    """Names as they are written, each with the reason."""


def load_settings(remark: Callable[[Text], None] = lambda _: None) -> Settings:
    """The saved settings, with defaults for any that are missing. Raises `OchoError`.

    A line that names nothing, or keys that cannot be had, is remarked on and passed over.
    """
    file = _understand(Edited.read(settings_path()))
    for name, cause in file.ignored[:_MOST_REMARKS]:
        remark(file.edited.fault(name, cause).message)
    file.values.pop("format", None)
    return Settings(**file.values, keys=file.keys)


def saved_language() -> str:
    """Empty if the file cannot be read. Whatever needs the other settings says why."""
    try:
        return load_settings().language
    except OchoError:
        return ""


def save_settings(settings: Settings) -> None:
    """Write the settings. Raises `OchoError`, and changes nothing, if the file is unreadable."""
    path = settings_path()
    file = _understand(Edited.read(path))
    wanted = {key: FORMAT if key == "format" else getattr(settings, key) for key in _HELP}
    by_hand = file.edited.text.strip() and not is_visitor()
    text = _changed(file, wanted) if by_hand else _explained(wanted, settings.keys)
    _understand(Edited.parse(path, text))  # Never write what the next start would refuse.
    if "\r\n" in file.edited.text:
        text = text.replace("\n", "\r\n")
    try:
        write_private(path.resolve(), text.encode())  # Resolved, as dotfiles are often links.
    except OSError as error:
        raise OchoError(sentences(unwritable(path, error), msg("Check its folder."))) from error


def with_keys(settings: Settings, line: str) -> Settings:
    """The settings after a line such as `draw = f`. Raises `OchoError`."""
    from tui.common.config.keymap import BadKey, read_keys, refusals

    name, _, written = (part.strip() for part in line.partition("="))
    if (action := _key(name)) not in ACTIONS:
        raise OchoError(_unknown(("keys", name)))
    try:
        keys = {each: key for each, key in settings.keys.items() if each != action}
        keys[action] = read_keys(written[1:-1] if re.fullmatch(r'".+"', written) else written)
    except BadKey as error:
        raise OchoError(full_stop(error.message)) from None
    if refusal := next(refusals(keys), None):
        raise OchoError(full_stop(refusal[1]))
    return replace(settings, keys=keys)


def settings_path() -> Path:
    return config_folder() / "settings.toml"


def _explained(wanted: Mapping[str, Any], keymap: Mapping[str, str]) -> str:
    from tomlkit import dumps

    lines = [f"# {render(_HEADING)}\n"]
    lines += (f"\n# {render(_HELP[key])}\n{dumps({key: wanted[key]})}" for key in wanted)
    lines.append(f"\n# {render(_KEYS_HELP)}\n[keys]\n")
    for name, action in ACTIONS.items():
        line = dumps({name: keymap.get(name, action.keys)}).strip()
        lines.append(f"{'' if name in keymap else '# '}{line:<32} # {render(action.meaning)}\n")
    return "".join(lines)


def _changed(file: _SettingsFile, wanted: Mapping[str, Any]) -> str:
    import tomlkit

    try:
        document: Any = tomlkit.parse(file.edited.text.replace("\r\n", "\n"))
    except (ValueError, RecursionError) as error:  # It follows fewer brackets than `tomllib`.
        raise OchoError(
            msg(
                "{path} cannot be saved: a value in it has too many brackets. Remove it.",
                path=str(file.edited.path),
            )
        ) from error
    for key, value in wanted.items():
        if file.values.get(key) != value:
            *table, name = file.places.get(key, (key,))
            (document[table[0]] if table else document)[name] = value
    return str(document.as_string())


def _understand(edited: Edited) -> _SettingsFile:
    file = _SettingsFile(edited)
    # The format comes first, since a newer one may allow values that this one does not.
    for place, written in sorted(_entries(edited), key=lambda each: _key(each[0][-1]) != "format"):
        name, key = place[-1], _key(place[-1])
        if key in ACTIONS:
            _take_keys(file, place, written)
        elif key not in _HELP:
            file.ignored.append((name, _unknown(place)))
        elif key in file.places:
            raise edited.fault(name, _twice(key))
        else:
            try:
                file.values[key], file.places[key] = _value(key, written), place
            except MessageError as error:
                raise edited.fault(name, error.message) from error
    if file.keys:
        from tui.common.config.keymap import refusals

        for action, cause in list(refusals(file.keys)):
            del file.keys[action]
            _keep_usual(file, file.places[action][-1], cause)
    return file


def _unknown(place: _Place) -> Text:
    name = clean(place[-1])[:40]
    if len(place) > 1:
        return msg('"{name}" is not an action, and is ignored.', name=name)
    return msg('"{name}" is not a setting, and is ignored.', name=name)


def _twice(name: str) -> Text:
    return msg("{name} is set twice. Remove one.", name=name)


def _entries(edited: Edited) -> Iterator[tuple[_Place, object]]:
    for name, written in edited.table.items():
        if _key(name) == "keys" and isinstance(written, dict):
            yield from (((name, inner), value) for inner, value in written.items())
        else:
            yield (name,), written


def _take_keys(file: _SettingsFile, place: _Place, written: object) -> None:
    from tui.common.config.keymap import BadKey, read_keys

    name, action = place[-1], _key(place[-1])
    if action in file.places:
        file.ignored.append((name, _twice(action)))
        return
    file.places[action] = place
    try:
        file.keys[action] = read_keys(written)
    except BadKey as error:
        _keep_usual(file, name, error.message)


def _keep_usual(file: _SettingsFile, name: str, cause: Text) -> None:
    action = _key(name)
    usual = ACTIONS[action].keys.replace(",", ", ")
    file.ignored.append(
        (
            name,
            msg('{cause}, so {action} stays on "{keys}".', cause=cause, action=action, keys=usual),
        )
    )


def _key(spelling: str) -> str:
    return re.sub("[- ]", "_", plain(spelling).lower()).replace("color", "colour")


def _value(key: str, written: object) -> object:
    """What a written value means. Raises `MessageError`, with advice."""
    text = "..."
    with suppress(ValueError, RecursionError):  # Too much for Python to write out.
        text = str(written)
    word = plain(text).lower()
    if key == "name":
        if not (type(written) is str or (type(written) is int and word != "...")):
            raise MessageError(
                msg("{setting} must be text, like {example}.", setting=key, example='name = "ana"')
            )
        return word and check_name(text)
    if key == "format" and word.isdecimal() and int(word) > FORMAT:
        raise MessageError(
            msg("format {number} is from a newer release. Upgrade Ocho.", number=word[:40])
        )
    if key == "format":
        meanings: dict[str, Any] = {str(FORMAT): FORMAT}
    elif key == "language":
        if not word or match_language(word):
            return match_language(word) or ""
        meanings = LANGUAGES
    elif key in _CHOICES:
        meanings = {choice: choice for choice in _CHOICES[key]}
    else:
        meanings = _SWITCH
    if word not in meanings:
        allowed = any_of(("true", "false") if meanings is _SWITCH else meanings)
        raise MessageError(
            msg(
                '{setting} cannot be "{value}". Use {allowed}.',
                setting=key,
                value=word[:40],
                allowed=allowed,
            )
        )
    return meanings[word]
