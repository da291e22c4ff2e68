"""The commands for matches that are over. An ID is a match's id, or its number in the history."""

import json
import sys
import time
from pathlib import Path
from typing import TYPE_CHECKING

import click

from engine.catalog import GAMES
from engine.messages import msg
from net import OchoError
from tui.cli.front import has_screen, open_app, own_name, run, say
from tui.cli.progress import showing_progress
from tui.common.process.terminal import is_terminal
from tui.common.text.language import render

if TYPE_CHECKING:
    from net import Period

_club_option = click.option("--club", metavar="NAME", help="Only this club's matches.")
_json_flag = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
_FILE = click.Path(readable=False, allow_dash=True)


@click.command()
@click.option("--game", type=click.Choice(GAMES, case_sensitive=False), help="Only this game.")
@_club_option
@click.option("--month", "period", flag_value="month", help="Only this month's matches.")
@click.option("--season", "period", flag_value="season", help="Only this quarter of the year's.")
@_json_flag
def stats(game: str | None, club: str | None, period: "Period | None", as_json: bool) -> None:
    """Show the leaderboard of the matches kept on this machine."""
    from net import Scope, club_named, leaderboard, open_history
    from tui.lines import reports

    with showing_progress(), open_history() as db:
        chosen, now = None if club is None else club_named(db, club), time.time()
        scope = Scope.of(chosen.id if chosen else None, period, now)
        standings = leaderboard(db, game, now, scope=scope)
    if as_json:
        click.echo(json.dumps([reports.standing_as_json(each) for each in standings]))
    else:
        click.echo("\n".join(reports.standings_as_lines(standings, chosen, period)))


@click.command()
@click.option("--limit", type=click.IntRange(1), metavar="N", help="Only the latest N.")
@_club_option
@_json_flag
def history(limit: int | None, club: str | None, as_json: bool) -> None:
    """List the matches kept on this machine, newest first."""
    from net import club_named, club_names, numbered, open_history
    from tui.lines import reports

    with showing_progress(), open_history() as db:
        matches = numbered(db, None if club is None else club_named(db, club).id, limit)
        clubs = club_names(db)
    if as_json:
        click.echo(json.dumps([reports.match_as_json(each, clubs) for each in matches.values()]))
    else:
        click.echo("\n".join(reports.matches_as_lines(matches, clubs, narrowed=club is not None)))


@click.command()
@click.argument("match_id", metavar="ID")
@click.argument("file", type=_FILE)
def export(match_id: str, file: str) -> None:
    """Write a match to FILE as a record. FILE may be - for standard output.

    ID is the match's number or id in `ocho history`.
    """
    from net import save_record, stored_record

    record = stored_record(match_id)
    if file != "-":
        save_record(Path(file), record)
        say(msg("Wrote {path}. Anyone can check it with ocho verify.", path=file))
    elif is_terminal(1):
        raise OchoError(msg("A record is not text: send it to a file or a pipe."))
    else:
        sys.stdout.buffer.write(record)


@click.command("import")
@click.argument("files", metavar="FILE...", nargs=-1, required=True, type=_FILE)
def import_(files: tuple[str, ...]) -> None:
    """Verify records, and add them to the history and the ratings."""
    from tui.common.presenters.records import imported

    with showing_progress():
        said = imported(list(files))
    say(*said)


@click.command()
@click.argument("match_id", metavar="ID")
@click.option("-y", "--yes", is_flag=True, help="Do not ask first.")
def delete(match_id: str, yes: bool) -> None:
    """Remove a match from this machine, and from its ratings.

    ID is the match's number or id in `ocho history`.
    """
    from net import delete_match, find_match, open_history
    from tui.common.presenters import records

    with showing_progress(), open_history() as db:
        match = find_match(db, match_id, guess=False)
    if not yes:
        say(msg("Match {id}: {headline}", id=match.id, headline=records.headline(match)))
        question = render(msg("Delete it for good?"))
        click.echo(f"{question} [y/N] ", nl=False)
        answer = sys.stdin.buffer.readline(100) if sys.stdin else b""
        if answer.strip().lower() not in (b"y", b"yes"):
            raise OchoError(msg("Nothing was deleted. To delete without being asked, give --yes."))
    with showing_progress(), open_history() as db:
        delete_match(db, match)
    say(msg("Deleted match {id}. The ratings are as if it had not been played.", id=match.id))


@click.command()
@click.argument("source", metavar="ID-OR-FILE")
@click.option("--plain", is_flag=True, help="Print the match, line by line.")
def replay(source: str, plain: bool) -> None:
    """Step through a match from the history, or through a record."""
    from net import load_replay, open_record

    with showing_progress(plain):  # Before the screen opens, so that a bad record is one line.
        match = load_replay(open_record(source))
    if has_screen() and not plain:
        from tui.app.start import Replaying

        run(open_app(Replaying(match), own_name(None)))
    else:
        from tui.lines.reports import replay_as_lines

        click.echo("\n".join(replay_as_lines(match)))


@click.command()
@click.argument("source", metavar="ID-OR-FILE")
@_json_flag
def verify(source: str, as_json: bool) -> None:
    """Check a record's signatures, deals and moves, with no network."""
    from net import check_audits, open_record, run_record
    from tui.lines import reports

    replica = None
    try:
        with showing_progress():
            replica = run_record(open_record(source))
        check_audits(replica)
    except OchoError as error:
        if as_json:
            click.echo(json.dumps(reports.verified_as_json(replica, str(error))))
        raise
    if as_json:
        click.echo(json.dumps(reports.verified_as_json(replica)))
    else:
        click.echo("\n".join(reports.verified_as_lines(replica)))


@click.command()
def recap() -> None:
    """Print the last evening, as a few lines to paste into a chat."""
    from contextlib import closing

    from net import Database, last_evening
    from tui.common.presenters import evening

    with closing(Database.open()) as db:
        last = last_evening(db)
    if last is None:
        command = "ocho host --matches 3"
        raise OchoError(
            msg("No evening has been played here yet: begin one with {command}.", command=command)
        )
    say(evening.recap(last))


COMMANDS = (stats, history, recap, export, import_, delete, replay, verify)
