"""The score sheet."""

from msgspec import Struct

from tui.common.models.parts import Button, Grid, Remark


class ScoreRow(Struct):
    name: str
    bot: bool
    notes: list[str]
    won: bool
    cards: list[str]
    counted: str
    gain: str
    total: int


class ScoreSheet(Struct):
    title: str
    won: bool
    standings: list[ScoreRow]
    remarks: list[Remark]
    grids: list[Grid]
    buttons: list[Button]
