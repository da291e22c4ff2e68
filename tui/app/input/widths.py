"""Keeping a row in place when the terminal and Textual disagree on how wide some text is.

tmux gives an emoji with a skin tone four cells and Textual gives it two, which would push the rest
of the row aside. So after such text the cursor is put where Textual believes it to be.
"""

import re

from rich.cells import cell_len

_AGREED = "\x00-\u02ff\u0370-\u0482\u2010-\u2027\u2030-\u205e\u2190-\u27bf"
"""Latin, Greek and Cyrillic letters, punctuation, and the symbols that Ocho draws with."""
_ESCAPE = r"\x1b(?:\[[0-?]*[ -/]*[@-~]|\][^\a]*\a)"
# The character before may be the one that an accent or a variation selector belongs to.
_ESCAPE_OR_DOUBTFUL = re.compile(rf"{_ESCAPE}|([^\x00-\x1f]?[^{_AGREED}]+)")
_DOUBTFUL = re.compile(f"[^{_AGREED}]")
_SAVE, _RESTORE = "\x1b7", "\x1b8"


def hold_columns(output: str) -> str:
    return _ESCAPE_OR_DOUBTFUL.sub(_held, output) if _DOUBTFUL.search(output) else output


def _held(found: re.Match[str]) -> str:
    """The cells are blanked first, in case the terminal draws the text narrower."""
    if not (found[1] and (width := cell_len(found[1]))):
        return found[0]
    return f"{_SAVE}{' ' * width}{_RESTORE}{_SAVE}{found[1]}{_RESTORE}\x1b[{width}C"
