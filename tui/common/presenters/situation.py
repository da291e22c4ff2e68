"""The status line: the one thing most worth saying now in a match."""

import time
from math import ceil

from msgspec.structs import replace

from engine.events import Blocked, WentOut
from engine.messages import Text, msg, pmsg
from engine.view import View
from net import MatchScene, Scene
from tui.common.models.table import StatusLine
from tui.common.presenters.dealer import is_held, waiting_for_lost
from tui.common.presenters.outage import outage_prompt
from tui.common.text import words

_CLOCKS = {"turn": "turn", "jump": "turn", "waiting": "turn", "outcome": "round"}
"""The clock that goes with each kind of line."""


def in_play(view: View) -> bool:
    match view.events[-1:]:
        case [Blocked() | WentOut(place=None)]:
            return False
    return sum(map(bool, view.counts)) > 1


def time_left(scene: Scene) -> float:
    """Seconds on whichever clock is running, or 0."""
    if scene.outage:
        return max(0.0, scene.outage.ask_at - time.monotonic())
    return max(0.0, scene.countdown.ends - time.monotonic()) if scene.countdown else 0.0


def next_tick(scene: Scene) -> float | None:
    """Seconds until the number on the clock changes. None while no clock runs."""
    return left % 1 + 0.01 if (left := time_left(scene)) else None


def status_line(scene: Scene, match: MatchScene) -> StatusLine:
    clock, seconds = scene.countdown, ceil(time_left(scene))
    line = _line(scene, match, seconds)
    if clock and clock.kind == _CLOCKS.get(line.kind):
        countdown = words.countdown(match, clock, seconds) if clock.kind == "round" else ""
        return replace(line, seconds=seconds, countdown=countdown)
    return line


def _line(scene: Scene, match: MatchScene, seconds: int) -> StatusLine:
    clock, view, work = scene.countdown, match.view, match.work
    if not scene.connected:
        return StatusLine("lost", _lost(scene), "alarm")
    if scene.status.awaited:
        return StatusLine("awaited", words.awaited(scene.status), "alarm")
    if scene.status.paused and not match.over:
        return StatusLine("paused", msg("The table is paused"), "alarm")
    if match.between_rounds:
        return outcome(match)
    if clock and clock.kind in ("grace", "void"):
        return StatusLine("absent", words.countdown(match, clock, seconds), "alarm", "", seconds)
    if is_held(scene) and not match.my_move:
        return StatusLine("absent", waiting_for_lost(scene), "alarm")
    if work and work.progress is not None:
        return StatusLine("dealing", pmsg("the dealer's work", "Shuffling"), progress=work.progress)
    if view is None:
        return StatusLine("dealing", pmsg("the dealer's work", "Dealing"))
    if not in_play(view):
        return StatusLine("checking", msg("Checking the deal…"))
    if match.sitting_out:
        return StatusLine("sitting-out", msg("A bot plays your seat until the next deal"))
    if match.seat is not None and match.chairs[match.seat].state == "autopilot":
        return StatusLine("autopilot", msg("Autopilot is on"), "alarm")
    if view.turn == match.seat:
        return StatusLine("turn", msg("Your turn"), "lit", view.prompt(match.teller))
    if match.may_jump and view.twin:
        jump = msg("You can jump in with {card}", card=match.teller.card(view.twin))
        return StatusLine("jump", jump, "lit")
    return StatusLine("waiting", msg("Waiting for {name}", name=match.chairs[view.turn].name))


def _lost(scene: Scene) -> Text:
    prompt = outage_prompt(scene)
    return (
        msg("{status}…", status=prompt.title) if prompt else msg("Connection lost: reconnecting…")
    )


def outcome(match: MatchScene) -> StatusLine:
    """Who has won the round or the match. It is lit for a winner."""
    result = match.results[-1]
    text = words.match_outcome(match) if match.over else words.round_outcome(match, result)
    won = match.seat in (match.winners or result.winners)
    return StatusLine("outcome", text, "lit" if won else "panel")


def window_title(scene: Scene) -> Text:
    game, host = scene.status.options.rules.game.title, scene.status.host
    if scene.match and scene.match.my_move:
        return msg("Your turn! {game} at {host}'s table", game=game, host=host)
    return msg("{game} at {host}'s table", game=game, host=host)
