"""The review of one seat's match, and its words."""

from collections.abc import Iterator

from engine.coach.review import Mistake, Turn, review
from net.guest.replay import Replay
from tui.common.text import words


class Review:
    """Moves that a program made for an absent person are not theirs, and are left out."""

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

    def headline(self, mistakes: list[Mistake]) -> str:
        if not self.turns:
            return f"The record shows no move by {self.name} that can be judged."
        moves = words.counted(len(self.turns), "move")
        if not mistakes:
            return f"Of {self.name}'s {moves}, none was clearly worse than the expert's choice."
        which = "this one" if len(mistakes) == 1 else f"these {len(mistakes)}"
        return f"Of {self.name}'s {moves}, {which} cost most."

    def place(self, mistake: Mistake) -> str:
        turn = mistake.turn
        number = sum(each.round == turn.round and each.step <= turn.step for each in self.turns)
        return f"Round {turn.round}, move {number} of yours"

    def cost(self, mistake: Mistake) -> str:
        loss, margin = round(100 * mistake.loss), max(round(200 * mistake.noise), 1)
        return f"cost about {loss}% (give or take {margin}) of the chance to win the round"

    def played(self, mistake: Mistake) -> str:
        return f"You chose: {words.move(mistake.turn.played, self.teller)}"

    def better(self, mistake: Mistake) -> str:
        return f"Better: {words.move(mistake.better, self.teller)}"

    def why(self, mistake: Mistake) -> str:
        return f"Why: {mistake.reason}."
