"""The language in which a command speaks."""

import sys

from tui.common.text.language import switch_language
from tui.common.text.locales import own_language

_ALWAYS_ENGLISH = {"--help", "-h", "--json", "--headless"}


def speak_own_language() -> None:
    """Raises `OchoError` if OCHO_LANGUAGE names no language of ours."""
    if _ALWAYS_ENGLISH & set(sys.argv):
        return
    from tui.common.config.settings import saved_language

    switch_language(own_language(saved_language()))
