"""The questions before a seat: a name, and the code of a private table."""

from typing import Literal

from net.protocol.messages import Status
from tui.common.opening.joining import CODE_QUESTION, CODE_TITLE
from tui.common.text import words
from tui.common.text.language import render
from tui.web import models
from tui.web.screens.panels import showcase

_WORDS = {
    "name": ("Your name", "What shall the others call you?"),
    "code": (CODE_TITLE, CODE_QUESTION),
}


def entrance(
    status: Status, question: Literal["name", "code"], value: str, problem: str, tries: int
) -> models.Entrance:
    game = status.options.rules.game
    label, text = _WORDS[question]
    return models.Entrance(
        title="A private table" if status.code else f"{status.host}'s table",
        game=render(game.title),
        cards=showcase(game),
        question=question,
        label=label,
        text=text,
        value=value,
        problem=problem,
        small_print=words.WEB,
        tries=tries,
    )
