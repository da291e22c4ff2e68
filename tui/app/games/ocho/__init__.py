"""Ocho on screen."""

from typing import Any

from engine.events import Sent
from engine.ocho.events import Returned
from tui.app.games.ocho.faces import face
from tui.app.games.ui import GameUi
from tui.common.text import guides


def _new_hand() -> Any:
    from tui.app.games.ocho.hand import OchoHand

    return OchoHand(face)


def _sent(event: Sent) -> str:
    return f"◈ +{event.penalty}" if isinstance(event, Returned) else "challenge!"


OCHO = GameUi(face, _new_hand, guides.OCHO, ("r8 y+2 gskip brev", "- wild wild+4 xray"), _sent)
