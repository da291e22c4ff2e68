"""Colours for a terminal that has fewer than 24 bits of them.

Textual caches a style's escape code for the whole process, in the colours of the first terminal
that drew it. So every app draws in full colour, and its driver reduces what it writes.
"""

import re
from functools import lru_cache

from rich.color import Color, ColorSystem

_TRUE_COLOUR = re.compile(r"(?<=[\[;])([34])8;2;(\d+);(\d+);(\d+)(?=[;m])")
_STYLE = re.compile(r"\x1b\[[\d;]{10,}m")


def fit_colours(output: str, system: ColorSystem) -> str:
    if system is ColorSystem.TRUECOLOR:
        return output
    return _STYLE.sub(lambda style: _reduced(style[0], system), output)


@lru_cache(maxsize=4096)
def _reduced(style: str, system: ColorSystem) -> str:
    def nearest(found: re.Match[str]) -> str:
        colour = Color.from_rgb(*map(int, found.groups()[1:])).downgrade(system)
        return ";".join(colour.get_ansi_codes(foreground=found[1] == "3"))

    return _TRUE_COLOUR.sub(nearest, style)
