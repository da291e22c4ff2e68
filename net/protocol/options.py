"""How a table is set: the match to play, and how the table runs it."""

from collections.abc import Sequence
from typing import Annotated, Self

from msgspec import Meta, Struct, structs

from engine.catalog import LEVELS, Level
from engine.errors import BadRules
from engine.match import Rules
from engine.messages import Text, msg, pmsg
from engine.options import AutoSwitch, Conflict, Number, OneOf, Switch, complete, declare
from net import limits
from net.errors import Code
from net.reasons import Rejected

USUAL_BOTS = 3
USUAL_TURN_TIME = 60.0
LONGEST_WAIT = 86_400.0

_LEVEL_NAMES = {
    "easy": pmsg("a bot's level", "easy"),
    "normal": pmsg("a bot's level", "normal"),
    "hard": pmsg("a bot's level", "hard"),
    "expert": pmsg("a bot's level", "expert"),
}


def _seconds(
    name: str, label: Text, meaning: Text, default: float | None, unset: Text = ""
) -> Number:
    return Number(
        name,
        label,
        meaning,
        default,
        least=0,
        most=LONGEST_WAIT,
        unit="seconds",
        whole=False,
        unset=unset,
    )


OPTIONS = declare(
    Number(
        "players",
        pmsg("an option", "Players"),
        msg("Seats, bots included. With a number, the match starts when they are full"),
        None,
        least=2,
        most=limits.SEATS,
        plural=True,
        unset=pmsg("number of players", "any"),
    ),
    OneOf(
        "level",
        pmsg("an option", "Bot level"),
        msg("For new bots, and the autopilot"),
        "normal",
        {level: _LEVEL_NAMES[level] for level in LEVELS},
    ),
    AutoSwitch(
        "sealed",
        pmsg("an option", "Sealed"),
        msg("Not even the host sees the cards; whatever would let it is refused"),
        None,
        msg("The host deals, and its program can see the cards"),
        msg("Not even the host sees the cards, wherever the seats and the rules allow that"),
    ),
    _seconds(
        "turn_time",
        pmsg("an option", "Turn time"),
        msg("Time for a move; 0 is no limit"),
        None,
        msg("{seconds}, or none alone", seconds=round(USUAL_TURN_TIME)),
    ),
    _seconds(
        "grace", pmsg("an option", "Grace"), msg("How long a lost player is waited for"), 30.0
    ),
    _seconds(
        "pace",
        pmsg("an option", "Pace"),
        msg("A bot's pause; 0 also drops the pause between rounds"),
        0.8,
    ),
    Switch(
        "hints",
        pmsg("an option", "Hints"),
        msg("Players may ask for hints, and the table shows who did"),
        True,
        msg("Nobody at the table gets hints"),
    ),
    Number(
        "matches",
        pmsg("an option", "Matches"),
        msg("An evening of so many matches, with points by place and a winner"),
        None,
        least=1,
        most=limits.MATCHES,
        plural=True,
        unset=pmsg("number of matches", "any"),
    ),
)
TIMINGS = ("turn_time", "grace", "pace")
"""The options that may change in mid-match, when a table is resumed."""


class TableOptions(Struct, frozen=True):
    """The rules, and a value for each of `OPTIONS`."""

    rules: Rules = Rules()
    players: int | None = OPTIONS["players"].default
    level: Level = OPTIONS["level"].default
    sealed: bool | None = OPTIONS["sealed"].default
    """True insists on the sealed dealer, and None has it wherever possible: see `dealer_choice`."""
    turn_time: float | None = OPTIONS["turn_time"].default
    grace: float = OPTIONS["grace"].default
    pace: float = OPTIONS["pace"].default
    hints: bool = OPTIONS["hints"].default
    matches: int | None = OPTIONS["matches"].default
    lineup: Annotated[tuple[Rules, ...], Meta(max_length=limits.MATCHES)] = ()
    """The rules of an evening's matches, in turn. A list that is too short begins again."""

    def lined_up(self, played: int) -> Self:
        """With the rules that the line-up has for the match after so many."""
        if not (self.matches and self.lineup):
            return self
        return structs.replace(self, rules=self.lineup[played % len(self.lineup)])

    @property
    def seats(self) -> int:
        """How many can sit down."""
        return self.players or self.rules.seats[-1]

    def time_to_move(self, people: int) -> float:
        if self.turn_time is None:
            return USUAL_TURN_TIME if people > 1 else 0.0
        return self.turn_time

    def obstacle(self, levels: Sequence[Level | None]) -> Text:
        """Why these seats cannot play; empty if they can. A person's level is None."""
        try:
            self.rules.check(len(levels))
        except BadRules as error:
            return error.message
        # Imported here, or --help would load cryptography.
        from net.log.entries import SEALED_PARTNERS, has_bot_partner

        bots = [level is not None for level in levels]
        return SEALED_PARTNERS if self.sealed and has_bot_partner(self.rules, bots) else ""

    def check_table(self, seated: int, takes_visitors: bool) -> None:
        """Raises `Refused` unless these options suit a table with so many seated."""
        if self.sealed and takes_visitors:
            raise Rejected(Code.OPTIONS, "web-and-sealed")
        if seated > self.seats:
            raise Rejected(Code.OPTIONS, "too-few-seats", seated=seated, seats=self.seats)

    def check(self) -> None:
        self.rules.check(self.players)
        if self.sealed and (option := self.rules.out_of_turn):
            # A move that came too late would have shown the host a card.
            raise Conflict(OPTIONS["sealed"], option)
        complete(OPTIONS, structs.asdict(self))
        for rules in self.lineup:
            structs.replace(self, rules=rules, lineup=()).check()
