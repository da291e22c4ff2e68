"""The parts of the home screen."""

from dataclasses import dataclass

from textual.app import ComposeResult
from textual.containers import VerticalGroup
from textual.content import Content
from textual.message import Message
from textual.widget import Widget

from engine.game import Game
from engine.messages import nmsg
from tui.app.services import InOcho
from tui.app.widgets.chrome import Line
from tui.app.widgets.showcase import Cards
from tui.common.text.language import render

_LETTERS = (
    ("▄█▀▀█▄ ", "▄█▀▀▀▀ ", "██  ██ ", "▄█▀▀█▄"),
    ("██  ██ ", "██     ", "██▀▀██ ", "██  ██"),
    ("▀█▄▄█▀ ", "▀█▄▄▄▄ ", "██  ██ ", "▀█▄▄█▀"),
)


class Logo(Widget, InOcho):
    def render(self) -> Content:
        look = self.ocho.look
        inks = ["$foreground" if look.no_color else look.colour(each).paper for each in "rygb"]
        return Content("\n").join(
            Content.assemble(*zip(row, inks, strict=True)) for row in _LETTERS
        )


class GameTile(VerticalGroup):
    @dataclass
    class Chosen(Message):
        game: str

    def __init__(self, game: Game, chosen: bool) -> None:
        super().__init__(id=game.name, classes="-chosen" if chosen else "")
        self.game = game
        self.border_title = render(game.title)
        self.border_subtitle = render(
            nmsg(
                "{fewest} to {count} player",
                "{fewest} to {count} players",
                game.seats[-1],
                fewest=game.seats[0],
            )
        )

    def compose(self) -> ComposeResult:
        yield Cards(self.game.name)
        yield Line(self.game.blurb)

    def choose(self, chosen: bool) -> None:
        self.set_class(chosen, "-chosen")

    def on_click(self) -> None:
        self.post_message(self.Chosen(self.game.name))
