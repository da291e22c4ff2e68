"""Leaving a table: what to ask first, and what each answer does."""

from typing import Literal, NamedTuple

from net.guest.scene import Scene
from net.protocol.messages import Chair
from net.session import Session
from tui.common.text import words

Answer = Literal["stay", "keep", "leave"]

_MOST_NAMED = 3


class LeavePrompt(NamedTuple):
    title: str
    text: str
    choices: dict[Answer, str]
    """Each answer with its label, the safest first."""
    heirs: tuple[Chair, ...] = ()
    """Who can be handed the table, which is offered before the choices. After that, ask again."""


def ask_before_leaving(session: Session) -> LeavePrompt | None:
    """What to ask, if anybody would lose anything."""
    scene, status = session.scene, session.scene.status
    if session.host:
        return _ask_the_host(scene)
    if status.under_way and scene.seat is not None:
        text = "A bot will play your cards. You can come back while the match lasts."
        if status.last_to_leave(scene.me):
            text = "Nobody else is playing, so the match is given up when you go."
        return LeavePrompt("Leave the match?", text, {"stay": "Stay", "leave": "Leave"})
    return None


def _ask_the_host(scene: Scene) -> LeavePrompt | None:
    status, heirs = scene.status, scene.heirs
    guests = [
        chair.name
        for chair in (*status.seats, *status.watchers)
        if chair.identity not in (None, scene.me) and chair.state != "left"
    ]
    whom = f" for {words.listed(guests) if len(guests) <= _MOST_NAMED else 'everyone'}"
    unless = ", unless you hand the table over" if heirs else ""
    if status.under_way:
        text = (
            f"The match stops{whom if guests else ''} when you go{unless}."
            " If you keep it, it can be resumed."
        )
        choices: dict[Answer, str] = {"stay": "Stay", "keep": "Keep for later", "leave": "End it"}
        return LeavePrompt("Leave the match?", text, choices, heirs)
    if guests:
        text = f"You are the host, so the table closes{whom} when you go{unless}."
        return LeavePrompt("Close the table?", text, {"stay": "Stay", "leave": "Close it"}, heirs)
    return None


def hand_label(heir: Chair) -> str:
    return f"Hand the table to {heir.name}"


async def leave(session: Session, answer: Answer = "leave") -> None:
    """Do as the player answered."""
    if answer == "leave":
        await session.leave()
    elif answer == "keep":
        await session.close()


async def interrupted(session: Session) -> None:
    """Go without the player's word, after a signal or a crash: no seat or key is given up."""
    nothing_to_lose = session.scene.watching and not session.host
    await (session.leave() if nothing_to_lose else session.close())
