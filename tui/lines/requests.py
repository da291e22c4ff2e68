"""The lines that ask something of the table, which programs and people write alike."""

from collections.abc import Sequence

from engine.catalog import LEVELS
from engine.messages import any_of, msg
from net import Code, Refused, Scene, plain
from net.protocol import messages as m
from tui.common.presenters import notes

_REQUESTS: dict[str, m.Request] = {
    "start": m.Begin(),
    "bot": m.AddBot(),
    **{f"bot {level}": m.AddBot(level) for level in LEVELS},
    "shuffle": m.ShuffleSeats(),
    "sit": m.TakeSeat(),
    "back": m.Wake(),
    "pause": m.Pause(True),
    "unpause": m.Pause(False),
    "wait": m.WaitForLost(True),
    "deal again": m.WaitForLost(False),
}


def read_request(line: str, scene: Scene) -> m.Request | None:
    """None if the line is no request. Raises `Refused` if it names someone who is not there."""
    seats = scene.status.seats
    match line.lower().split():
        case ["remove", *name]:
            return m.Remove(named(" ".join(name), seats))
        case ["partner", *name] if scene.seat is not None:
            return m.Partner(scene.seat, named(" ".join(name), seats))
        case ["partner" | "partners", *names]:
            one, _, other = " ".join(names).partition(" and ")
            return m.Partner(named(one, seats), named(other, seats))
        case ["let", "in", *name] | ["let", *name, "in"]:
            return _let_in(" ".join(name), scene.status)
        case ["give", "seat", *name]:
            return _give_seat(" ".join(name), scene.status)
    return _REQUESTS.get(line.lower())


def _let_in(name: str, status: m.Status) -> m.LetIn:
    if not (barred := status.barred):
        raise Refused(Code.SEAT, msg("Nobody has been removed from this table."))
    return m.LetIn(barred[named(name, barred) if name or len(barred) > 1 else 0].identity)


def _give_seat(name: str, status: m.Status) -> m.GiveSeat:
    claims = notes.seat_claims(status)
    if not claims:
        raise Refused(Code.SEAT, msg("Nobody is watching under the name of a player who is away."))
    watchers = [chair for chair, _ in claims]
    watcher, seat = claims[named(name, watchers) if name or len(claims) > 1 else 0]
    assert watcher.identity
    return m.GiveSeat(seat, watcher.identity)


def heir(name: str, scene: Scene) -> bytes:
    """The guest of this name who can be handed the table, or with no name the first."""
    if not scene.heirs:
        raise Refused(
            Code.HEIR,
            msg("Only the host can hand the table over, to a seated guest who can host it."),
        )
    identity = scene.heirs[named(name, scene.heirs) if name else 0].identity
    assert identity
    return identity


def named(name: str, chairs: Sequence[m.Chair | m.Person]) -> int:
    """The place of the one with this name, or of the only one whose name begins so."""
    typed, names = plain(name).casefold(), [plain(chair.name).casefold() for chair in chairs]
    if typed in names:
        return names.index(typed)
    begun = [place for place, each in enumerate(names) if typed and each.startswith(typed)]
    if len(begun) != 1:
        choice = any_of(chair.name for chair in chairs)
        raise Refused(Code.SEAT, msg("Say whom you mean: {names}.", names=choice))
    return begun[0]
