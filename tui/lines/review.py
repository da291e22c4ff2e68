"""A review as lines of text, and as JSON."""

from collections.abc import Iterator

from engine.learn.review import Mistake
from engine.messages import Text, all_of, commas, joined, msg, pmsg, sentences
from tui.common.presenters.review import Review


def review_as_lines(review: Review, mistakes: list[Mistake]) -> Iterator[Text]:
    yield review.headline(mistakes)
    teller = review.teller
    for number, mistake in enumerate(mistakes, 1):
        view = mistake.turn.view
        held = (
            pmsg(
                "how many cards a player holds",
                "{name} {cards}",
                name=teller.names[seat],
                cards=count,
            )
            for seat, count in enumerate(view.counts)
            if seat != view.seat
        )
        hand = sorted(view.hand, key=review.game.cards.index)
        details = (
            sentences(msg("Top card: {card}.", card=teller.card(view.top)), view.describe(teller)),
            msg("Your hand: {cards}.", cards=commas(map(teller.card, hand))),
            msg("Cards held: {counts}.", counts=all_of(held)),
            review.played(mistake),
            review.better(mistake),
            review.why(mistake),
        )
        yield ""
        yield joined(f"{number}. ", review.place_and_cost(mistake))
        yield from (joined("   ", detail) for detail in details)


def mistake_as_json(review: Review, mistake: Mistake) -> dict[str, object]:
    turn = mistake.turn
    return {
        "round": turn.round,
        "step": review.replay.scene(turn.step, review.seat).step,
        "position": turn.position,
        "played": str(turn.played),
        "better": str(mistake.better),
        "loss": round(mistake.loss, 4),
        "reason": str(mistake.reason),
    }
