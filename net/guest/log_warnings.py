"""What a guest finds in the log and must tell its player, each thing once."""

from collections.abc import Hashable, Iterator

from engine.messages import Text, msg
from net.errors import Code, Refused
from net.guest.match_scene import MatchScene
from net.protocol.dealer_choice import why_host_dealt
from net.replica.replica import Replica


class LogWarnings:
    def __init__(self) -> None:
        self._told: set[Hashable] = set()
        self._promised: bool | None = False
        """The most that the table's option `sealed` has promised since the last warning."""

    def of_table(
        self, sealed: bool | None, match: MatchScene | None, replica: Replica | None
    ) -> Iterator[Refused]:
        """Warn of a match that is host-dealt by its log, where the table promised to seal it."""
        self._promised = max(self._promised, sealed, key=(False, None, True).index)
        if not (match and replica) or match.over or match.sealed:
            return
        start = replica.start
        if why_host_dealt(self._promised, match.rules, start.players, start.host) is None:
            self._promised = False
            warning = msg(
                "This match is not sealed, though the table was: the host can see the cards."
            )
            yield from self._once(match, 0, Code.UNSEALED, warning)

    def of_match(self, match: MatchScene, replica: Replica) -> Iterator[Refused]:
        if match.fault:
            warning = msg(
                "This round has failed its audit, so the match is unrated. {fault}",
                fault=match.fault,
            )
            yield from self._once(match, match.round, Code.CHEATING, warning)
        if match.left_out:
            yield from self._left_out(match, match.round)
        for number in () if match.seat is None else replica.stints[match.seat].left_out:
            yield from self._left_out(match, number)

    def _left_out(self, match: MatchScene, number: int) -> Iterator[Refused]:
        warning = msg(
            "Round {number} was dealt without your part in the shuffle, as it is for someone away.",
            number=number,
        )
        return self._once(match, number, Code.LEFT_OUT, warning)

    def _once(self, match: MatchScene, number: int, code: Code, text: Text) -> Iterator[Refused]:
        if (match.id, number, code) not in self._told:
            self._told.add((match.id, number, code))
            yield Refused(code, text)
