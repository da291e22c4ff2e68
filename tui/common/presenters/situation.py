"""The one thing most worth saying now in a match. It names no key or button."""

from typing import Literal, NamedTuple

from engine.events import Blocked, WentOut
from engine.view import View
from net.guest.match_scene import MatchScene
from net.guest.scene import Scene
from tui.common.presenters.outage import outage_prompt
from tui.common.text import words

Kind = Literal[
    "lost",
    "awaited",
    "paused",
    "outcome",
    "absent",
    "dealing",
    "checking",
    "sitting-out",
    "autopilot",
    "turn",
    "jump",
    "waiting",
]


class Call(NamedTuple):
    kind: Kind
    text: str
    tone: Literal["panel", "lit", "alarm"] = "panel"


def in_play(view: View) -> bool:
    match view.events[-1:]:
        case [Blocked() | WentOut(place=None)]:
            return False
    return sum(map(bool, view.counts)) > 1


def call_for(scene: Scene, match: MatchScene, seconds: int) -> Call:
    clock, view, work = scene.countdown, match.view, match.work
    if not scene.connected:
        return Call("lost", _lost(scene), "alarm")
    if scene.status.awaited:
        return Call("awaited", words.awaited(scene.status), "alarm")
    if scene.status.paused and not match.over:
        return Call("paused", "The table is paused", "alarm")
    if match.between_rounds:
        return outcome(match)
    if clock and clock.kind in ("grace", "void"):
        return Call("absent", words.countdown(match, clock, seconds), "alarm")
    if view is None or (work and work.progress is not None):
        return Call("dealing", work.doing[:1].upper() + work.doing[1:] if work else "Dealing")
    if not in_play(view):
        return Call("checking", "Checking the deal…")
    if match.sitting_out:
        return Call("sitting-out", "A bot plays your seat until the next deal")
    if match.seat is not None and match.chairs[match.seat].state == "autopilot":
        return Call("autopilot", "Autopilot is on", "alarm")
    if view.turn == match.seat:
        return Call("turn", f"Your turn: {view.prompt(match.teller)}", "lit")
    if match.may_jump:
        return Call("jump", f"You can {view.prompt(match.teller)}", "lit")
    return Call("waiting", f"Waiting for {match.chairs[view.turn].name}")


def _lost(scene: Scene) -> str:
    now = outage_prompt(scene)
    return f"{now.title}…" if now else "Connection lost: reconnecting…"


def outcome(match: MatchScene) -> Call:
    """It is lit for a winner."""
    result = match.results[-1]
    text = words.match_outcome(match) if match.over else words.round_outcome(match, result)
    won = match.seat in (match.winners or result.winners)
    return Call("outcome", text, "lit" if won else "panel")


def window_title(scene: Scene) -> str:
    where = f"{scene.status.options.rules.game.title} at {scene.status.host}'s table"
    return f"Your turn! {where}" if scene.match and scene.match.my_move else where
