"""The evening: its standings after a match, and the podium at its end."""

from msgspec import Struct

from engine.messages import Text


class EveningRow(Struct, kw_only=True):
    name: str
    bot: bool
    mine: bool
    place: int | None
    """Among the people, from 1. A bot has none."""
    points: int
    score: Text
    """The points, in words."""
    gain: int
    """From the match that has just ended."""


class EveningTable(Struct, kw_only=True):
    title: Text
    rows: list[EveningRow]
    """The most points first."""
    upcoming: Text
    """What the next match will be. Empty after the last."""


class AwardLine(Struct):
    title: Text
    name: str
    feat: Text


class Podium(Struct, kw_only=True):
    title: Text
    """Who has won the evening."""
    winners: list[str]
    won: bool
    """The viewer is one of them."""
    steps: list[EveningRow]
    """At most three, the highest first. Bots stand only where no person does."""
    others: list[EveningRow]
    note: Text
    awards: list[AwardLine]
    recap: Text
    """A few lines to paste into a chat."""
