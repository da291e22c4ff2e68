"""What a person does in the lobby."""

from tui.common.intents.base import Intent


class Set(Intent):
    """One field of the lobby's form."""

    name: str
    value: str


class StartMatch(Intent):
    pass


class NextPreset(Intent):
    pass


class AnswerApplicant(Intent):
    """Admit someone to the table's club, or refuse them."""

    identity: bytes
    admitted: bool


LobbyIntent = Set | StartMatch | NextPreset | AnswerApplicant
