"""A match under way, as the page lays it out."""

from collections.abc import Sequence

from msgspec.structs import replace

from engine.messages import Series, capitalised, msg
from net import MatchScene, Scene
from tui.common.models.hand import Hand
from tui.common.models.parts import Button
from tui.common.models.table import StatusLine, TableModel
from tui.common.presenters.middle import middle
from tui.common.presenters.situation import status_line
from tui.common.presenters.table import motions, present_table, story
from tui.common.text.language import render_aloud, spans
from tui.web import farewells, models
from tui.web.screens import panels
from tui.web.screens.sheet import sheet

_STORY_LINES = 30
_LATEST = 8
"""How many events are told and set in motion. A page that is further behind just shows the rest."""
_MOST_IN_FLIGHT = 6


def table(
    scene: Scene, match: MatchScene, hand: Hand, scores_read: bool, review: Sequence[Button] = ()
) -> models.TablePage:
    model, line, view = present_table(scene, scores_read), status_line(scene, match), match.view
    events = len(view.events) if view else 0
    first = max(0, events - _LATEST)
    # A notice shares its line with the hand's note and the turn's prompt, which outrank a warning.
    if model.notices and (model.notices[0].tone == "bad" or not (hand.note.text or line.detail)):
        hand.note = model.notices[0]
    if not match.between_rounds:
        hand.buttons = [*model.buttons] or hand.buttons
    return models.TablePage(
        **panels.room(scene),
        heading=model.game,
        subheading=capitalised(Series((fact.text for fact in model.facts), " · ")),
        menu=_menu(model),
        deal=f"{match.id} {match.round} {len(match.voided)}",
        seats=model.seats,
        me=match.seat,
        my_turn=line.kind == "turn",
        middle=middle(match.rules.game, view, match.teller) if view else None,
        call=_status(line),
        hand=hand,
        story=[
            [models.Words(*span) for span in spans(each, isolating=True)]
            for each in story(match, _STORY_LINES)
        ],
        events=events,
        news=[render_aloud(each) for each in match.story(first)],
        motions=[
            replace(each, cards=each.cards[:_MOST_IN_FLIGHT]) for each in motions(match, first)
        ],
        sheet=sheet(scene, [*review, *model.buttons] if match.between_rounds else []),
        podium=model.podium,
        between_rounds=match.between_rounds,
        if_host_is_lost=farewells.if_host_is_lost(scene.status),
    )


def _status(line: StatusLine) -> StatusLine:
    """The page's clock is for turns. The sheet's title says who won, so the countdown goes here."""
    if line.kind in ("outcome", "absent"):
        return replace(line, text=line.countdown or line.text, seconds=None)
    return line


def _menu(model: TableModel) -> list[Button]:
    offers = [
        Button(msg("Give {name} the seat of {absent}", name=o.watcher, absent=o.absent), o.ask)
        for o in model.seat_offers
    ]
    return [model.pause, *offers] if model.pause else offers
