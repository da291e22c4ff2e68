"""The rules as players read them. The help screen, `ocho rules` and the docs share these files."""

from functools import cache
from importlib.resources import files
from itertools import takewhile

from engine.catalog import GAMES
from engine.match import Rules
from engine.messages import Text, joined
from engine.prose import Block, read_blocks, write_blocks


@cache
def _page(package: str, name: str = "rules.md") -> list[Block]:
    return read_blocks(files(package).joinpath(name).read_text(encoding="utf-8"))


def rules_of(*games: str) -> Text:
    """Markdown: each game's own rules, then what the games share."""
    packages = [*(GAMES[game].package for game in games), "engine"]
    return write_blocks(block for package in packages for block in _page(package))


def rules_at(rules: Rules) -> Text:
    """Markdown: what one table plays, and then the rules of its game."""
    return joined(rules.page(), rules_of(rules.name), separator="\n")


def section(game: str, heading: str) -> Text:
    """Markdown: one section of a game's rules as a page, given its heading in rules.md."""
    page = _page(GAMES[game].package)
    start = [str(block.markdown()) for block in page].index(f"## {heading}")
    body = takewhile(lambda block: block.marker != "## ", page[start + 1 :])
    return write_blocks([page[start]._replace(marker="# "), *body])


def fairness() -> Text:
    return write_blocks(_page("tui.common.text", "fairness.md"))
