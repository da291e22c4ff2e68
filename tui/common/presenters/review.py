"""The review of one seat's match, and its words."""

from collections.abc import Iterator

from engine.learn.review import Mistake, Turn, review
from engine.messages import Text, msg, nmsg
from net.guest.replay import Replay


class Review:
    """It leaves out the moves that the autopilot made for the seat."""

    def __init__(self, replay: Replay, seat: int, seed: int = 0) -> None:
        self.game, self._seed = replay.rules.game, seed
        self.replay, self.seat = replay, seat
        self.name = replay.players[seat].name
        self.teller = self.game.teller([player.name for player in replay.players], seat)
        self.turns = [
            Turn(each.round, each.frame, each.view, each.move, each.position)
            for each in replay.decisions(seat)
            if not each.covered
        ]

    def __iter__(self) -> Iterator[Mistake | None]:
        """One answer a turn, each within about a second. `worst` picks those to show."""
        return review(self.game, self.turns, self.teller, self._seed)

    def headline(self, mistakes: list[Mistake]) -> Text:
        name, moves = self.name, len(self.turns)
        if not moves:
            return msg("The record shows no move by {name} that can be judged.", name=name)
        if not mistakes:
            return nmsg(
                "Of {name}'s {count} move, none was clearly worse than the expert's choice.",
                "Of {name}'s {count} moves, none was clearly worse than the expert's choice.",
                moves,
                name=name,
            )
        if len(mistakes) == 1:
            return nmsg(
                "Of {name}'s {count} move, this one cost most.",
                "Of {name}'s {count} moves, this one cost most.",
                moves,
                name=name,
            )
        return nmsg(
            "Of {name}'s {count} move, these {shown} cost most.",
            "Of {name}'s {count} moves, these {shown} cost most.",
            moves,
            name=name,
            shown=len(mistakes),
        )

    def place(self, mistake: Mistake) -> Text:
        turn = mistake.turn
        number = sum(each.round == turn.round and each.step <= turn.step for each in self.turns)
        return msg("Round {round}, move {number} of yours", round=turn.round, number=number)

    def cost(self, mistake: Mistake) -> Text:
        loss, margin = _in_percent(mistake)
        return msg(
            "That cost about {loss}% (give or take {margin}) of the chance to win the round.",
            loss=loss,
            margin=margin,
        )

    def place_and_cost(self, mistake: Mistake) -> Text:
        loss, margin = _in_percent(mistake)
        return msg(
            "{place}: cost about {loss}% (give or take {margin}) of the chance to win the round.",
            place=self.place(mistake),
            loss=loss,
            margin=margin,
        )

    def played(self, mistake: Mistake) -> Text:
        return msg("You chose: {move}.", move=self.teller.move(mistake.turn.played))

    def better(self, mistake: Mistake) -> Text:
        return msg("Better: {move}.", move=self.teller.move(mistake.better))

    def why(self, mistake: Mistake) -> Text:
        return msg("Why: {reason}.", reason=mistake.reason)


def _in_percent(mistake: Mistake) -> tuple[int, int]:
    """The loss, and two standard errors of it."""
    return round(100 * mistake.loss), max(round(200 * mistake.noise), 1)
