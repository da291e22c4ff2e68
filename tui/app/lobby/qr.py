"""The link for browsers, as a QR code that fills the screen."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from engine.messages import msg
from tui.app.lobby.panels import QrCode
from tui.app.widgets.base import Dialog
from tui.app.widgets.chrome import Line


class QrScreen(Dialog[None]):
    CSS_PATH = "qr.tcss"
    BINDINGS: ClassVar[list[BindingType]] = [Binding("w,q,enter", "close", show=False)]

    def __init__(self, url: str) -> None:
        super().__init__()
        self._url = url

    def compose(self) -> ComposeResult:
        yield QrCode(self._url)
        yield Line(msg("Scan this, or open {url}. Escape closes it.", url=self._url))

    def on_click(self) -> None:
        self.action_close()
