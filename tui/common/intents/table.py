"""What a person does at the table, apart from playing cards."""

from tui.common.intents.base import Intent


class GoOn(Intent):
    """From the score sheet to the next round, the next match, the podium or the lobby."""


class ChangeGame(Intent):
    """From the scores of a match to the lobby, which waits for its owner to start the next."""


class LeaveTable(Intent):
    pass


TableIntent = GoOn | ChangeGame | LeaveTable
