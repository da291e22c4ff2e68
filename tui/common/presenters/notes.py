"""The small print beside seats, which the lobby and the table share."""

from typing import NamedTuple

from engine.messages import Text, commas, msg, pmsg
from net import MatchScene
from net.protocol.messages import Chair, Status
from tui.common.text import words


class SeatNote(NamedTuple):
    text: Text
    short: Text = ""
    """Where there is a shorter way to say it."""


_LEVELS = {
    "easy": msg("easy bot"),
    "normal": msg("normal bot"),
    "hard": msg("hard bot"),
    "expert": msg("expert bot"),
}
_ABSENCES = {
    "away": SeatNote(pmsg("a note on a seat", "away")),
    "autopilot": SeatNote(pmsg("a note on a seat", "autopilot"), pmsg("autopilot", "auto")),
    "left": SeatNote(pmsg("a note on a seat", "left")),
}


def team(side: int) -> Text:
    return msg("team {letter}", letter=chr(ord("A") + side))


def _who_plays(chair: Chair) -> list[SeatNote]:
    if chair.level:
        return [SeatNote(_LEVELS[chair.level], words.BOT)]
    notes = [] if chair.state == "here" else [_ABSENCES[chair.state]]
    if chair.browser:
        notes.append(SeatNote(pmsg("a note on a seat", "via host"), pmsg("via host", "via")))
    return notes


def marks(chair: Chair) -> list[Text]:
    """What others should know about who plays a seat."""
    return [note.text for note in _who_plays(chair)]


def seat_notes(match: MatchScene, seat: int) -> list[SeatNote]:
    """The most important is first."""
    rules, chair, notes = match.rules, match.chairs[seat], []
    if match.view and (place := match.view.place(seat)):
        notes.append(SeatNote(words.ordinal(place)))
    if match.seat is None:
        if rules.partnered:
            notes.append(SeatNote(team(rules.side(seat))))
    elif seat != match.seat and rules.side(seat) == rules.side(match.seat):
        notes.append(SeatNote(pmsg("a note on a seat", "partner"), pmsg("a partner", "ally")))
    notes += _who_plays(chair)
    if chair.hinted:
        notes.append(SeatNote(pmsg("a note on a seat", "used hints")))
    return notes


def wants_seat(name: str) -> Text:
    return msg("{name} (wants a seat)", name=name)


def watchers(status: Status) -> Text:
    """Everyone without a seat, including those who asked for one and are away just now."""
    here = {chair.identity for chair in status.watchers}
    names = [
        wants_seat(chair.name) if chair.wants_seat else chair.name for chair in status.watchers
    ] + [
        msg("{name} (away, wants a seat)", name=person.name)
        for person in status.waiting
        if person.identity not in here
    ]
    return msg("Watching: {names}", names=commas(names)) if names else ""


def seat_claims(status: Status) -> list[tuple[Chair, int]]:
    """The watchers who came under the name of an absent player, each with that player's seat."""
    return [(chair, chair.namesake) for chair in status.watchers if chair.namesake is not None]
