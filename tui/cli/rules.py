"""`ocho rules`."""

from textwrap import fill
from typing import Any

import click

from engine.catalog import GAMES
from engine.messages import joined, msg
from tui.cli.front import has_screen
from tui.cli.options import (
    RULE_FLAGS,
    TableCommand,
    as_usage,
    game_argument,
    game_flags,
    given,
    length_flags,
    read_game,
    read_rules,
)
from tui.common.text.language import render

_WIDTH = 100


@click.command(cls=TableCommand)
@game_argument
@game_flags
@length_flags
def rules(**flags: Any) -> None:
    """Print the rules of GAME, or of every game.

    First come the house rules that the flags ask for, or else those of your latest table.
    """
    from tui.common.config.presets import last_rules
    from tui.common.text.rulebook import rules_at, rules_of

    with as_usage():
        game = read_game(flags)
        if given(flags, *RULE_FLAGS):
            text = rules_at(read_rules(flags))
        else:
            text = rules_of(*([game] if game else GAMES))
            if (last := last_rules()).changed and game in (None, last.name):
                note = msg("That is the table at which you last sat.")
                text = joined(last.page(), "\n", note, "\n\n", text)
    if has_screen():
        from rich.console import Console
        from rich.markdown import Markdown

        console = Console()
        console.print(Markdown(render(text)), width=min(console.width, _WIDTH))
    else:
        for line in render(text).splitlines():
            click.echo(_wrapped(line))


def _wrapped(line: str) -> str:
    """A row of a table must stay on one line."""
    if line.startswith("|"):
        return line
    indent = "  " if line.startswith("- ") else ""
    return fill(line, _WIDTH, subsequent_indent=indent, break_on_hyphens=False)


COMMANDS = (rules,)
