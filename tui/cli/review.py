"""`ocho review`: the mistakes of one seat that cost most."""

import json

import click

from engine.messages import commas, msg, pmsg
from net import OchoError, metered
from tui.cli.front import WrongUsage, has_screen, open_app, own_name, run
from tui.cli.progress import showing_progress
from tui.common.text.language import render, render_aloud


@click.command()
@click.argument("source", metavar="ID-OR-FILE")
@click.option("--seat", type=click.IntRange(0), metavar="N", help="From 0. Default: yours.")
@click.option("--seed", type=int, default=0, metavar="N", help="The same seed, the same review.")
@click.option("--plain", is_flag=True, help="Print the review, line by line.")
@click.option("--json", "as_json", is_flag=True, help="Print a JSON array, worst first.")
@click.option(
    "--try",
    "again",
    type=click.IntRange(1),
    metavar="N",
    help="Play on from finding N, in sentences.",
)
def review(
    source: str, seat: int | None, seed: int, plain: bool, as_json: bool, again: int | None
) -> None:
    """Find the mistakes that cost a seat most, and show better moves.

    ID is the match's number or id in `ocho history`.
    """
    from engine.learn.review import findings
    from net import load_replay, open_record, own_seat
    from tui.common.presenters.review import Review
    from tui.lines.review import finding_as_json, review_as_lines, try_again

    if again and as_json:
        raise WrongUsage(msg("--try does not go with --json: leave one out."))

    with showing_progress(plain):
        replay = load_replay(open_record(source))
    seats = commas(
        msg("{seat} for {name}", seat=at, name=player.name)
        for at, player in enumerate(replay.players)
    )
    if seat is None:
        seat = own_seat([player.identity for player in replay.players], own_name(None))
    if seat is None:
        raise OchoError(
            msg(
                "No profile of this machine played in that match. Give --seat: {seats}.",
                seats=seats,
            )
        )
    if seat >= replay.seats:
        raise WrongUsage(
            msg("That match has no seat {seat}. Give --seat: {seats}.", seat=seat, seats=seats)
        )

    if has_screen() and not (plain or as_json or again):
        from tui.app.start import Reviewing

        run(open_app(Reviewing(replay, seat, seed), own_name(None)))
        return
    reviewing = Review(replay, seat, seed)
    with showing_progress(plain):
        doing = pmsg("progress bar", "Reviewing")
        found = findings(metered(reviewing, len(reviewing.turns), doing))
    if again and again > len(found):
        raise WrongUsage(
            msg("This review has no finding {number}. Leave out --try to list them.", number=again)
        )
    if again:
        run(try_again(reviewing, found[again - 1]))
    elif as_json:
        click.echo(json.dumps([finding_as_json(reviewing, finding) for finding in found]))
    else:
        for line in review_as_lines(reviewing, found):
            click.echo(render_aloud(line) if plain else render(line))


COMMANDS = (review,)
