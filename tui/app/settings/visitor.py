"""The settings of a visitor, who cannot edit the file, and so changes keys here."""

from typing import ClassVar

from textual.binding import BindingType

from engine.messages import msg, pmsg
from tui.app.keys import bind_keys
from tui.app.settings.screen import SettingsScreen
from tui.app.widgets.dialogs import Prompt
from tui.common.config.settings import with_keys


class VisitorSettings(SettingsScreen):
    BINDINGS: ClassVar[list[BindingType]] = [
        bind_keys("k", "change_key", pmsg("footer", "change a key"))
    ]
    LEFT_OUT = ("hosting",)

    def action_change_key(self) -> None:
        text = msg(
            "Type an action and its key, like {line}. The help's Keys page names the actions.",
            line="draw = f",
        )
        self.app.push_screen(Prompt(msg("Change a key"), text, self._change))

    def _change(self, line: str) -> str:
        self.ocho.change_settings(with_keys(self.ocho.settings, line))
        return line
