"""A match in sentences that are meant to be heard. It needs a scene, and no table behind it."""

from collections.abc import Iterable, Iterator

from engine.events import Drew
from engine.moves import Card
from net.guest.match_scene import MatchScene
from net.replica.results import Result
from tui.common.presenters import notes
from tui.common.text import words
from tui.common.text.language import render
from tui.lines.speech import spoken

MOST_CARDS_READ = 12


def describe(match: MatchScene, brief: bool = False) -> Iterator[str]:
    """Where things stand. If `brief`, it leads up to the prompt, and says only what is needed."""
    view, teller = match.view, spoken(match)
    assert view

    def named(cards: Iterable[Card]) -> str:
        return render(teller.cards(sorted(cards, key=match.rules.game.cards.index)))

    def holding(seat: int) -> str:
        place = view.place(seat)
        has = f"came {words.ordinal(place)}" if place else f"has {view.counts[seat]}"
        return f"{teller.who(seat)} {has}"

    state = "" if brief and view.prompt_says_what_fits else view.describe(teller)
    match view.events[-1:]:
        case [Drew(seat, count)] if brief and view.drew and seat == match.seat:
            drawn = teller.card(view.hand[-1])
            if count and not view.prompt_names_drawn_card:
                yield f"It is the {drawn}."
            return
    yield f"On the pile: {teller.card(view.top)}. {words.aloud(render(state))}".rstrip()
    others = (seat for seat in range(len(view.counts)) if seat != match.seat)
    yield f"Cards: {', '.join(map(holding, others))}."
    for seat, cards in view.seen.items():
        yield f"You can see that {teller.whom(seat)} holds: {named(cards)}."
    if brief and len(view.hand) > MOST_CARDS_READ:
        yield f"Your hand: {len(view.hand)} cards. Type hand to hear them."
    elif view.hand:
        yield f"Your hand: {named(view.hand)}."


def round_ended(match: MatchScene, result: Result) -> Iterator[str]:
    yield f"{words.round_outcome(match, result)}. {words.verdict(result)}"
    if result.left_out:
        yield words.left_out(match, result)
    yield from notes.counting(match, result, spoken(match))
    yield totals(match, result.scores)


def totals(match: MatchScene, scores: tuple[int, ...]) -> str:
    each = (f"{score} for {match.teller.whom(seat)}" for seat, score in enumerate(scores))
    return f"Scores: {', '.join(each)}."
