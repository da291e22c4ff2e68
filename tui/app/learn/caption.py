"""A few lines above the hand, in which a lesson or a review speaks."""

from textual.content import Content

from engine.messages import Text
from tui.app.widgets.chrome import Line
from tui.common.text.language import render


class Caption(Line):
    DEFAULT_CSS = """
    Caption { height: auto; min-height: 3; padding: 0 2; background: $surface; }
    .-tiny Caption, .-short Caption { min-height: 1; padding: 0; }
    .-side-panel Caption { min-height: 4; padding: 1 4; text-align: center; }
    """

    def tell(self, text: Text, lead: Text = "", colour: str = "$text-accent") -> None:
        self.say(
            Content.assemble((f"{render(lead)} " if lead else "", f"bold {colour}"), render(text))
        )
