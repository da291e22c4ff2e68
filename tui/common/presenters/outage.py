"""What to tell a guest whose host is lost, what to ask them, and what each answer does."""

import time
from math import ceil
from typing import Literal, NamedTuple

from engine.messages import Text, msg
from net.guest.scene import NewHost, Obstacle, Outage, Scene, Voter
from net.session import Session

Answer = Literal["wait", "carry on", "keep"]

_OBSTACLES = {
    Obstacle.NO_MATCH: "No match is under way, so there is nothing to carry on."
    " One of you can host a new table.",
    Obstacle.OLD_MATCH: "An older Ocho began this match, so it cannot change its host.",
    Obstacle.NO_VOTE: "You have no vote. If the players carry on without {host}, you follow them.",
    Obstacle.TOO_FEW: "Too few people are left to carry on without {host}.",
    Obstacle.NO_HOST: "Nobody who is left can host: they have turned hosting off.",
    Obstacle.TUNNEL: "Someone came to this table through a tunnel, where the players cannot"
    " reach each other, so you cannot carry on without {host}.",
    Obstacle.UNREACHABLE: "Too few of the others answer: they have gone too, or a firewall keeps"
    " you apart.",
    Obstacle.PLEDGED: "Your vote went to someone who has gone. To go back to {host}, wait.",
}


class OutagePrompt(NamedTuple):
    title: str
    text: str
    votes: tuple[str, ...] = ()
    """Who has chosen what."""
    choices: dict[Answer, str] = {}  # noqa: RUF012
    """Each answer with its label, the safest first. Empty while there is nothing to ask."""
    chosen: Answer | None = None


def outage_prompt(scene: Scene) -> OutagePrompt | None:
    """None unless the host is lost. Until it asks, its text counts the seconds down."""
    outage = scene.outage
    if outage is None:
        return None
    if outage.heir:
        return OutagePrompt(f"Moving to {outage.heir}'s table", "There is nothing for you to do.")
    title = f"{outage.host}, the host, does not answer"
    if not outage.asking:
        seconds = max(0, ceil(outage.ask_at - time.monotonic()))
        return OutagePrompt(title, f"Trying to get back. In {seconds} s you can choose what to do.")
    choices: dict[Answer, str] = {"wait": "Wait"}
    if outage.can_carry_on:
        choices["carry on"] = "Carry on without them"
    choices["keep"] = (
        "Leave" if outage.obstacle == Obstacle.NO_MATCH else "Keep the match for later"
    )
    return OutagePrompt(title, _prospect(outage), _votes(outage), choices, outage.choice)


def _prospect(outage: Outage) -> str:
    if outage.obstacle:
        return _OBSTACLES[outage.obstacle].format(host=outage.host)
    who = "you choose" if outage.needed == 1 else f"{outage.needed} of you choose"
    return (
        f"If {who} to carry on, the table gets a new host: the scores stand, and this round is"
        f" dealt again. If {outage.host} is back first, nothing is lost."
    )


def _votes(outage: Outage) -> tuple[str, ...]:
    said: dict[str | None, str] = {
        "wait": "waiting",
        "carry on": "carrying on",
        None: "not chosen yet",
    }
    return tuple(
        str(cannot_vote(voter) or "")
        or f"{voter.name}: {said[voter.choice] if voter.reached else 'no answer'}"
        for voter in outage.voters
    )


def cannot_vote(voter: Voter) -> Text | None:
    match voter.choice:
        case "full":
            return msg("{name} cannot vote: their disk is full", name=voter.name)
        case "locked":
            return msg("{name} cannot vote: their database is locked", name=voter.name)
        case "failing":
            return msg("{name} cannot vote: their disk cannot be written", name=voter.name)
    return None


async def answer(session: Session, choice: Answer) -> None:
    """Raises `Refused`."""
    await (session.close() if choice == "keep" else session.choose(choice))


def new_host(update: NewHost) -> str:
    who = "You host" if update.mine else f"{update.name} hosts"
    how = "The scores stand" if update.lost else "Nothing else has changed"
    return f"{who} the table now, at {update.address}. {how}."
