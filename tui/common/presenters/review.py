"""The review of one seat's match, and its words."""

from collections.abc import Iterator, Sequence

from engine.coach import Critique
from engine.learn.review import Finding, Mistake, Turn, review
from engine.messages import Text, msg, nmsg, sentences
from engine.teller import Teller
from net import Replay
from tui.common.models.review import FindingModel


class Review:
    """It leaves out the moves that the autopilot made for the seat."""

    def __init__(self, replay: Replay, seat: int, seed: int = 0) -> None:
        self.game, self.seed = replay.rules.game, seed
        self.replay, self.seat = replay, seat
        self.name = replay.players[seat].name
        self.teller = self.game.teller([player.name for player in replay.players], seat)
        self.turns = [
            Turn(each.round, each.frame, each.view, each.move, each.position)
            for each in replay.decisions(seat)
            if not each.covered
        ]

    def __iter__(self) -> Iterator[Mistake | None]:
        """One answer a turn, each within about a second. `findings` picks those to show."""
        return review(self.game, self.turns, self.teller, self.seed)

    def headline(self, found: Sequence[Finding]) -> Text:
        name, moves = self.name, len(self.turns)
        if not moves:
            return msg("The record shows no move by {name} that can be judged.", name=name)
        if not found:
            return nmsg(
                "Of {name}'s {count} move, none was clearly worse than the expert's choice.",
                "Of {name}'s {count} moves, none was clearly worse than the expert's choice.",
                moves,
                name=name,
            )
        if len(found) == 1:
            return nmsg(
                "In {name}'s {count} move, this kind of mistake cost most.",
                "In {name}'s {count} moves, this kind of mistake cost most.",
                moves,
                name=name,
            )
        return nmsg(
            "In {name}'s {count} move, these {shown} kinds of mistake cost most.",
            "In {name}'s {count} moves, these {shown} kinds of mistake cost most.",
            moves,
            name=name,
            shown=len(found),
        )

    def present(self, finding: Finding) -> FindingModel:
        assert self.game.coach
        mistake, times = finding.example, finding.times
        turn, teller = mistake.turn, self.teller
        number = sum(each.round == turn.round and each.step <= turn.step for each in self.turns)
        repeats = nmsg(
            "You made this kind of mistake {count} time.",
            "You made this kind of mistake {count} times.",
            times,
        )
        return FindingModel(
            place=msg("Round {round}, move {number} of yours", round=turn.round, number=number),
            played=msg("You chose: {move}.", move=teller.move(turn.played)),
            cost=_cost(mistake),
            repeats=repeats if times > 1 else "",
            better=_better(mistake, teller),
            why=_why(mistake),
            advice=self.game.coach().advice(turn.view, mistake.kind, teller),
        )


def critique_in_words(critique: Critique, teller: Teller) -> Text:
    return sentences(_cost(critique), _better(critique, teller), _why(critique))


def _cost(critique: Critique | Mistake) -> Text:
    loss = round(100 * critique.loss)
    return msg("That cost about {loss}% of the chance to win the round.", loss=loss)


def _better(critique: Critique | Mistake, teller: Teller) -> Text:
    return msg("Better: {move}.", move=teller.move(critique.better))


def _why(critique: Critique | Mistake) -> Text:
    return msg("Why: {reason}.", reason=critique.reason)
