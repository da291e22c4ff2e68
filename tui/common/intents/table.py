"""What a person does at the table, apart from playing cards."""

from tui.common.intents.base import Intent


class GoOn(Intent):
    """From the score sheet to the next round, or to the lobby after the last."""


class LeaveTable(Intent):
    pass


TableIntent = GoOn | LeaveTable
