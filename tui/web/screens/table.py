"""A match under way. All that is in it comes from the scene, which holds what one seat may see."""

from collections.abc import Iterator
from math import ceil

from engine.events import Drew, Event, HandsMoved, Played, Sent, TurnedUp
from net.guest.match_scene import MatchScene
from net.guest.scene import Scene
from net.protocol import messages as m
from net.session import Session
from tui.common.intents.base import Request
from tui.common.models.hand import Hand
from tui.common.models.parts import Button, Remark
from tui.common.models.table import Motion, StatusLine, TableSeat, Words
from tui.common.presenters import notes, situation
from tui.common.presenters.middle import middle
from tui.common.presenters.story import story
from tui.common.text import words
from tui.common.text.language import render
from tui.web import models
from tui.web.screens import panels
from tui.web.screens.sheet import sheet

_STORY_LINES = 30
_LATEST = 8
"""How many events are told and set in motion. A page that is further behind just shows the rest."""
_MOST_IN_FLIGHT = 6


def table(session: Session, match: MatchScene, hand: Hand, left: float) -> models.TablePage:
    """`left` is the time on the clock."""
    scene, view = session.scene, match.view
    events = view.events if view else []
    first = max(0, len(events) - _LATEST)
    call = situation.call_for(scene, match, ceil(left))
    if match.fault:
        hand.note = Remark(words.failing(match), "bad")
    hand.buttons = _instead_of_playing(scene, match, call) or hand.buttons
    return models.TablePage(
        **panels.room(session),
        heading=render(match.rules.game.title),
        subheading=_subheading(match),
        menu=list(_menu(scene, match)),
        deal=f"{match.id} {match.round} {len(match.voided)}",
        seats=[_seat(match, number) for number in range(len(match.chairs))],
        me=match.seat,
        my_turn=call.kind == "turn",
        middle=middle(match.rules.game, view, match.teller) if view else None,
        call=_call(scene, match, call, ceil(left)),
        hand=hand,
        story=[[Words(*part) for part in line] for line in story(match, _STORY_LINES)],
        events=len(events),
        news=[words.aloud(render(line)) for line in match.story(first)],
        motions=[
            Motion(index, str(source), str(target), cards[:_MOST_IN_FLIGHT])
            for index, event in enumerate(events[first:], first)
            for source, target, cards in _flights(event)
        ],
        sheet=sheet(session, match),
        between_rounds=match.between_rounds,
    )


def _subheading(match: MatchScene) -> str:
    parts = [notes.round_of(match).capitalize()] if match.rules.length != 1 else []
    if match.seat is None:
        parts.append("watching")
    elif match.rules.length != 1:
        parts.append(words.counted(match.scores[match.seat], "point"))
    failed = match.fault or any(result.audit == "failed" for result in match.results)
    return " · ".join(["✗ audit failed"] * bool(failed) + parts)


def _call(scene: Scene, match: MatchScene, call: situation.Call, seconds: int) -> StatusLine:
    clock = scene.countdown
    if clock and clock.kind == "round" and call.kind == "outcome":
        return StatusLine(words.countdown(match, clock, seconds), call.tone, None)
    ticking = clock and clock.kind == "turn" and call.kind in ("turn", "waiting", "jump")
    text, _, detail = call.text.partition(": ") if call.kind == "turn" else (call.text, "", "")
    return StatusLine(text, call.tone, seconds if ticking else None, detail)


def _instead_of_playing(scene: Scene, match: MatchScene, call: situation.Call) -> list[Button]:
    if call.kind in ("paused", "awaited") and scene.owner:
        label = "Go on without them" if call.kind == "awaited" else "Resume"
        return [Button(label, Request(m.Pause(False)), main=True)]
    if call.kind == "autopilot":
        return [Button("Take back my cards", Request(m.Wake()), main=True)]
    if match.seat is not None:
        return []
    if any(each.identity == scene.me and each.wants_seat for each in scene.status.watchers):
        return [Button("Watching until a seat is free", None)]
    return [Button("Ask for a seat", Request(m.TakeSeat()), main=True)]


def _menu(scene: Scene, match: MatchScene) -> Iterator[Button]:
    status = scene.status
    if not scene.owner or match.over:
        return
    yield Button("Resume" if status.paused else "Pause", Request(m.Pause(not status.paused)))
    for watcher, seat in notes.seat_claims(status):
        assert watcher.identity
        label = f"Give {watcher.name} the seat of {status.seats[seat].name}"
        yield Button(label, Request(m.GiveSeat(seat, watcher.identity)))


def _seat(match: MatchScene, number: int) -> TableSeat:
    view, chair, rules = match.view, match.chairs[number], match.rules
    marks = notes.seat_notes(match, number)
    count = view.counts[number] if view else None
    score = match.scores[number] if rules.length != 1 else None
    on_turn = bool(view and view.turn == number and situation.in_play(view))
    said = [chair.name, *marks]
    said += [] if count is None else [words.counted(count, "card")]
    said += [] if score is None else [words.counted(score, "point")]
    return TableSeat(
        name=chair.name,
        bot=bool(chair.level),
        notes=marks,
        trouble=chair.state != "here",
        count=count,
        seen=sorted(view.seen.get(number, ()), key=rules.game.cards.index) if view else [],
        score=score,
        on_turn=on_turn,
        said=", ".join(said + ["to move"] * on_turn),
    )


def _flights(event: Event) -> list[tuple[int | str, int | str, list[str | None]]]:
    """From where, to where, and which cards."""
    match event:
        case TurnedUp(card=card):
            return [("stock", "pile", [card])]
        case Played(seat=seat, cards=cards):
            return [(seat, "pile", [*cards])]
        case Drew(seat=seat, count=count):
            return [("stock", seat, [None] * count)]
        case Sent(seat=seat, target=target):
            return [(seat, target, [None])]
        case HandsMoved(routes=routes):
            return [(giver, taker, [None] * 2) for giver, taker in routes]
    return []
