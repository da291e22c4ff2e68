"""What commands and screens say of past matches and of profiles, in the same words."""

import os
from collections.abc import Callable, Iterable, Mapping
from datetime import datetime
from pathlib import Path

from engine.catalog import GAMES
from engine.messages import Text, all_of, commas, msg, pmsg
from net import Finisher, OchoError, Succession, Summary, Unrated, clean
from tui.common.text.language import render_time
from tui.common.text.words import match_length

SECRET_KEY = msg(
    "It holds a secret key: whoever has it can play as you. Delete it once it is imported."
)

WHY_UNRATED = {
    Unrated.AUDIT: msg("Not rated: an audit failed."),
    Unrated.WITHHELD: msg("Not rated: a deal could not be checked."),
    Unrated.LEFT_OUT: msg("Not rated: cards were shuffled without a player who had not left."),
    Unrated.VOID: msg("Not rated: a deal was given up once its cards could be known."),
    Unrated.HOST_LOST: msg("Not rated: the host was lost."),
    Unrated.TWO_SEATS: msg("Not rated: a player held two seats."),
    Unrated.ABANDONED: msg("Not rated: the host abandoned it."),
}
"""The line for a match that is not clean."""


def title(game: str) -> Text:
    return GAMES[game].title if game in GAMES else game


def when(match: Summary) -> str:
    return render_time(datetime.fromtimestamp(match.finished))


def scores(match: Summary) -> list[Text]:
    """The colon keeps a score apart from the number in a name such as "Robin 2"."""
    return [
        msg("{name}: {score} (won)", name=player.name, score=player.score)
        if player.won
        else msg("{name}: {score}", name=player.name, score=player.score)
        for player in match.players
    ]


def headline(match: Summary) -> Text:
    game, results = title(match.game), commas(scores(match))
    return msg("{game}, {date}; {scores}", game=game, date=when(match), scores=results)


def rules(match: Summary) -> list[Text]:
    """Its length, and how it differed from the standard game."""
    if match.rules is None or match.game not in GAMES:
        return []
    return [match_length(match.rules), *(match.rules.differences() or [msg("standard rules")])]


def club(match: Summary, names: Mapping[bytes | None, str]) -> Text:
    """Empty unless it was played for a club that is known here."""
    return msg("club {club}", club=names[match.club]) if match.club in names else ""


def rated(match: Summary) -> Text:
    """In a word."""
    people = [match.rates(person) for _, person in match.people()]
    if not any(people):
        return pmsg("is it rated", "no")
    return pmsg("is it rated", "yes") if all(people) else pmsg("is it rated", "partly")


def remarks(match: Summary) -> list[Text]:
    """Whom the match does not count for and why, who took hints, and each change of host."""
    people = [person for _, person in match.people()]

    def names(chosen: Callable[[Finisher], object]) -> Text:
        return all_of(person.name for person in people if chosen(person))

    said: list[Text] = [WHY_UNRATED[match.flaw]] if match.flaw else []
    if match.flaw and (losers := names(match.rates)):
        said.append(msg("It counts only as a loss for {names}.", names=losers))
    if late := names(lambda person: person.unrated is Unrated.LATE and not match.flaw):
        said.append(msg("Not rated for {names}: sat down too late to play most of it.", names=late))
    if gone := names(lambda person: person.forfeit and match.rates(person) and not match.flaw):
        said.append(msg("Forfeited by {names}, who left.", names=gone))
    if hinted := names(lambda person: person.hinted):
        said.append(msg("Hints: {names}.", names=hinted))
    return said + changes_of_host(match.hosts)


def changes_of_host(changes: Iterable[Succession]) -> list[Text]:
    def told(round_: int, old: str, new: str, lost: bool) -> Text:
        if lost:
            return msg(
                "In round {round} the host, {old}, was lost, and {new} took over.",
                round=round_,
                old=old,
                new=new,
            )
        return msg(
            "In round {round} {old} handed the table to {new}.", round=round_, old=old, new=new
        )

    return [told(each.round, each.old, each.new, each.lost) for each in changes]


def imported(names: list[str]) -> list[Text]:
    """Import files, and say what came of each. Raises `OchoError`."""
    from net import import_files

    said: list[Text] = []
    for what, new in import_files(names):
        if isinstance(what, Summary):
            added = msg("Added match {id}: {scores}", id=what.id, scores=commas(scores(what)))
            said.append(added if new else msg("Match {id} is here already.", id=what.id))
        elif new:
            command = "ocho host --resume" if what.listening else "ocho play --resume"
            said.append(
                msg(
                    "{name}'s match is kept here: carry on with {command}.",
                    name=what.host,
                    command=command,
                )
            )
        else:
            said.append(msg("{name}'s match is here already.", name=what.host))
    return said


def imported_profile(path: Path, name: str | None = None) -> Text:
    """Import a profile, and say what came of it. Raises `OchoError`."""
    from net import import_profile

    name, new = import_profile(path, name)
    if not new:
        return msg("That profile is here already, as {name}.", name=name)
    return msg(
        "{name} can now play here. Their past matches come separately, as records.", name=name
    )


def files_at(path: Path) -> list[str]:
    """A file, or those in a folder."""
    try:
        found = sorted(each for each in path.glob("[!.]*") if each.is_file()) or [path]
    except OSError:
        found = [path]
    if not os.path.isfile(found[0]):  # noqa: PTH113
        raise OchoError(msg("There is no file at {path}.", path=str(path)))
    return list(map(str, found))


def at_typed_path(do: Callable[[Path], object]) -> Callable[[str], str]:
    """A prompt's check for a path, as it is typed or as a terminal quotes a dropped file."""

    def check(typed: str) -> str:
        name = clean(typed).strip("\"'").replace("\\ ", " ")
        if not name:
            raise OchoError(msg("Type the name of a file."))
        path = Path(os.path.expanduser(name)).absolute()  # noqa: PTH111
        do(path)
        return str(path)

    return check
