"""What every front end says in the same words. All of it is plain text, never markup."""

import re
from collections.abc import Iterable, Sequence

from engine.match import Rules
from engine.messages import Text
from engine.moves import Card, Move
from engine.teller import Teller
from net.guest.match_scene import MatchScene
from net.guest.scene import Countdown, Scene
from net.protocol.messages import Chair, Status
from net.protocol.options import OPTIONS, TableOptions
from net.replica.results import Result, Voided
from tui.common.text.language import render

LEFT_OUT = "This deal was made without your part in the shuffle"
HINTS = "Each program reports its own hints, so an altered one could hide them."

_SUITS = {"♣": "clubs", "♦": "diamonds", "♥": "hearts", "♠": "spades"}
_COURTS = {"J": "Jack", "Q": "Queen", "K": "King", "A": "Ace"}
_CARD = re.compile(rf"\b(\d+|[{''.join(_COURTS)}])([{''.join(_SUITS)}])")


def aloud(text: str) -> str:
    """Says "Q♥" as "Queen of hearts"."""
    return _CARD.sub(lambda card: f"{_COURTS.get(card[1], card[1])} of {_SUITS[card[2]]}", text)


def listed(names: Iterable[Text], joint: str = "and") -> str:
    *others, last = [*map(render, names)] or ["nobody"]
    return f"{', '.join(others)} {joint} {last}" if others else last


def ordinal(place: int) -> str:
    """Of a place at one table."""
    return {1: "1st", 2: "2nd", 3: "3rd"}.get(place, f"{place}th")


def counted(count: int, thing: str) -> str:
    return f"{count} {thing}{'' if count == 1 else 's'}"


def match_length(rules: Rules) -> str:
    if rules.length is None:
        return f"first to {rules.target}"
    return counted(rules.length, "round")


def table_options(options: TableOptions) -> list[str]:
    """The game, its length, and whatever else differs from the usual."""
    rules = options.rules
    words = [rules.game.title, match_length(rules), *rules.differences()]
    for name in ("sealed", "hints"):
        if (value := getattr(options, name)) != OPTIONS[name].default:
            words.append(OPTIONS[name].phrase(value))
    if options.turn_time:
        words.append(f"{options.turn_time:g} s a move")
    return [*map(render, words)]


def move(move: Move, teller: Teller) -> str:
    return render(teller.move(move))


def marks(chair: Chair) -> list[str]:
    """What others should know about who plays a seat."""
    if chair.level:
        return [f"{chair.level} bot"]
    state = [] if chair.state == "here" else [chair.state]
    return state + (["browser"] if chair.browser else [])


def _subject(match: MatchScene, seats: Sequence[int]) -> str:
    teller = match.teller
    first, *others = sorted(seats, key=lambda seat: seat != match.seat)
    return listed([teller.who(first), *map(teller.whom, others)])


def round_outcome(match: MatchScene, result: Result, which: str = "the round") -> str:
    if not result.winners:
        return f"Nobody won {which}"
    return f"{_subject(match, result.winners)} won {which}: {counted(result.points, 'point')}"


def match_outcome(match: MatchScene) -> str:
    if len(match.winners) == len(match.chairs):
        return "The match is drawn"
    return f"{_subject(match, match.winners)} won the match"


def verdict(result: Result) -> str:
    if result.audit == "ok":
        return "The deal was checked, and it was fair."
    if result.audit == "failed":
        return f"The audit failed, so the match is unrated. {result.remark}"
    rating = " Nobody who may have held a secret back gains rating." * bool(result.suspects)
    return f"The deal could not be checked; the score stands. {result.remark}{rating}"


def failing(match: MatchScene) -> str:
    """Empty unless the round under way has failed its audit already."""
    return match.fault and f"This deal is false, so the match is unrated. {match.fault}"


def left_out(match: MatchScene, result: Result) -> str:
    """Empty unless someone had no part in the shuffle of that round."""
    whom = listed(map(match.teller.whom, result.left_out))
    return f"The deck was shuffled without {whom}." if result.left_out else ""


def voided(match: MatchScene, void: Voided) -> str:
    late = listed(map(match.teller.whom, void.late))
    why = f"no answer from {late}" if void.late else "the host gave no reason"
    return f"Round {void.round} was dealt again: {'the host was lost' if void.host_lost else why}"


def countdown(match: MatchScene, clock: Countdown, seconds: int) -> str:
    whom = listed(match.teller.whom(seat) for seat in clock.seats if seat < len(match.chairs))
    return {
        "turn": f"{seconds} s left for {whom} to move",
        "grace": f"Waiting for {whom}: a bot takes over in {seconds} s",
        "void": f"Waiting for {whom}: a new deal in {seconds} s",
        "round": f"Next round in {seconds} s",
    }[clock.kind]


def awaited(status: Status) -> str:
    names = (chair.name for seat, chair in enumerate(status.seats) if seat in status.awaited)
    return f"Waiting for {listed(names)} to come back"


def sealed_match(scene: Scene) -> str:
    """Empty unless a sealed match is on the table."""
    if not (scene.match and scene.match.sealed):
        return ""
    return (
        "This match is sealed. Read its roster aloud: if anyone's differs, the host has put you at"
        f" different tables. Roster: {scene.roster}."
    )


def remarks(match: MatchScene) -> list[tuple[str, str]]:
    """What a score sheet adds to its figures, each with an audit's result, "note" or "warning"."""
    found: list[tuple[str, str]] = []
    if match.results:
        *earlier, last = match.results
        if not match.between_rounds or (match.over and earlier):
            found.append((round_outcome(match, last, f"round {len(match.results)}"), "note"))
        # A failure in any round bears on the match, so it stays on the sheet.
        failed = [result for result in earlier if result.audit == "failed"]
        found += [(verdict(result), result.audit) for result in [*failed[:1], last]]
        if last.left_out:
            found.append((left_out(match, last), "warning"))
    if match.fault:
        found.insert(0, (failing(match), "failed"))
    if hinted := [seat for seat, chair in enumerate(match.chairs) if chair.hinted]:
        others = any(c.identity and seat != match.seat for seat, c in enumerate(match.chairs))
        found.append((f"{_subject(match, hinted)} used hints.{f' {HINTS}' * others}", "note"))
    return found + [(voided(match, void), "warning") for void in match.voided]


def known_cards(match: MatchScene, seat: int) -> Sequence[Card]:
    """As much of a hand as this guest may see."""
    if match.between_rounds:
        return match.results[-1].hands[seat]
    if match.view is None:
        return ()
    return match.view.hand if seat == match.seat else match.view.seen.get(seat, ())
