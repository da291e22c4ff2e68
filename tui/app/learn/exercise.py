"""What a lesson and a retry have in common: a table with a caption, which can be started again."""

from collections.abc import Sequence

from engine.messages import pmsg
from net import Scene
from tui.app.board.play import PlayScreen
from tui.app.learn.caption import Caption
from tui.app.widgets.buttons import BarButton
from tui.common.controllers.hand import HandController, Playable


class ExerciseScreen(PlayScreen):
    """A subclass has an `action_again`."""

    def __init__(self, game: str, table: Playable, hand: HandController | None = None) -> None:
        super().__init__(game, table, hand)
        self._caption = Caption()

    def on_mount(self) -> None:
        self.query_one("#play").mount(self._caption, before=self.hand)

    def menu(self, scene: Scene) -> Sequence[BarButton]:
        return [
            BarButton("lesson_again", pmsg("button", "again"), "again"),
            BarButton("help", pmsg("button", "help"), "help"),
            BarButton("leave", pmsg("button", "leave"), "dismiss"),
        ]
