"""The lobby. Only the person who runs it is sent its form and its buttons."""

from collections.abc import Mapping

from engine.catalog import LEVELS
from net.guest.scene import Scene
from net.protocol import messages as m
from net.session import Session
from tui.common.intents.base import Request
from tui.common.intents.lobby import StartMatch
from tui.common.models.lobby import Chair
from tui.common.models.options import Field, Fieldset
from tui.common.models.parts import Button, Grid, Remark
from tui.common.presenters import form, notes, situation
from tui.common.text import words
from tui.common.text.guides import GUIDES
from tui.common.text.language import render
from tui.web import models
from tui.web.screens import panels

_GROUPS = {"match": "Match", "rules": "House rules", "table": "Table"}


def lobby(session: Session, problems: Mapping[str, str]) -> models.Lobby:
    scene, status = session.scene, session.scene.status
    game = status.options.rules.game
    blocked = not scene.connected or (status.obstacle and not situation.bots_missing(scene))
    return models.Lobby(
        **panels.room(session),
        heading=f"{status.host}'s table",
        subheading=f"Code {status.code}" if status.code else "",
        menu=[],
        terms=words.table_options(status.options),
        cards=panels.showcase(game),
        primer=GUIDES[game.name].primer if game.name in GUIDES else render(game.blurb),
        chairs=[_chair(scene, seat) for seat in range(len(status.seats))],
        free=status.options.seats - len(status.seats),
        watchers=notes.watchers(status),
        seating=_seating(status) if scene.owner else [],
        form=_form(status, problems) if scene.owner else [],
        grids=[*panels.tally(status), *_leaderboard(status)],
        state=Remark(situation.lobby_state(scene, True), "warning" if blocked else "plain"),
        buttons=_buttons(scene),
    )


def _button(label: str, request: m.Request, possible: object = True) -> Button:
    return Button(label, Request(request) if possible else None)


def _chair(scene: Scene, seat: int) -> Chair:
    status, levels, tools = scene.status, [], []
    chair, last = status.seats[seat], len(status.seats) - 1
    if scene.owner and chair.level:
        levels = [
            Button(
                level.title(),
                Request(m.SetLevel(seat, level)),
                pressed=level == chair.level,
            )
            for level in LEVELS
        ]
    if scene.owner and last:
        tools = [
            _button("Move up", m.SwapSeats(seat, seat - 1), seat > 0),
            _button("Move down", m.SwapSeats(seat, seat + 1), seat < last),
        ]
    if scene.owner and chair.identity != scene.me:
        if status.options.rules.partnered and scene.seat is not None:
            tools.append(_button("Partner", m.Partner(scene.seat, seat)))
        tools.append(_button("Remove", m.Remove(seat)))
    return Chair(chair.name, bool(chair.level), notes.lobby_notes(scene, seat), levels, tools)


def _seating(status: m.Status) -> list[Button]:
    return [
        _button("Add a bot", m.AddBot(), len(status.seats) < status.options.seats),
        _button("Shuffle seats", m.ShuffleSeats(), len(status.seats) > 1),
    ]


def _buttons(scene: Scene) -> list[Button]:
    buttons = []
    if any(chair.identity == scene.me and not chair.wants_seat for chair in scene.status.watchers):
        buttons.append(Button("Take a seat", Request(m.TakeSeat()), main=True))
    if scene.owner:
        label = "Start with bots" if situation.bots_missing(scene) else "Start"
        buttons.append(Button(label, StartMatch(), main=True))
    return buttons


def _form(status: m.Status, problems: Mapping[str, str]) -> list[Fieldset]:
    fields = form.fields(status.options, web=True)
    return [
        Fieldset(title, [_field(each, problems) for each in members], group != "match")
        for group, title in _GROUPS.items()
        if (members := [each for each in fields if each.group == group])
    ]


def _field(field: form.Field, problems: Mapping[str, str]) -> Field:
    return Field(
        name=field.name,
        label=field.label,
        meaning=field.meaning,
        kind=field.kind,
        value=_typed(field.value),
        choices=[(_typed(value), label) for value, label in field.choices],
        unavailable=field.unavailable,
        problem=problems.get(field.name, ""),
    )


def _typed(value: object) -> str:
    """As a person would type it, which is how it comes back."""
    if isinstance(value, bool):
        return "on" if value else "off"
    return "" if value is None else f"{value:g}" if isinstance(value, float) else str(value)


def _leaderboard(status: m.Status) -> list[Grid]:
    rows = [[rank.name, str(rank.wins), f"{rank.rating:.0f}"] for rank in status.ranking]
    return [Grid("Leaderboard", ["Player", "Wins", "Rating"], rows)] if rows else []
