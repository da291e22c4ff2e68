"""`ocho club`: the clubs that this machine is in."""

import json

import click

from engine.messages import msg, nmsg
from tui.cli.front import WrongUsage, say
from tui.cli.progress import showing_progress


@click.group(invoke_without_command=True)
@click.option("--json", "as_json", is_flag=True, help="Print a JSON array.")
@click.pass_context
def club(context: click.Context, as_json: bool) -> None:
    """List this machine's clubs, or leave one. `ocho host --club NAME` founds one."""
    if context.invoked_subcommand:
        if as_json:
            raise WrongUsage(msg("--json is only for the list of clubs."))
        return
    from net import open_history, own_clubs, short, usage

    with showing_progress(), open_history() as db:
        clubs = [(each, usage(db, each.id).matches) for each in own_clubs(db)]
    if as_json:
        rows = [{"name": each.name, "id": each.id.hex(), "matches": n} for each, n in clubs]
        click.echo(json.dumps(rows))
    elif not clubs:
        say(msg("This machine is in no club. To found one: ocho host --club NAME"))
    else:
        for each, matches in clubs:
            line = nmsg(
                "{name} (key {key}): {count} match",
                "{name} (key {key}): {count} matches",
                matches,
                name=each.name,
                key=short(each.id),
            )
            say(line)


@club.command()
@click.argument("name")
def leave(name: str) -> None:
    """Leave a club. Its matches stay here."""
    from net import club_named, open_history, stay_out
    from tui.common.presenters.club import left

    with showing_progress(), open_history() as db:
        stay_out(db, found := club_named(db, name))
    say(left(found.name))


COMMANDS = (club,)
