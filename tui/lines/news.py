"""What `--plain` says of the table round the cards: who is there, how it is set, what it awaits."""

import time
from collections.abc import Iterator

from engine.messages import commas
from net.guest.match_scene import MatchScene
from net.guest.scene import Scene
from net.host.shell import Host
from tui.common.config import learned, presets
from tui.common.presenters import lobby, notes, outage
from tui.common.presenters.leaving import LeavePrompt
from tui.common.text import words
from tui.common.text.language import render


def welcome(scene: Scene, host: Host | None) -> Iterator[str]:
    status = scene.status
    role = "You are watching" if scene.seat is None else "You have a seat at"
    yield f"{role} the table of {status.host}. Type help for the commands."
    if host and host.invitation:
        yield f"Others join with: {host.invitation}"
        if host.web_url:
            yield f"Or in a browser: {host.web_url} {lobby.WEB}"
    if scene.seat is not None and learned.first_time(game := status.options.rules.game):
        yield f"{learned.offer(game)} --plain"
    last = presets.last_rules(status.options.rules.name)
    if last.changed and not status.options.rules.changed and _is_set_by_hand(scene):
        unusual = render(commas(last.differences()))
        yield f"Last time: {unusual}. To play so again, type: preset last"


def changes(scene: Scene, last: Scene | None) -> Iterator[str]:
    status = scene.status
    if last is None or status.options != last.status.options:
        yield f"The table plays {', '.join(words.table_options(status.options))}."
        if status.options.sealed and not (last and last.status.options.sealed):
            yield f"{lobby.SEALED} {lobby.SEALED_BOTS}"
    if last is None or seated(scene) != seated(last):
        yield seated(scene)
        if _is_set_by_hand(scene):
            yield render(status.obstacle) or "Type start to begin, or bot to add a bot."
    if (sealed := words.sealed_match(scene)) not in ("", last and words.sealed_match(last)):
        yield sealed
    if scene.match and scene.match.fault not in ("", last and last.match and last.match.fault):
        yield words.failing(scene.match)
    yield from _outage(scene, last)
    yield from _pause(scene, last)
    if (tally := notes.tally(status)) not in ("", last and notes.tally(last.status)):
        yield f"{tally}."
    for claim in notes.seat_claims(status) if scene.owner and not status.options.sealed else ():
        if not (last and claim in notes.seat_claims(last.status)):
            name, away = claim[0].name, status.seats[claim[1]].name
            yield f"{name} may be {away}, from another machine. If so, type: give seat {name}"
    for seat in sorted(_hinted(scene) - _hinted(last)):
        assert scene.match
        yield f"{scene.match.teller.who(seat)} used a hint."
    if scene.countdown != (last and last.countdown):
        yield from _countdown(scene)


def _countdown(scene: Scene) -> Iterator[str]:
    """A turn's clock matters to its player, and a wait for someone to everyone else."""
    clock, match = scene.countdown, scene.match
    if clock and match and (clock.kind == "turn") == (match.seat in clock.seats):
        yield f"{words.countdown(match, clock, round(clock.ends - time.monotonic()))}."


def _outage(scene: Scene, last: Scene | None) -> Iterator[str]:
    now, before = outage.outage_prompt(scene), outage.outage_prompt(last) if last else None
    if now is None:
        return
    if before is None or (now.title, now.choices) != (before.title, before.choices):
        yield f"{now.title}. {now.text}"
        if now.choices:
            yield f"Type {words.listed(now.choices, 'or')}."
    elif now.choices and now.text != before.text:
        yield now.text
    if now.votes and now.votes != (before and before.votes):
        yield f"{'; '.join(now.votes)}."


def _pause(scene: Scene, last: Scene | None) -> Iterator[str]:
    status = scene.status
    before = (last.status.paused, last.status.awaited) if last else (False, ())
    if (status.paused, status.awaited) == before:
        return
    if status.awaited:
        yield f"{words.awaited(status)}.{' Type unpause to go on without them.' * scene.owner}"
    else:
        yield "The table is paused." if status.paused else "Play goes on."


def _hinted(scene: Scene | None) -> set[int]:
    chairs = scene.match.chairs if scene and scene.match else ()
    return {seat for seat, chair in enumerate(chairs) if chair.hinted}


def _is_set_by_hand(scene: Scene) -> bool:
    """Whether the lobby waits for this player to start the match."""
    return scene.owner and not scene.status.under_way and not scene.status.options.players


def seated(scene: Scene) -> str:
    rules = scene.status.options.rules
    names = (
        _noted(chair.name, [notes.team(rules.side(seat))] * rules.partnered + words.marks(chair))
        for seat, chair in enumerate(scene.status.seats)
    )
    return f"Seated: {words.listed(names)}."


def seating(scene: Scene) -> Iterator[str]:
    if match := scene.match:
        names = (_noted(c.name, notes.seat_notes(match, s)) for s, c in enumerate(match.chairs))
        yield f"Seated: {words.listed(names)}."
    else:
        yield seated(scene)
    if watching := notes.watchers(scene.status):
        yield f"{watching}."
    if scene.status.options.sealed:
        yield f"Roster, to read aloud and compare: {scene.roster}."
    if _hinted(scene):
        yield words.HINTS


def _noted(name: str, marks: list[str]) -> str:
    return f"{name} ({', '.join(marks)})" if marks else name


def farewell(question: LeavePrompt) -> Iterator[str]:
    yield question.text
    if question.heirs:
        names = words.listed((chair.name for chair in question.heirs), "or")
        yield f"To let play go on, type hand over and a name: {names}."
    or_keep = ", or keep to keep the match for later" * ("keep" in question.choices)
    yield f"Type quit again to leave{or_keep}."


def dealt(match: MatchScene) -> Iterator[str]:
    for void in match.voided:
        if void.round == match.round:
            yield f"{words.voided(match, void)}."
    yield f"Round {match.round}."
    if match.sitting_out:
        yield "A bot plays your seat until the next deal."
