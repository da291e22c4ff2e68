"""`ocho simulate`: bots alone, to compare them."""

import json
import random
import time
from typing import Any

import click

from engine.messages import commas, msg, nmsg, pmsg
from net import metered
from tui.cli.front import WrongUsage, say
from tui.cli.options import TableCommand, as_usage, game_argument, game_flags, read_rules
from tui.cli.progress import showing_progress
from tui.common.process.startup import finish_starting
from tui.common.text.language import render

ROUNDS = 1000

_ROW = "{:>4}  {:6} {:>8} {:>7}  {}"


@click.command(cls=TableCommand)
@game_argument
@game_flags
@click.option(
    "--bots",
    default="normal,easy,easy,easy",
    show_default=True,
    metavar="LEVELS",
    help="One level a seat, with commas between.",
)
@click.option(
    "--rounds",
    type=click.IntRange(1),
    metavar="N",
    help=f"How many rounds. Default: {ROUNDS}. With --matches, the rounds in each.",
)
@click.option("--matches", type=click.IntRange(1), metavar="N", help="Count matches, not rounds.")
@click.option("--target", type=int, metavar="N", help="With --matches, play each to this score.")
@click.option("--seed", type=int, metavar="N", help="The same seed gives the same result.")
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
def simulate(bots: str, matches: int | None, seed: int | None, as_json: bool, **flags: Any) -> None:
    """Let bots play each other on every core, and count their wins."""
    from engine.simulate import interval, seat_bots
    from tui.cli.contest import Contest

    if not matches and flags["target"] is not None:
        raise WrongUsage(msg("--target is the length of a match, so it needs --matches."))
    count = matches or flags.pop("rounds") or ROUNDS
    levels = bots.lower().replace(",", " ").split()
    seed = random.randrange(10**6) if seed is None else seed
    with as_usage():
        rules = read_rules(flags)
        seat_bots(rules, levels)

    finish_starting()
    wins, moves, rounds = [0] * len(levels), 0, 0
    began = time.perf_counter()
    outcomes = Contest(rules, levels, seed, count, bool(matches)).outcomes()
    with showing_progress():
        for outcome in metered(outcomes, count, pmsg("progress bar", "Playing")):
            moves, rounds = moves + outcome.moves, rounds + outcome.rounds
            for seat in outcome.winners:
                wins[seat] += 1
    seconds = time.perf_counter() - began

    if as_json:
        totals = {"rounds": rounds, "moves": moves, "seconds": seconds, "wins": wins}
        click.echo(json.dumps(totals | ({"matches": matches} if matches else {})))
        return
    counts = (
        nmsg("{count:,} match", "{count:,} matches", matches) if matches else "",
        nmsg("{count:,} round", "{count:,} rounds", rounds),
        nmsg("{count:,} move", "{count:,} moves", moves),
        msg("{seconds:.1f} s", seconds=seconds),
        msg("seed {seed}", seed=seed),
    )
    say(commas(counts))
    headings = (
        pmsg("column", "Seat"),
        pmsg("column", "Level"),
        pmsg("column", "Wins"),
        pmsg("column", "Share"),
        pmsg("column", "95% interval"),
    )
    click.echo(_ROW.format(*map(render, headings)))
    for seat, (level, won) in enumerate(zip(levels, wins, strict=True)):
        low, high = interval(won, count)
        likely = render(msg("{low:.1%} to {high:.1%}", low=low, high=high))
        click.echo(_ROW.format(seat, level, f"{won:,}", f"{won / count:.1%}", likely))


COMMANDS = (simulate,)
