"""`ocho learn`."""

import click

from engine.catalog import GAMES
from tui.cli.front import has_screen, open_app, own_name, run, take_seat


@click.command()
@click.argument("game", required=False, type=click.Choice(GAMES, case_sensitive=False))
@click.option("--daily", is_flag=True, help="Today's puzzle, which is the same for everyone.")
@click.option("--plain", is_flag=True, help="Sentences instead of a screen.")
def learn(game: str | None, daily: bool, plain: bool) -> None:
    """Learn a game in five minutes, and solve puzzles."""
    usual = game or next(iter(GAMES))
    if plain or not has_screen():
        run(_in_sentences(usual if daily else game, daily))
    else:
        from tui.app.start import Learning

        run(open_app(Learning(usual, daily), own_name(None)))


async def _in_sentences(game: str | None, daily: bool) -> None:
    from tui.lines.learn import teach

    if options := await teach(game, daily):
        from net import USUAL_BOTS
        from tui.common.opening.hosting import host_table

        name = own_name(None)
        await take_seat(await host_table(name, options, USUAL_BOTS, None), name, plain=True)


COMMANDS = (learn,)
