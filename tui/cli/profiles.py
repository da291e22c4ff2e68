"""`ocho profile`: the players of this machine."""

import json
from pathlib import Path

import click

from engine.messages import msg, sentences
from net import OchoError, check_name, fit_name
from tui.cli.front import WrongUsage, own_name, say, warn
from tui.cli.options import as_usage

_FILE = click.Path(path_type=Path, readable=False)


@click.group(invoke_without_command=True)
@click.option("--json", "as_json", is_flag=True, help="Print a JSON array.")
@click.pass_context
def profile(context: click.Context, as_json: bool) -> None:
    """List, rename, export or import this machine's profiles."""
    if context.invoked_subcommand:
        if as_json:
            raise WrongUsage(msg("--json is only for the list of profiles."))
        return
    from net import Profiles, short

    keys = {name: file.identity.public for name, file in Profiles().all(warn).items()}
    if as_json:
        click.echo(json.dumps([{"name": name, "identity": keys[name].hex()} for name in keys]))
    elif keys:
        say(*(msg("{name} (key {key})", name=name, key=short(key)) for name, key in keys.items()))
    else:
        say(msg("There is no profile here yet. One is made when you first play: ocho play"))


@profile.command()
@click.argument("old")
@click.argument("new")
def rename(old: str, new: str) -> None:
    """Give a profile another name. It keeps its identity, rating and matches."""
    from dataclasses import replace

    from net import rename_profile
    from tui.common.config.settings import load_settings, save_settings

    with as_usage():
        new = check_name(new)
    rename_profile(old, new)
    say(msg("{old} is now {new}.", old=fit_name(old), new=new))
    # Or the next match would begin a new profile under the old name.
    if own_name(None).casefold() == fit_name(old).casefold():
        try:
            save_settings(replace(load_settings(), name=new))
        except OchoError:
            warn(
                msg(
                    "The settings still have the old name:"
                    ' change it there, or give --name "{name}".',
                    name=new,
                )
            )


@profile.command()
@click.argument("name")
@click.argument("file", type=_FILE)
def export(name: str, file: Path) -> None:
    """Write a profile, with its secret key, to a new FILE."""
    from net import export_profile
    from tui.common.presenters.records import SECRET_KEY

    if str(file) == "-":
        raise WrongUsage(msg("A secret key is not printed: give the name of a new file."))
    export_profile(name, file)
    say(sentences(msg("Wrote {path}.", path=str(file)), SECRET_KEY))


@profile.command("import")
@click.argument("file", type=_FILE)
@click.option("--name", metavar="NAME", help="Call it this here.")
def import_(file: Path, name: str | None) -> None:
    """Add a profile that was exported on another machine."""
    from tui.common.presenters.records import imported_profile

    with as_usage():
        name = name if name is None else check_name(name)
    say(imported_profile(file, name))


COMMANDS = (profile,)
