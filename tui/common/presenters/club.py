"""What commands and screens say of past matches and of profiles, in the same words."""

import os
from collections.abc import Callable, Iterable
from datetime import datetime
from pathlib import Path

from engine.catalog import GAMES
from net.errors import Code, OchoError, Refused
from net.store.summary import Succession, Summary, Unrated
from net.text import clean
from tui.common.text.language import render
from tui.common.text.words import listed, match_length

SECRET_KEY = "It holds a secret key: whoever has it can play as you. Delete it once it is imported."

_WHY_UNRATED = {
    Unrated.AUDIT: "the audit failed",
    Unrated.LATE: "sat down too late to play most of it",
    Unrated.ABSENT: "the autopilot made most of the moves",
    Unrated.WITHHELD: "won with a round's secret missing",
    Unrated.HOST_WITHHELD: "the host won, and withheld its secret",
    Unrated.HOST_LOST: "was lost as the host, and did not come back",
}


def title(game: str) -> str:
    return render(GAMES[game].title) if game in GAMES else game


def when(match: Summary) -> str:
    return f"{datetime.fromtimestamp(match.finished):%Y-%m-%d %H:%M}"


def scores(match: Summary) -> list[str]:
    """The colon keeps a score apart from the number in a name such as "Robin 2"."""
    return [f"{player.name}: {player.score}{' (won)' * player.won}" for player in match.players]


def told(match: Summary) -> str:
    return f"{title(match.game)}, {when(match)}; {', '.join(scores(match))}"


def rules(match: Summary) -> list[str]:
    """Its length, and how it differed from the standard game."""
    if match.rules is None or match.game not in GAMES:
        return []
    return [
        render(match_length(match.rules)),
        *map(render, match.rules.differences() or ["standard rules"]),
    ]


def rated(match: Summary) -> str:
    """In a word or two."""
    people = [match.rates(player) for player in match.players if player.identity]
    return "partly" if any(people) and not all(people) else "yes" if any(people) else "no"


def remarks(match: Summary) -> list[str]:
    """Whom the match does not count for and why, who took hints, and each change of host."""
    people = [player for player in match.players if player.identity]
    said = []
    for why, words in _WHY_UNRATED.items():
        if names := [player.name for player in people if match.why_unrated(player) == why]:
            whom = "" if why == Unrated.AUDIT else f" for {listed(names)}"
            said.append(f"Not rated{whom}: {words}.")
    if names := [player.name for player in people if player.no_gain and match.rates(player)]:
        said.append(f"No gain for {listed(names)}: a round's secret is missing.")
    if names := [player.name for player in people if player.hinted]:
        said.append(f"Hints: {listed(names)}.")
    return said + changes_of_host(match.hosts)


def changes_of_host(changes: Iterable[Succession]) -> list[str]:
    return [
        f"In round {each.round} the host, {each.old}, was lost, and {each.new} took over."
        if each.lost
        else f"In round {each.round} {each.old} handed the table to {each.new}."
        for each in changes
    ]


def imported(names: list[str]) -> list[str]:
    """Import files, and say what came of each. Raises `OchoError`."""
    from net.store.club import import_files

    said = []
    for what, new in import_files(names):
        if not isinstance(what, Summary):
            command = "ocho host" if what.door else "ocho play"
            kept = f"is kept here: carry on with {command} --resume" if new else "is here already"
            said.append(f"{what.host}'s match {kept}.")
        elif new:
            said.append(f"Added match {what.id}: {', '.join(scores(what))}")
        else:
            said.append(f"Match {what.id} is here already.")
    return said


def imported_profile(path: Path, name: str | None = None) -> str:
    """Import a profile, and say what came of it. Raises `OchoError`."""
    from net.store.profile_transfer import import_profile

    name, new = import_profile(path, name)
    if not new:
        return f"That profile is here already, as {name}."
    return f"{name} can now play here. Their past matches come separately, as records."


def files_at(path: Path) -> list[str]:
    """A file, or those in a folder."""
    try:
        found = sorted(each for each in path.glob("[!.]*") if each.is_file()) or [path]
    except OSError:
        found = [path]
    if not os.path.isfile(found[0]):  # noqa: PTH113
        raise OchoError(f"There is no file at {path}.")
    return list(map(str, found))


def refusing(do: Callable[[str], str]) -> Callable[[str], str]:
    """For a prompt, which stays open and says why when what was typed will not do."""

    def check(typed: str) -> str:
        try:
            return do(typed)
        except OchoError as trouble:
            raise Refused(Code.DISK, str(trouble)) from None

    return check


def at_typed_path(do: Callable[[Path], object]) -> Callable[[str], str]:
    """The same for a path, as it is typed, or as a terminal quotes a file dropped on it."""

    def check(typed: str) -> str:
        name = clean(typed).strip("\"'").replace("\\ ", " ")
        if not name:
            raise OchoError("Type the name of a file.")
        path = Path(os.path.expanduser(name)).absolute()  # noqa: PTH111
        do(path)
        return str(path)

    return refusing(check)
