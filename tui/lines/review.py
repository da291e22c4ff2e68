"""A review as lines of text and as JSON, and trying again in sentences."""

from collections.abc import Iterator

from engine.learn.review import Finding
from engine.messages import Text, all_of, commas, full_stop, joined, msg, pmsg, sentences
from net import Refused
from tui.common.controllers.hand import HandDriver
from tui.common.controllers.review import Retry
from tui.common.presenters.review import Review
from tui.lines.choosing import Chooser
from tui.lines.practice import say, typed_lines
from tui.lines.telling import describe

_HELP = msg(
    "Type a move, or its number. more: other plays. hint: a move, and why. table: hear the"
    " position. card NAME: what a card does. again: start again. quit."
)


def review_as_lines(review: Review, found: list[Finding]) -> Iterator[Text]:
    yield review.headline(found)
    teller = review.teller
    for number, finding in enumerate(found, 1):
        view, said = finding.example.turn.view, review.present(finding)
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
            sentences(said.played, said.cost),
            said.better,
            said.why,
            said.advice,
        )
        yield ""
        yield joined(f"{number}. ", sentences(full_stop(said.place), said.repeats))
        yield from (joined("   ", detail) for detail in details if detail)
    if found:
        yield ""
        yield msg("To try again from one of these positions, add --try and its number.")


def finding_as_json(review: Review, finding: Finding) -> dict[str, object]:
    mistake = finding.example
    turn = mistake.turn
    return {
        "round": turn.round,
        "step": review.replay.scene(turn.step, review.seat).step,
        "position": turn.position,
        "played": str(turn.played),
        "better": str(mistake.better),
        "loss": round(mistake.loss, 4),
        "reason": str(mistake.reason),
        "kind": mistake.kind,
        "count": finding.times,
        "total": round(finding.total, 4),
        "advice": str(review.present(finding).advice),
    }


async def try_again(review: Review, finding: Finding) -> None:
    """Until the player quits, or the input ends."""
    seat = _RetrySeat(Retry(review, finding))
    async for typed in typed_lines():
        if typed:
            try:
                await seat.obey(typed)
            except Refused as refused:
                say(refused.message)


class _RetrySeat:
    def __init__(self, retry: Retry) -> None:
        self._retry, self._driver = retry, HandDriver(retry)
        self._chooser: Chooser
        self._begin()

    async def obey(self, typed: str) -> None:
        retry, driver = self._retry, self._driver
        command, _, rest = typed.partition(" ")
        if typed in ("help", "?"):
            say(_HELP)
        elif typed == "again":
            retry.again()
            self._begin()
        elif retry.outcome or typed in ("table", "hand"):
            self._ask()
        elif command == "card":
            self._chooser.explain(rest)
        elif typed == "more":
            self._chooser.more()
        elif typed == "hint":
            await driver.fetch_hint()
            if note := driver.hand.note:
                say(full_stop(note.text))
        elif move := self._chooser.take(typed):
            told, before = len(driver.hand.view.events), retry.verdict
            await driver.send(move, retry.match.step)
            if (verdict := retry.verdict) and verdict is not before:
                say(sentences(msg("Good move.") if verdict.good else None, verdict.text))
            await driver.make_forced_moves()
            for line in retry.match.story(told):
                say(full_stop(line))
            self._ask(brief=True)

    def _begin(self) -> None:
        say(sentences(self._retry.task, msg("Type help for the commands.")))
        self._ask()

    def _ask(self, brief: bool = False) -> None:
        if outcome := self._retry.outcome:
            say(sentences(outcome, msg("Type again, or quit.")))
            return
        for line in describe(self._retry.match, brief):
            say(line)
        self._driver.catch_up()
        self._chooser = Chooser(self._driver.hand, say)
        self._chooser.offer()
