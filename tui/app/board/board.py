"""The layout of the table, which a live match, a replay and a lesson have in common."""

from collections.abc import Collection, Sequence
from typing import ClassVar

from textual import events, on
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Vertical, VerticalScroll
from textual.geometry import Size
from textual.widget import Widget

from engine.messages import msg
from net import MatchScene, Scene
from tui.app.board.felt import Felt
from tui.app.board.prompt import TurnLine
from tui.app.board.sheet import SheetPanel
from tui.app.board.stage import MatchEnd, Stage
from tui.app.board.story import MoveLog
from tui.app.board.top_bar import TopBar
from tui.app.keys import actions_of, bind
from tui.app.widgets.base import OchoScreen
from tui.app.widgets.buttons import BarButton, Buttons
from tui.app.widgets.chrome import content
from tui.app.widgets.hand import HandWidget
from tui.app.widgets.layouts import LAYOUTS, layout_for
from tui.common.models.evening import Podium
from tui.common.models.table import StatusLine, TableModel
from tui.common.presenters.sheet import present_sheet
from tui.common.presenters.table import present_table, scene_of


class BoardScreen(OchoScreen):
    CSS_PATH = "../board/board.tcss"
    AUTO_FOCUS = ""
    BINDINGS: ClassVar[list[BindingType]] = [bind("scores"), bind("moves", "log"), bind("help")]

    def __init__(self, game: str) -> None:
        super().__init__()
        self.scene: Scene | None = None
        self.table: TableModel
        """Made from the scene whenever the board is drawn."""
        self.scores_asked = self.log_asked = False
        self._plan = LAYOUTS[-1]
        self.hand = HandWidget()
        self._top_bar, self._felt, self._prompt = TopBar(), Felt(), TurnLine()
        self._sheet, self._buttons, self._side_log = SheetPanel(), Buttons(), MoveLog()
        self._scores = VerticalScroll(self._sheet, id="scores")
        self._stage = Stage()
        self._long_log = MoveLog(id="long-log")
        self._long_log.border_subtitle = content(
            msg("{key} back to the table", key=self.ocho.key("moves"))
        )
        self._laid_out = False
        self._fit(self.app.size)

    # What each kind of board provides

    def menu(self, scene: Scene) -> Sequence[BarButton]:
        raise NotImplementedError

    def buttons(self, scene: Scene) -> Sequence[BarButton]:
        raise NotImplementedError

    def status(self) -> StatusLine | None:
        """What the turn line says instead of the scene's own status."""
        return None

    def present(self, scene: Scene) -> TableModel:
        return present_table(scene)

    def staged(self) -> MatchEnd | Podium | None:
        """What is shown in place of the felt."""
        return None

    def beneath_log(self) -> ComposeResult:
        yield from ()

    def keep_focus(self, part: Widget | None) -> None:
        """`part` is what lies under the prompt: the hand, the score sheet, or nothing."""
        self.set_focus(part, scroll_visible=False)

    # Drawing

    def compose(self) -> ComposeResult:
        yield self._top_bar
        with Vertical(id="play"):
            yield self._felt
            yield self._stage
            yield self._long_log
            yield self._prompt
            yield self.hand
            yield self._scores
            yield self._buttons
        with Vertical(id="side"):
            yield self._side_log
            yield from self.beneath_log()

    @property
    def match(self) -> MatchScene:
        assert self.scene and self.scene.match
        return self.scene.match

    @property
    def shows_scores(self) -> bool:
        return self.scores_asked or self.match.between_rounds

    def show(self, scene: Scene) -> None:
        if scene.match:
            if scene.match.between_rounds:
                self.scores_asked = False
            self.scene = scene
            self.draw()

    def show_match(self, match: MatchScene) -> None:
        self.show(scene_of(match))

    def on_mount(self) -> None:
        self._laid_out = True
        self.draw()

    def on_resize(self, event: events.Resize) -> None:
        self._fit(event.size)
        self.draw()

    def _fit(self, size: Size) -> None:
        self._plan = layout_for(size)
        panel = self._plan.side_panel
        classes = {f"-{plan.name}": plan is self._plan for plan in LAYOUTS}
        self.update_classes(
            classes | {"-side-panel": panel, "-no-panel": not panel}, update=self._laid_out
        )

    @on(events.ScreenResume)
    def draw(self) -> None:
        if not (self._laid_out and self.scene):
            return
        scene, match, hand = self.scene, self.match, self.hand
        self.table = self.present(scene)
        holding = match.seat is not None and not self.shows_scores
        hand.display = holding
        staged = None if self.log_asked else self.staged()
        self._prompt.display = not isinstance(staged, Podium)
        self._scores.display = self.shows_scores and self._prompt.display
        self._felt.display, self._stage.display = not (self.log_asked or staged), bool(staged)
        self._long_log.display = self.log_asked
        if staged:
            self._stage.show(staged, self.ocho.settings.animations)
        if self.log_asked:
            self._long_log.show(match)
        hand.show(match, self._plan)
        self._draw_choice(scene)
        self._top_bar.show(self.table, self.menu(scene))
        self._prompt.show(scene, self.status())
        if self._plan.side_panel:
            self._side_log.show(match)
        if self.shows_scores:
            self._sheet.show(present_sheet(scene), match.rules.game)
        self.keep_focus(hand if holding else self._scores if self._scores.display else None)

    def on_hand_widget_changed(self) -> None:
        assert self.scene
        self.hand.repaint()
        self._draw_choice(self.scene)

    def _draw_choice(self, scene: Scene) -> None:
        """The parts that depend on what the player has chosen so far."""
        middle = self.hand.middle() if self.match.view else None
        self._felt.show(scene, self.table, middle, self._plan, self.ocho.settings.animations)
        self._buttons.show(self.buttons(scene))

    def action_help(self) -> None:
        self.open_help()

    def open_help(self, without: Collection[str] = ()) -> None:
        """`without` are actions whose keys are of no use at this table."""
        actions = actions_of(self) if self.hand.disabled else actions_of(self, self.hand)
        actions = [each for each in actions if each not in (*without, *self.hand.unused_actions())]
        self.ocho.show_help(self.match.rules.name, actions, self.match.rules)

    def action_scores(self) -> None:
        self.scores_asked = not self.shows_scores
        self.draw()

    @on(events.Click, "#long-log")
    def action_log(self) -> None:
        self.log_asked = not self.log_asked
        self.draw()
