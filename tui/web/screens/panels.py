"""What the lobby and the table both offer: the rules, the chat, leaving, and the faces of cards."""

from functools import cache, lru_cache
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode

from engine.catalog import GAMES
from engine.game import Game
from engine.match import Rules
from engine.messages import msg, pmsg
from engine.moves import Card
from net import CHAT_POINTS, Scene
from net.protocol.messages import Status
from tui.common.games import palette
from tui.common.games.catalog import ui_of
from tui.common.intents.table import LeaveTable
from tui.common.models.parts import Button, Grid
from tui.common.presenters import leaving, situation
from tui.common.presenters.evening import heading
from tui.common.text.guides import REACTIONS
from tui.common.text.language import render_isolated
from tui.common.text.rulebook import fairness, rules_of
from tui.web import models
from tui.web.decks import faces

_TAGS = {"h1": "h3", "h2": "h4", "h3": "h4"} | {
    tag: tag
    for tag in [
        "p",
        "ul",
        "ol",
        "li",
        "strong",
        "em",
        "code",
        "table",
        "thead",
        "tbody",
        "tr",
        "th",
        "td",
    ]
}


@cache
def deck(game: str, colour_blind: bool) -> models.CardFaces:
    _, back = palette.BACKS["weave"]
    return models.CardFaces(faces(GAMES[game], colour_blind), back)


def showcase(game: Game) -> list[Card]:
    return ui_of(game).guide.showcase.split()


def rulebook(rules: Rules) -> models.Rulebook:
    return _rulebook(rules.name, render_isolated(rules.page()))


@lru_cache(maxsize=4)
def _rulebook(game: str, this_table: str) -> models.Rulebook:
    reference = ui_of(GAMES[game]).guide.reference
    examples = [models.Example(each.cards.split(), each.title, each.text) for each in reference]
    read = MarkdownIt(options_update={"html": False}).enable("table").parse
    pages = [
        models.Prose("article", _prose(SyntaxTreeNode(read(page))))
        for page in (this_table, render_isolated(rules_of(game)), render_isolated(fairness()))
    ]
    return models.Rulebook(examples, pages)


def _prose(parent: SyntaxTreeNode) -> list[models.Prose | str]:
    parts: list[models.Prose | str] = []
    for node in parent.children:
        inside = _prose(node) or [" " if node.type == "softbreak" else node.content]
        parts += [models.Prose(_TAGS[node.tag], inside)] if node.tag in _TAGS else inside
    return parts


def chat(scene: Scene) -> models.ChatPanel:
    people = (*scene.status.seats, *scene.status.watchers)
    mine = {chair.name for chair in people if chair.identity == scene.me}
    lines = [models.Said(c.number, c.name, c.text, c.name in mine) for c in scene.chat]
    return models.ChatPanel(lines, REACTIONS, CHAT_POINTS)


def room(scene: Scene) -> dict[str, Any]:
    """The fields that the lobby and the table fill alike. A visitor never hosts."""
    leave, parting = LeaveTable(), None
    if asked := leaving.leave_prompt(scene, hosting=False):
        button = Button(asked.choices["leave"], leave)
        parting = models.Parting(asked.title, asked.text, asked.choices["stay"], button)
    title = situation.window_title(scene)
    return {"title": title, "leave": leave, "parting": parting, "chat": _has_company(scene)}


def _has_company(scene: Scene) -> bool:
    """False in a match against bots that nobody watches, unless there is chat left to read."""
    others = (c for c in (*scene.status.seats, *scene.status.watchers) if c.identity != scene.me)
    return not scene.match or bool(scene.chat) or any(not chair.level for chair in others)


def tally(status: Status) -> list[Grid]:
    evening = status.evening
    if evening.length and evening.tally:
        points = [[each.name, str(each.wins), str(each.points)] for each in evening.tally]
        return [Grid(heading(evening), [msg("Player"), msg("Wins"), msg("Points")], points)]
    rows = [[each.name, str(each.wins), str(each.played)] for each in evening.tally]
    headings = [msg("Player"), msg("Wins"), pmsg("a number of matches", "Played")]
    return [Grid(msg("At this table"), headings, rows)] if rows else []
