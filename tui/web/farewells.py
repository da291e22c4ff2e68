"""The last thing that a page is told."""

from net.errors import Code
from tui.web.models import Farewell

LEFT = Farewell("You have left the table", "Thank you for playing.", "offer")
REPLACED = Farewell(
    "Your seat has moved", "You have opened this table in another page, and sit there now.", "offer"
)
NO_COOKIE = Farewell(
    "Allow cookies for this page",
    "One is needed to keep your seat. Nothing else is in it.",
    "offer",
)
CRASHED = Farewell("Something went wrong", "Ocho has left a log with the host.", "offer")
SHUT = Farewell("The table has closed", "This page goes back to it if it opens again.", "wait")


def full(most: int) -> Farewell:
    text = f"This table already has {most} people in browsers, which is its limit."
    return Farewell("There is no room", text, "offer")


def not_seated(reason: str) -> Farewell:
    return Farewell("You could not sit down", reason, "offer")


def ended(code: str, reason: str) -> Farewell:
    match code:
        case Code.KEPT:
            text = "Its host has kept the match. This page goes back to it when it is resumed."
            return Farewell("The table is closed for now", text, "wait")
        case Code.CLOSED:
            return Farewell("The table has ended", reason, "nothing")
        case Code.MOVED:
            advice = (
                "A browser seat stays with the old host's machine, so a bot has your cards."
                " To play on, join that address from a terminal,"
                " or ask for a new table with a browser link."
            )
            return Farewell("The table has a new host", f"{reason} {advice}", "nothing")
    return Farewell("You are no longer at the table", reason, "offer")
