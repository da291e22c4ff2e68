"""The lobby."""

from collections.abc import Mapping, Sequence

from msgspec import Struct

from engine.messages import Text
from tui.common.intents.base import Intent
from tui.common.models.parts import Button, Grid, Remark

Offers = Mapping[str, Intent | None]
"""What the viewer may do, by the action's name in `tui.common.config.keys`.

An action that is None is theirs but is not possible now. One that is missing is not theirs.
"""


class LobbySeat(Struct, frozen=True):
    name: str
    bot: bool
    notes: Sequence[Text]
    levels: Sequence[Button]
    """One for each level of a bot, if the viewer may choose."""
    offers: Offers


class LobbyView(Struct, frozen=True):
    heading: Text
    game: Text
    """With the name of its preset, if that has house rules."""
    length: Text
    differences: Sequence[Text]
    """Whatever else is not as usual, in a few words each."""
    estimate: Text
    """How long a match would take. Empty while too few are seated to tell."""
    house_rules: Sequence[tuple[Text, Text]]
    """Each with its meaning."""
    dealer: Text
    """Who will deal, and so who can see the cards."""
    seal: Text
    """The label of the switch for that."""
    seats: Sequence[LobbySeat]
    free: Sequence[Sequence[Text]]
    """The notes of each seat that nobody has."""
    watchers: Text
    removed: Sequence[Button]
    """For the owner: a button to let in each person who was removed."""
    ranking: Grid
    state: Remark
    """What the lobby is waiting for."""
    start: Text
    """The label of the button that starts the match."""
    offers: Offers
