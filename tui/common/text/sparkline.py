"""A trend as text, since Textual's own sparkline is a widget and cannot go in a line or a cell."""

from collections.abc import Sequence

_BARS = "▁▂▃▄▅▆"  # None is tall enough to touch the row above.


def sparkline(values: Sequence[float]) -> str:
    low, high = min(values, default=0), max(values, default=0)
    heights = ((each - low) / (high - low) if high > low else 0.5 for each in values)
    return "".join(_BARS[round(height * (len(_BARS) - 1))] for height in heights)
