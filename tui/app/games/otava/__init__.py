"""Otava on screen."""

from typing import Any

from tui.app.games.otava.faces import face
from tui.app.games.ui import GameUi
from tui.common.text import guides


def _new_hand() -> Any:
    from tui.app.games.otava.hand import OtavaHand

    return OtavaHand(face)


OTAVA = GameUi(face, _new_hand, guides.OTAVA, ("Ah Ks Qd Jc",))
