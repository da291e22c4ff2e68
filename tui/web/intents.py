"""Everything that a page can ask for. Most come to it inside a button, and are sent back as is."""

from typing import Annotated, Literal

from msgspec import Meta

from tui.common.intents.base import Intent, Request
from tui.common.intents.hand import HandIntent
from tui.common.intents.lobby import LobbyIntent
from tui.common.intents.table import TableIntent


class PagePing(Intent, tag="Ping"):
    pass


class Prefer(Intent):
    """The page keeps these, and says them whenever it connects."""

    colour_blind: bool = False
    by_suit: bool = False


class EntranceAnswer(Intent, tag="Answer"):
    """To the question at the entrance."""

    text: str


class SendChat(Intent, tag="Say"):
    id: Annotated[str, Meta(max_length=32)]
    """A line that is sent again, because the page heard no receipt, is said once."""
    text: str


class OpenLesson(Intent):
    number: int


class OpenReview(Intent):
    pass


class StudyStep(Intent):
    """To the next exercise or finding, or to the finding before."""

    way: Literal[-1, 1] = 1


class StudyAgain(Intent):
    """Play the position from its start."""


class CloseStudy(Intent):
    pass


StudyIntent = StudyStep | StudyAgain | CloseStudy
_PageIntent = PagePing | Prefer | EntranceAnswer | SendChat | OpenLesson | OpenReview | StudyIntent
Ask = _PageIntent | Request | HandIntent | LobbyIntent | TableIntent
