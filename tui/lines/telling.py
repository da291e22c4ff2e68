"""A match in sentences that are meant to be heard. It needs a scene, and no table behind it."""

from collections.abc import Iterable, Iterator, Sequence

from engine.events import Drew
from engine.messages import Text, commas, full_stop, msg, nmsg, sentences
from engine.moves import Card
from engine.view import View
from net import MatchScene, Result
from tui.common.models.sheet import ScoreRow
from tui.common.presenters.sheet import audit_remarks, score_rows, scoring
from tui.common.text import words

MOST_CARDS_READ = 12


def describe(match: MatchScene, brief: bool = False) -> Iterator[Text]:
    """Where things stand. If `brief`, it leads up to the prompt, and says only what is needed."""
    view, teller = match.view, match.teller
    assert view

    def named(cards: Iterable[Card]) -> Text:
        return teller.cards(sorted(cards, key=match.rules.game.cards.index))

    match view.events[-1:]:
        case [Drew(seat, count)] if brief and view.drew and seat == match.seat:
            if count and not view.prompt_names_drawn_card:
                yield msg("It is the {card}.", card=teller.card(view.hand[-1]))
            return
    state = "" if brief and view.prompt_says_what_fits else view.describe(teller)
    yield sentences(msg("On the pile: {card}.", card=teller.card(view.top)), state)
    others = (seat for seat in range(len(view.counts)) if seat != match.seat)
    yield msg("Cards: {counts}.", counts=commas(_count(match, view, seat) for seat in others))
    for seat, cards in view.seen.items():
        name = match.chairs[seat].name
        yield msg("You can see that {name} holds: {cards}.", name=name, cards=named(cards))
    if brief and len(view.hand) > MOST_CARDS_READ:
        yield nmsg(
            "Your hand: {count} card. Type hand to hear it.",
            "Your hand: {count} cards. Type hand to hear them.",
            len(view.hand),
        )
    elif view.hand:
        yield msg("Your hand: {cards}.", cards=named(view.hand))


def _count(match: MatchScene, view: View, seat: int) -> Text:
    name = match.chairs[seat].name
    if place := view.place(seat):
        return msg("{name} came {place}", name=name, place=words.ordinal(place))
    return msg("{name} has {count}", name=name, count=view.counts[seat])


def round_ended(match: MatchScene, result: Result) -> Iterator[Text]:
    """The score sheet, read out."""
    verdict, *others = (remark.text for remark in audit_remarks(match, result))
    yield sentences(full_stop(words.round_outcome(match, result)), verdict)
    yield from others
    rows = score_rows(match, result)
    if held := [row for row in rows if row.cards and row.value is not None]:
        yield from (_held(match, row) for row in held)
    elif meaning := scoring(match, result):
        yield meaning
        gains = [_for(match, row, row.gain) for row in sorted(rows, key=lambda row: -row.gain)]
        yield msg("This round: {points}.", points=commas(gains))
    yield totals(match, rows)


def _held(match: MatchScene, row: ScoreRow) -> Text:
    cards, value = match.teller.cards(row.cards), row.value or 0
    worth = str(value) if row.counted else msg("{value}, not counted", value=value)
    if row.seat == match.seat:
        return msg("You held {cards}: {value}.", cards=cards, value=worth)
    return msg("{name} held {cards}: {value}.", name=row.name, cards=cards, value=worth)


def totals(match: MatchScene, rows: Sequence[ScoreRow]) -> Text:
    return msg("Scores: {points}.", points=commas(_for(match, row, row.total) for row in rows))


def _for(match: MatchScene, row: ScoreRow, points: int) -> Text:
    if row.seat == match.seat:
        return msg("{points} for you", points=points)
    return msg("{points} for {name}", points=points, name=row.name)
