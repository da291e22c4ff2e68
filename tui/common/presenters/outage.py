"""What to tell a guest whose host is lost, and what to ask them."""

import time
from math import ceil
from typing import Literal, NamedTuple

from engine.messages import Text, msg, nmsg, pmsg, sentences
from net import NewHost, Obstacle, Outage, Scene, Voter

OutageAnswer = Literal["wait", "carry on", "keep"]


class OutagePrompt(NamedTuple):
    title: Text
    text: Text
    votes: tuple[Text, ...] = ()
    """Who has chosen what."""
    choices: dict[OutageAnswer, Text] = {}  # noqa: RUF012
    """Each answer with its label, the safest first. Empty while there is nothing to ask."""
    chosen: OutageAnswer | None = None


def outage_prompt(scene: Scene) -> OutagePrompt | None:
    """None unless the host is lost. Until it asks, its text counts the seconds down."""
    outage = scene.outage
    if outage is None:
        return None
    if outage.heir:
        moving = msg("Moving to {name}'s table", name=outage.heir)
        return OutagePrompt(moving, msg("There is nothing for you to do."))
    title = msg("{host}, the host, does not answer", host=outage.host)
    if not outage.asking:
        seconds = max(0, ceil(outage.ask_at - time.monotonic()))
        wait = msg("Trying to get back. In {seconds} s you can choose what to do.", seconds=seconds)
        return OutagePrompt(title, wait)
    choices: dict[OutageAnswer, Text] = {"wait": pmsg("button", "Wait")}
    if outage.can_carry_on:
        choices["carry on"] = msg("Carry on without them")
    no_match = outage.obstacle == Obstacle.NO_MATCH
    choices["keep"] = pmsg("button", "Leave") if no_match else msg("Keep the match for later")
    text = _obstacle(outage.obstacle, outage.host) if outage.obstacle else _prospect(outage)
    return OutagePrompt(title, text, tuple(map(_vote, outage.voters)), choices, outage.choice)


def _obstacle(obstacle: Obstacle, host: str) -> Text:
    return {
        Obstacle.NO_MATCH: msg(
            "No match is under way, so there is nothing to carry on. One of you can host a new"
            " table."
        ),
        Obstacle.OLD_MATCH: msg("An older Ocho began this match, so it cannot change its host."),
        Obstacle.NO_VOTE: msg(
            "You have no vote. If the players carry on without {host}, you follow them.", host=host
        ),
        Obstacle.TOO_FEW: msg("Too few people are left to carry on without {host}.", host=host),
        Obstacle.NO_HOST: msg("Nobody who is left can host: they have turned hosting off."),
        Obstacle.TUNNEL: msg(
            "Someone came to this table through a tunnel, where the players cannot reach each"
            " other, so you cannot carry on without {host}.",
            host=host,
        ),
        Obstacle.UNREACHABLE: msg(
            "Too few of the others answer: they have gone too, or a firewall keeps you apart."
        ),
        Obstacle.PLEDGED: msg(
            "Your vote went to someone who has gone. To go back to {host}, wait.", host=host
        ),
    }[obstacle]


def _prospect(outage: Outage) -> Text:
    return sentences(
        nmsg(
            "If you choose to carry on, the table gets a new host: the scores stand, and this"
            " round is dealt again.",
            "If {count} of you choose to carry on, the table gets a new host: the scores stand,"
            " and this round is dealt again.",
            outage.needed,
        ),
        msg("If {host} is back first, nothing is lost.", host=outage.host),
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


def _vote(voter: Voter) -> Text:
    if why := cannot_vote(voter):
        return why
    if not voter.reached:
        return msg("{name}: no answer", name=voter.name)
    if voter.choice == "wait":
        return msg("{name}: waiting", name=voter.name)
    if voter.choice == "carry on":
        return msg("{name}: carrying on", name=voter.name)
    return msg("{name}: not chosen yet", name=voter.name)


def new_host(update: NewHost) -> Text:
    name, address = update.name, update.address
    return sentences(
        msg("You host the table now, at {address}.", address=address)
        if update.mine
        else msg("{name} hosts the table now, at {address}.", name=name, address=address),
        msg("The scores stand.") if update.lost else msg("Nothing else has changed."),
    )
