"""The lobby."""

from msgspec import Struct

from tui.common.models.parts import Button


class Chair(Struct):
    name: str
    bot: bool
    notes: list[str]
    levels: list[Button]
    tools: list[Button]
