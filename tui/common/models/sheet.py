"""The score sheet."""

from msgspec import Struct

from tui.common.models.parts import Button, Grid, Remark


class Standing(Struct):
    name: str
    bot: bool
    notes: list[str]
    won: bool
    cards: list[str]
    counted: str
    gain: str
    total: int


class Sheet(Struct):
    title: str
    won: bool
    standings: list[Standing]
    remarks: list[Remark]
    grids: list[Grid]
    buttons: list[Button]
