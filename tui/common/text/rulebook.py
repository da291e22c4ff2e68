"""The rules as players read them. The help screen, `ocho rules` and the docs share these files."""

from importlib.resources import files

from engine.catalog import GAMES
from engine.match import Rules


def _page(package: str, name: str) -> str:
    return files(package).joinpath(name).read_text(encoding="utf-8")


def rules_of(*games: str) -> str:
    """Markdown: each game's own rules, then what the games share."""
    pages = [_page(GAMES[game].package, "rules.md") for game in games]
    return "\n".join([*pages, _page("engine", "rules.md")])


def rules_at(rules: Rules) -> str:
    """Markdown: what one table plays, and then the rules of its game."""
    return f"{rules.page()}\n{rules_of(rules.name)}"


def fairness() -> str:
    return _page("tui.common.text", "fairness.md")
