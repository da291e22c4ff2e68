"""The last thing that a page is told."""

from engine.messages import Text, any_of, msg, sentences
from net import Address, Code
from net.protocol.messages import Status
from tui.visitors.admission import no_room
from tui.visitors.visitor import Dismissal
from tui.web.models import Farewell

LEFT = Farewell(msg("You have left the table"), msg("Thank you for playing."), "offer")
REPLACED = Farewell(
    msg("Your seat has moved"),
    msg("You have opened this table in another page, and sit there now."),
    "offer",
)
NO_COOKIE = Farewell(
    msg("Allow cookies for this page"),
    msg("One is needed to keep your seat. Nothing else is in it."),
    "offer",
)
CRASHED = Farewell(msg("Something went wrong"), msg("Ocho has left a log with the host."), "offer")
SHUT = Farewell(
    msg("The table has closed"), msg("This page goes back to it if it opens again."), "wait"
)
_ADVICE = msg(
    "A browser seat stays with the old host's machine, so a bot has your cards."
    " To play on, join that address from a terminal, or ask for a new table with a browser link."
)


def dismissed(why: Dismissal) -> Farewell:
    full = Farewell(msg("There is no room"), no_room(), "offer")
    return {"full": full, "shut": SHUT, "replaced": REPLACED, "crashed": CRASHED}[why]


def not_seated(reason: Text) -> Farewell:
    return Farewell(msg("You could not sit down"), reason, "offer")


def ended(code: str, reason: Text) -> Farewell:
    match code:
        case Code.KEPT:
            text = msg("Its host has kept the match. This page goes back to it when it is resumed.")
            return Farewell(msg("The table is closed for now"), text, "wait")
        case Code.CLOSED:
            return Farewell(msg("The table has ended"), reason, "nothing")
        case Code.MOVED:
            return Farewell(msg("The table has a new host"), sentences(reason, _ADVICE), "nothing")
    return Farewell(msg("You are no longer at the table"), reason, "offer")


def if_host_is_lost(status: Status) -> Farewell | None:
    """Sent in advance, since a host that has died cannot say who was elected."""
    standbys = {each.identity: Address(each.host, each.port) for each in status.standbys}
    heirs = [
        msg("{name}, at {address}", name=chair.name, address=str(standbys[chair.identity]))
        for chair in status.seats
        if chair.identity in standbys and chair.identity and chair.state != "left"
    ]
    if not (heirs and status.under_way):
        return None
    text = sentences(
        msg("This page keeps trying."),
        msg(
            "If the others have carried on without {host}, the new host is {heirs}.",
            host=status.host,
            heirs=any_of(heirs),
        ),
        msg("A browser seat cannot follow. To play on, join that address from a terminal."),
    )
    return Farewell(msg("The table does not answer"), text, "wait")
