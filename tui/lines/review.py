"""A review as lines of text, and as JSON."""

from collections.abc import Iterator

from engine.coach.review import Mistake
from engine.messages import commas
from tui.common.presenters.review import Review
from tui.common.text import words
from tui.common.text.language import render


def review_as_lines(review: Review, mistakes: list[Mistake]) -> Iterator[str]:
    yield review.headline(mistakes)
    teller = review.teller
    for number, mistake in enumerate(mistakes, 1):
        view = mistake.turn.view
        held = (
            f"{teller.whom(seat)} {count}"
            for seat, count in enumerate(view.counts)
            if seat != view.seat
        )
        hand = sorted(view.hand, key=review.game.cards.index)
        yield ""
        yield f"{number}. {review.place(mistake)}: {review.cost(mistake)}."
        yield f"   Top card: {teller.card(view.top)}. {view.describe(teller)}"
        yield f"   Your hand: {render(commas(map(teller.card, hand)))}."
        yield f"   Cards held: {words.listed(held)}."
        yield f"   {review.played(mistake)}."
        yield f"   {review.better(mistake)}."
        yield f"   {review.why(mistake)}"


def mistake_as_json(review: Review, mistake: Mistake) -> dict[str, object]:
    turn = mistake.turn
    return {
        "round": turn.round,
        "step": review.replay.scene(turn.step, review.seat).step,
        "position": turn.position,
        "played": str(turn.played),
        "better": str(mistake.better),
        "loss": round(mistake.loss, 4),
        "reason": mistake.reason,
    }
