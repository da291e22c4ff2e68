"""A position of a lesson or a review, laid out as a table with a caption."""

from msgspec.structs import replace

from engine.messages import Text
from net import MatchScene, Scene
from tui.common.models.hand import Hand
from tui.common.models.parts import Remark
from tui.common.models.table import StatusLine
from tui.common.presenters.lobby import notice
from tui.common.presenters.table import scene_of
from tui.web import intents, models
from tui.web.screens import panels
from tui.web.screens.table import table


def study(
    room: Scene, match: MatchScene, hand: Hand, heading: Text, status: Text, caption: list[Remark]
) -> models.TablePage:
    """`room` is the real table, whose chat and notices still reach the visitor."""
    page = table(scene_of(match), match, replace(hand), scores_read=False)
    if told := notice(room):
        caption = [Remark(told, "warning"), *caption]
    return replace(
        page,
        **panels.room(room),
        heading=heading,
        subheading=page.heading,
        menu=[],
        my_turn=False,  # Only a real turn chimes.
        call=StatusLine("waiting", status),
        hand=hand,
        between_rounds=False,
        study=models.Study(caption, intents.CloseStudy()),
    )
