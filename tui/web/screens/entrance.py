"""The questions before a seat: a name, and the code of a private table."""

from typing import Literal

from engine.messages import Text, msg
from net.protocol.messages import Status
from tui.common.opening.joining import CODE_QUESTION, CODE_TITLE
from tui.common.presenters import lobby
from tui.visitors.visitor import HOLDS_CARDS
from tui.web import models
from tui.web.screens.panels import showcase

_WORDS = {
    "name": (msg("Your name"), msg("What shall the others call you?")),
    "code": (CODE_TITLE, CODE_QUESTION),
}
_NOT_ENCRYPTED = msg("This page is not encrypted.")


def entrance(
    status: Status,
    https: bool,
    question: Literal["name", "code"],
    value: str,
    problem: Text,
    tries: int,
) -> models.Entrance:
    game = status.options.rules.game
    label, text = _WORDS[question]
    return models.Entrance(
        title=msg("A private table") if status.code else lobby.heading(status),
        game=game.title,
        cards=showcase(game),
        question=question,
        label=label,
        text=text,
        value=value,
        problem=problem,
        small_print=[HOLDS_CARDS] if https else [HOLDS_CARDS, _NOT_ENCRYPTED],
        tries=tries,
    )
