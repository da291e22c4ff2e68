"""The score sheet, as the page lays it out."""

from collections.abc import Sequence

from msgspec.structs import replace

from engine.messages import msg, pmsg
from net import Scene
from tui.common.models.parts import Button, Grid, Remark
from tui.common.models.sheet import ScoreRow, ScoreSheet
from tui.common.presenters.sheet import present_sheet
from tui.web.screens import panels


def sheet(scene: Scene, buttons: Sequence[Button]) -> ScoreSheet:
    model = present_sheet(scene)
    return replace(
        model,
        remarks=[Remark(model.scoring), *model.remarks] if model.scoring else model.remarks,
        grids=_rounds(model.standings) + (panels.tally(scene.status) if model.tally else []),
        buttons=[*buttons],
    )


def _rounds(rows: list[ScoreRow]) -> list[Grid]:
    if len(rows[0].rounds) < 2:
        return []
    rounds = (pmsg("a column for a round", "R{round}", round=each) for each in rows[0].rounds)
    figures = [[row.name, *(str(gain or "–") for gain in row.rounds.values())] for row in rows]
    return [Grid(msg("Round by round"), [msg("Player"), *rounds], figures)]
