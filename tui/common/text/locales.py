"""Which of our languages a person reads, by their setting, their system or their browser."""

import os
import re
import sys
from collections.abc import Iterable, Mapping

from engine.messages import ENGLISH, any_of, msg
from net import OchoError, plain
from tui.common.text.language import LANGUAGES

LOCALE_VARIABLES = ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")


def match_language(name: str) -> str | None:
    """The tag for a locale's name, such as "sr_RS.UTF-8@latin" or "fa-IR", if we have it."""
    language, *rest = re.split(r"[-_.@]", plain(name).lower())
    in_latin = [f"{language}-Latn"] if {"latn", "latin"} & set(rest) else []
    return next((tag for tag in (*in_latin, language) if tag in LANGUAGES), None)


def first_language(names: Iterable[str]) -> str:
    return next(filter(None, map(match_language, names)), ENGLISH.tag)


def locale_language(environ: Mapping[str, str]) -> str:
    """The first of the variables that is set decides. `LANGUAGE` can hold a list."""
    return first_language(next(filter(None, map(environ.get, LOCALE_VARIABLES)), "").split(":"))


def own_language(setting: str) -> str:
    """The language of the person at this machine. Raises `OchoError`."""
    if asked := os.environ.get("OCHO_LANGUAGE", "").strip():
        if tag := match_language(asked):
            return tag
        raise OchoError(
            msg(
                '{setting} cannot be "{value}". Use {allowed}.',
                setting="OCHO_LANGUAGE",
                value=plain(asked)[:40],
                allowed=any_of(LANGUAGES),
            )
        )
    return setting or _system_language()


def _system_language() -> str:
    if sys.platform == "win32" and not any(map(os.environ.get, LOCALE_VARIABLES)):
        import ctypes

        name = ctypes.create_unicode_buffer(85)  # LOCALE_NAME_MAX_LENGTH
        kernel = ctypes.windll.kernel32
        kernel.LCIDToLocaleName(kernel.GetUserDefaultUILanguage(), name, len(name), 0)
        return first_language([name.value])
    return locale_language(os.environ)
