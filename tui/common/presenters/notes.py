"""The small print beside seats and scores, as plain strings."""

from engine.teller import Teller
from net.guest.match_scene import MatchScene
from net.protocol.messages import Chair, Status
from net.replica.results import Result
from tui.common.text import words
from tui.common.text.language import render


def team(side: int) -> str:
    return f"team {chr(ord('A') + side)}"


def seat_notes(match: MatchScene, seat: int) -> list[str]:
    rules, notes = match.rules, []
    if match.view and (place := match.view.place(seat)):
        notes.append(words.ordinal(place))
    if match.seat is None and rules.partnered:
        notes.append(team(rules.side(seat)))
    elif match.seat not in (None, seat) and rules.side(seat) == rules.side(match.seat or 0):
        notes.append("partner")
    chair = match.chairs[seat]
    return notes + words.marks(chair) + ["used hints"] * chair.hinted


def watchers(status: Status) -> str:
    names = [chair.name + " (wants a seat)" * chair.wants_seat for chair in status.watchers]
    return f"Watching: {', '.join(names)}" if names else ""


def seat_claims(status: Status) -> list[tuple[Chair, int]]:
    """The watchers who came under the name of an absent player, each with that player's seat."""
    return [(chair, chair.namesake) for chair in status.watchers if chair.namesake is not None]


def tally(status: Status) -> str:
    """Empty until this table has finished a match."""
    wins = ", ".join(f"{each.name} {each.wins}" for each in status.tally)
    return wins and f"Matches won here: {wins}"


def round_of(match: MatchScene) -> str:
    if match.rules.target:
        return f"round {match.round}, to {match.rules.target}"
    return f"round {match.round} of {match.rules.length}"


def counting(match: MatchScene, result: Result, teller: Teller | None = None) -> list[str]:
    """How a round's points were counted, unless that goes without saying."""
    rules, teller, gained = (
        match.rules,
        teller or match.teller,
        [each.points for each in result.standings],
    )
    if value := rules.scoring.value:
        order = rules.game.cards.index
        sides = {rules.side(seat) for seat in result.winners}
        return [
            f"{teller.who(seat)} held {teller.cards(sorted(hand, key=order))}:"
            f" {sum(map(value, hand))}{', not counted' * (rules.side(seat) in sides)}."
            for seat, hand in enumerate(result.hands)
            if hand
        ]
    if all(bool(gain) == (seat in result.winners) for seat, gain in enumerate(gained)):
        return []
    seats = sorted(range(len(gained)), key=lambda seat: -gained[seat])
    each = ", ".join(f"{gained[seat]} for {teller.whom(seat)}" for seat in seats)
    return [render(rules.scoring.meaning), f"This round: {each}."]
