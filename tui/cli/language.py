"""The language in which a command speaks."""

import os
import sys

from net import config_folder
from tui.common.text.language import switch_language
from tui.common.text.locales import own_language

_ALWAYS_ENGLISH = {"--help", "-h", "--json", "--headless"}


def speak_own_language() -> None:
    """Raises `OchoError` if OCHO_LANGUAGE names no language of ours."""
    if _ALWAYS_ENGLISH & set(sys.argv):
        return
    switch_language(own_language(_setting()))


def _setting() -> str:
    """Commands that only print would otherwise load the settings' code for nothing."""
    if not os.path.isfile(config_folder() / "settings.toml"):  # noqa: PTH113 (it never raises)
        return ""
    from tui.common.config.settings import saved_language

    return saved_language()
