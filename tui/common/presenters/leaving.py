"""Leaving a table: what to ask first, and how to come back to a match that is kept."""

from typing import Literal, NamedTuple

from engine.messages import Text, all_of, msg, pmsg, sentences
from net import Scene, invitation, is_visitor, parse_address
from net.protocol.messages import Chair

LeaveAnswer = Literal["stay", "keep", "leave"]

_MOST_NAMED = 3
_STAY, _LEAVE = pmsg("button", "Stay"), pmsg("button", "Leave")


class LeavePrompt(NamedTuple):
    title: Text
    text: Text
    choices: dict[LeaveAnswer, Text]
    """Each answer with its label, the safest first."""
    heirs: tuple[Chair, ...] = ()
    """Who can be handed the table, which is offered before the choices."""


def leave_prompt(scene: Scene, hosting: bool) -> LeavePrompt | None:
    """None if nobody would lose anything by the viewer's leaving."""
    if hosting:
        return _ask_the_host(scene)
    # A guest's own log can show the end before the host's status does.
    if not scene.status.under_way or scene.seat is None or (scene.match and scene.match.over):
        return None
    text = msg("A bot will play your cards. Unless you come back and play, it counts as a loss.")
    if scene.status.last_to_leave(scene.me):
        text = msg("Nobody else is playing, so the match is given up when you go.")
    return LeavePrompt(msg("Leave the match?"), text, {"stay": _STAY, "leave": _LEAVE})


def _ask_the_host(scene: Scene) -> LeavePrompt | None:
    status, heirs = scene.status, scene.heirs
    guests = [
        chair.name
        for chair in (*status.seats, *status.watchers)
        if chair.identity not in (None, scene.me) and chair.state != "left"
    ]
    names = all_of(guests) if len(guests) <= _MOST_NAMED else pmsg("for whom", "everyone")
    if status.under_way:
        stops = msg("The match stops when you go.")
        if heirs:
            stops = msg(
                "The match stops for {names} when you go, unless you hand the table over.",
                names=names,
            )
        elif guests:
            stops = msg("The match stops for {names} when you go.", names=names)
        return LeavePrompt(
            msg("Leave the match?"),
            sentences(stops, msg("If you keep it, it can be resumed.")),
            {"stay": _STAY, "keep": msg("Keep for later"), "leave": pmsg("a match", "End it")},
            heirs,
        )
    if status.evening.unfinished:
        return LeavePrompt(
            msg("Leave the evening?"),
            sentences(
                msg("The evening has matches to come."), msg("If you keep it, it can be resumed.")
            ),
            {"stay": _STAY, "keep": msg("Keep for later"), "leave": pmsg("a match", "End it")},
            heirs,
        )
    if not guests:
        return None
    closes = msg("You are the host, so the table closes for {names} when you go.", names=names)
    if heirs:
        closes = msg(
            "You are the host, so the table closes for {names} when you go, unless you hand the"
            " table over.",
            names=names,
        )
    close = pmsg("a table", "Close it")
    return LeavePrompt(msg("Close the table?"), closes, {"stay": _STAY, "leave": close}, heirs)


def hand_over_label(heir: Chair) -> Text:
    return msg("Hand the table to {name}", name=heir.name)


def handed_over_prompt(scene: Scene) -> LeavePrompt:
    """For the old host, who is now a guest."""
    text = msg("If you leave, it stays open.")
    if scene.status.under_way:
        text = msg("If you leave, a bot plays your cards.")
    choices: dict[LeaveAnswer, Text] = {"stay": msg("Stay as a guest"), "leave": _LEAVE}
    return LeavePrompt(msg("The table is handed over"), text, choices)


def kept_here(solo: bool) -> Text:
    command = "ocho play --resume" if solo else "ocho host --resume"
    return msg("The match is kept. Carry on with: {command}", command=command)


def kept_elsewhere(address: str, code: str | None, watching: bool) -> Text:
    return sentences(msg("The match is kept."), rejoin(address, code, watching))


def rejoin(address: str, code: str | None, watching: bool) -> Text:
    if is_visitor():
        return msg("Come back the way that you came.")
    flags = "--watch --wait" if watching else "--wait"
    command = f"{invitation(parse_address(address), code)} {flags}"
    return msg("Come back with: {command}", command=command)
