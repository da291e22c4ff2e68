"""What the full screen says of languages.

It cannot show one that is written from right to left. Textual lays out cells from the left, and a
terminal that reorders text does so for a whole row, across the borders of panels.
"""

from engine.messages import Text, msg
from tui.common.text.language import viewer_language

ENGLISH_INSTEAD = msg(
    "The full screen cannot show Persian. It works in a browser, and with --plain."
)


def language_hint(chosen: str) -> Text:
    if chosen != viewer_language().tag:
        return ENGLISH_INSTEAD
    return msg("Each person at a table reads their own.")
