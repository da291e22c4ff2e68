"""Otava: lay runs and groups, and be first to empty your hand."""

from typing import Any

from engine.coach import GameCoach
from engine.exercise import Exercise
from engine.game import Game, Preset, Scoring
from engine.messages import Voiced, msg, pmsg
from engine.options import Switch, Values, declare
from engine.otava.awards import AWARDS
from engine.otava.bots import BOTS
from engine.otava.cards import CARDS, effect, name_card, value
from engine.otava.rules import OtavaRound
from engine.pace import Pace

_SCORING = Scoring(
    msg("The winner scores the other hands: an Ace 15, a court card 10, any other its number."),
    value,
    (100, 250, 500),
)

_QUICK = Switch(
    "quick", pmsg("an option", "Quick"), msg("A play made first is not followed by a draw"), False
)
_PRESETS = (
    Preset("standard", pmsg("a preset", "Standard"), msg("The published game")),
    Preset(
        "quick",
        pmsg("a preset", "Quick"),
        msg("No draw after a play, for much shorter rounds"),
        {"quick": True},
    ),
)


def _pace(options: Values, seats: int) -> Pace:
    moves, share = (900 / seats, 0.73) if options["quick"] else (690, 1)
    return Pace(moves, (share * (40 * seats - 35),), spread=0.6)


def _coach() -> GameCoach[Any]:
    from engine.otava.coach import OtavaCoach

    return OtavaCoach()


def _puzzle(level: int, seed: str) -> Exercise:
    from engine.otava.puzzles import puzzle

    return puzzle(level, seed)


OTAVA = Game(
    name="otava",
    title=msg("Otava"),
    blurb=msg("Chain runs and groups from a 52-card deck into one long play"),
    package=__name__,
    seats=range(3, 7),
    rounds=3,
    cards=CARDS,
    new_round=OtavaRound,
    name_card=name_card,
    between_cards=Voiced(" ", pmsg("between the items of a list", ", ")),
    bots=BOTS,
    coach=_coach,
    puzzle=_puzzle,
    first_options={"quick": True},
    options=declare(_QUICK),
    presets={preset.name: preset for preset in _PRESETS},
    pace=_pace,
    awards=AWARDS,
    effect=effect,
    scoring=lambda options: _SCORING,
)
