"""The language in which a command speaks."""

import sys

from net.errors import OchoError
from tui.common.text.language import switch_language
from tui.common.text.locales import own_language

_ALWAYS_ENGLISH = {"--help", "-h", "--json", "--headless"}


def speak_own_language() -> None:
    """Raises `OchoError` if OCHO_LANGUAGE names no language of ours."""
    if _ALWAYS_ENGLISH & set(sys.argv):
        return
    from tui.common.config.settings import load_settings

    try:
        setting = load_settings().language
    except OchoError:  # Whatever needs the other settings says what is wrong with the file.
        setting = ""
    switch_language(own_language(setting))
