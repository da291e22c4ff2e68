"""The score sheet: the hands, what each round brought, the totals, and the audit's verdict."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from engine.messages import Text, nmsg, pmsg, sentences
from engine.moves import Card
from net import MatchScene, Placing, Result, Scene
from tui.common.models.parts import Remark, Tone
from tui.common.models.sheet import ScoreRow, ScoreSheet
from tui.common.presenters import evening, notes, situation
from tui.common.presenters.records import WHY_UNRATED
from tui.common.text import words

_ROUNDS_SHOWN = 4
_TONES: dict[str, Tone] = {"ok": "good", "failed": "bad"}


def present_sheet(scene: Scene) -> ScoreSheet:
    """In the middle of a round it has the totals so far, and the cards that the viewer can see."""
    match, status = scene.match, scene.status
    assert match
    result = match.results[-1] if match.between_rounds else None
    outcome = situation.outcome(match) if result else None
    rows = score_rows(match, result)
    placings = evening.placings(scene)
    rows = [_rated(row, placings[row.seat]) for row in rows] if placings else rows
    drawn = len(match.winners) == len(match.chairs)
    return ScoreSheet(
        title=outcome.text if outcome else "",
        won=bool(outcome and outcome.tone == "lit"),
        standings=sorted(
            rows, key=lambda row: placings[row.seat].place if placings else -row.total
        ),
        remarks=list(_remarks(scene, match)),
        scoring=scoring(match, result) if result else "",
        tally=evening.standings_line(status.evening)
        if match.over and not status.evening.length
        else "",
        winners=[] if drawn else [match.chairs[seat].name for seat in match.winners],
        evening=evening.evening_table(scene),
        roster=words.sealed_match(scene) if status.under_way else "",
    )


def _rated(row: ScoreRow, placing: Placing) -> ScoreRow:
    if placing.rating is None:
        return row
    before, after = map(round, placing.rating)
    return replace(row, rating=str(after), change=f"{after - before:+}")


def score_rows(match: MatchScene, result: Result | None) -> list[ScoreRow]:
    """By seat: as they stood when this round ended or, with no result, as they stand now."""
    return [_row(match, result, seat) for seat in range(len(match.chairs))]


def _row(match: MatchScene, result: Result | None, seat: int) -> ScoreRow:
    chair, rules = match.chairs[seat], match.rules
    cards = sorted(_known_cards(match, result, seat), key=rules.game.cards.index)
    unseen = match.view.counts[seat] - len(cards) if match.view else 0
    standing = result.standings[seat] if result and result.standings else None
    values = [*map(rules.scoring.value, cards)] if result and rules.scoring.value else None
    counted = bool(standing and standing.counted)
    played = list(enumerate(match.results, 1))[-_ROUNDS_SHOWN:] if rules.length != 1 else []
    you = [pmsg("a note on a seat", "you")] if seat == match.seat else []
    return ScoreRow(
        seat=seat,
        name=chair.name,
        bot=bool(chair.level),
        notes=[*you, *notes.marks(chair)],
        won=bool(result and seat in (match.winners or result.winners)),
        cards=cards,
        unseen=nmsg("{count} unseen", "{count} unseen", unseen) if unseen > 0 else "",
        went_out=bool(result) and not cards and unseen <= 0,
        value=None if values is None else sum(values),
        counted=counted,
        working=_sum(values) if values and counted else "",
        place=words.ordinal(standing.place) if standing and standing.place else "",
        gain=standing.points if standing else 0,
        rounds={number: each.standings[seat].points for number, each in played},
        total=(result or match).scores[seat],
    )


def _known_cards(match: MatchScene, result: Result | None, seat: int) -> Sequence[Card]:
    if result:
        return result.hands[seat]
    if match.view is None:
        return ()
    return match.view.hand if seat == match.seat else match.view.seen.get(seat, ())


def _sum(values: Sequence[int]) -> str:
    return f"{' + '.join(map(str, values))} = {sum(values)}" if len(values) > 1 else str(values[0])


def scoring(match: MatchScene, result: Result) -> Text:
    """How a round's points were counted. It is empty if the winners simply took a point."""
    rows, meaning = score_rows(match, result), match.rules.scoring.meaning
    if values := [row.value for row in rows if row.counted and row.value]:
        return sentences(meaning, f"{_sum(values)}." if len(values) > 1 else "")
    simple = all(not row.place and bool(row.gain) == (row.seat in result.winners) for row in rows)
    return "" if simple else meaning


def audit_remarks(match: MatchScene, result: Result) -> list[Remark]:
    """What the audit found in one round and, after the last, why the match is not rated."""
    left_out = [Remark(words.left_out(match, result), "warning")] if result.left_out else []
    last = match.over and result is match.results[-1]
    flaw = match.flaw if last and result.audit != "failed" else None  # Or the verdict says it.
    return [_verdict(result), *left_out, *([Remark(WHY_UNRATED[flaw], "warning")] if flaw else [])]


def _verdict(result: Result) -> Remark:
    return Remark(words.verdict(result), _TONES.get(result.audit, "warning"))


def _remarks(scene: Scene, match: MatchScene) -> Iterator[Remark]:
    if match.fault:
        yield Remark(words.false_deal(match), "bad")
    if match.results:
        *earlier, last = match.results
        if not match.between_rounds or (match.over and earlier):  # Or the title says it.
            yield Remark(words.round_outcome(match, last, len(match.results)))
        # A failed audit bears on the whole match, so the first one stays on the sheet.
        yield from [_verdict(each) for each in earlier if each.audit == "failed"][:1]
        yield from audit_remarks(match, last)
    if hinted := [seat for seat, chair in enumerate(match.chairs) if chair.hinted]:
        yield Remark(words.used_hints(match, hinted))
    for void in match.voided:
        yield Remark(words.voided(match, void), "warning")
    if waiting := [person.name for person in scene.status.waiting]:
        yield Remark(words.waiting_for_seats(waiting))
