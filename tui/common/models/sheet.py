"""The score sheet."""

from msgspec import Struct

from engine.messages import Text
from engine.moves import Card
from tui.common.models.evening import EveningTable
from tui.common.models.parts import Button, Grid, Remark


class ScoreRow(Struct, kw_only=True):
    seat: int
    name: str
    bot: bool
    notes: list[Text]
    won: bool
    cards: list[Card]
    """Those that the viewer may see, sorted."""
    unseen: Text
    """How many other cards the hand has, if any."""
    went_out: bool
    value: int | None
    """What the cards are worth. None unless a round has just been scored by its cards."""
    counted: bool
    """Whether that value went to the winner, which a partner's does not."""
    working: str
    """The sum behind a value that was counted, such as "5 + 3 = 8"."""
    place: Text
    gain: int
    """From the round that has just ended."""
    rounds: dict[int, int]
    """The points of the last few rounds, by their numbers."""
    total: int
    rating: str = ""
    change: str = ""
    """At the end of a match that is rated for this player: the new rating, and such as "+12"."""


class ScoreSheet(Struct, kw_only=True):
    title: Text
    """Who has just won. Empty in the middle of a round."""
    won: bool
    standings: list[ScoreRow]
    """The leader is first."""
    remarks: list[Remark]
    scoring: Text
    """How the round's points were counted, unless that goes without saying."""
    tally: Text
    roster: Text
    winners: list[str] = []
    """Of the match, once it is over, unless it is drawn."""
    evening: EveningTable | None = None
    buttons: list[Button] = []
    grids: list[Grid] = []
    """For a front end that shows the rounds and the tally as tables of their own."""
