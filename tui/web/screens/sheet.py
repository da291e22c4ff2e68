"""The score sheet: the hands, what each round brought, the totals, and the audit's verdict."""

from net.guest.match_scene import MatchScene
from net.session import Session
from tui.common.controllers import scores
from tui.common.intents.table import GoOn, LeaveTable
from tui.common.models.parts import Button, Grid, Remark, Tone
from tui.common.models.sheet import ScoreRow, ScoreSheet
from tui.common.presenters import notes, situation
from tui.common.text import words
from tui.web.screens import panels

_ROUNDS_SHOWN = 4
_TONES: dict[str, Tone] = {"ok": "good", "failed": "bad", "note": "plain"}


def sheet(session: Session, match: MatchScene) -> ScoreSheet:
    outcome = situation.outcome(match) if match.between_rounds else None
    # Where cards are counted, each hand has its sum beside it.
    by_cards = match.rules.scoring.value
    counting = notes.counting(match, match.results[-1]) if outcome and not by_cards else []
    seats = sorted(range(len(match.chairs)), key=lambda seat: -match.scores[seat])
    return ScoreSheet(
        title=outcome.text if outcome else "",
        won=bool(outcome and outcome.tone == "lit"),
        standings=[_standing(match, seat) for seat in seats],
        remarks=[
            *(Remark(line) for line in counting),
            *(Remark(text, _TONES.get(kind, "warning")) for text, kind in words.remarks(match)),
        ],
        grids=_rounds(match, seats) + (panels.tally(session.scene.status) if match.over else []),
        buttons=_buttons(session, match),
    )


def _standing(match: MatchScene, seat: int) -> ScoreRow:
    chair, last = match.chairs[seat], match.results[-1] if match.between_rounds else None
    cards = sorted(words.known_cards(match, seat), key=match.rules.game.cards.index)
    unseen = match.view.counts[seat] - len(cards) if match.view else 0
    counted = f"{unseen} unseen" if unseen > 0 else ""
    if last and (worth := dict(last.standings[seat].counted)):
        values = [worth[card] for card in cards]
        counted = f"{' + '.join(map(str, values))} = " * (len(values) > 1) + str(sum(values))
    gain = last.standings[seat].points if last else 0
    return ScoreRow(
        name=chair.name,
        bot=bool(chair.level),
        notes=["you"] * (seat == match.seat) + notes.seat_notes(match, seat),
        won=bool(last and seat in (match.winners or last.winners)),
        cards=cards,
        counted=counted,
        gain=f"+{gain}" if gain else "",
        total=match.scores[seat],
    )


def _rounds(match: MatchScene, seats: list[int]) -> list[Grid]:
    if len(match.results) < 2:
        return []
    shown = list(enumerate(match.results, 1))[-_ROUNDS_SHOWN:]
    rows = [
        [match.chairs[seat].name, *(str(each.standings[seat].points or "–") for _, each in shown)]
        for seat in seats
    ]
    return [Grid("Round by round", ["Player", *(f"R{n}" for n, _ in shown)], rows)]


def _buttons(session: Session, match: MatchScene) -> list[Button]:
    if match.over:
        again = "Back to the lobby" if match.seat is None else "Play again"
        return [Button("Leave", LeaveTable()), Button(again, GoOn(), True, "n")]
    if match.seat is None or not match.between_rounds:
        return []
    if scores.has_read(session):
        return [Button("Waiting for the others", None)]
    return [Button("Next round", GoOn(), True, "n")]
