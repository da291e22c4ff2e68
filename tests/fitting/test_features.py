"""The fitting programs have their own fast copies of the games. They must agree with the engine."""

import shutil
import subprocess
from itertools import chain, islice
from pathlib import Path
from random import Random

import pytest

from engine.match import Match, Rules
from engine.moves import DRAW, PASS, Move
from engine.ocho.bots import features as ocho
from engine.ocho.cards import COLOURS, WILDS
from engine.otava.bots import features as otava
from engine.otava.cards import CARDS, run_on
from engine.otava.search import some_plays
from engine.questions import Pick, Shuffle, Transfer
from engine.view import Stakes

pytestmark = [pytest.mark.soak, pytest.mark.skipif(not shutil.which("g++"), reason="needs g++")]

SYMBOLS = (*"0123456789", "skip", "rev", "+2")
FACES = (*(c + symbol for c in COLOURS for symbol in SYMBOLS), "deadred", "booblue", *WILDS)
SWITCHES = "teams stacking specials free_draw draw_until card_points multiples seven_zero"


def traces(game, rounds, folder):
    """For each round, its lines of numbers by label."""
    source = Path(__file__).parents[2] / "fitting" / f"{game}.cpp"
    subprocess.run(["g++", "-std=c++20", "-o", folder / game, source], check=True)
    printed = subprocess.check_output([folder / game, str(rounds)], text=True)
    for text in printed.split("table")[1:]:
        lines = {}
        for label, *numbers in map(str.split, f"table{text}".splitlines()):
            read = float if label == "features" else int
            lines.setdefault(label, []).append([*map(read, numbers)])
        yield lines


def settle(round_, drawn, peeked):
    """Answer the round's questions as they fell out in the trace."""
    while question := round_.question:
        if isinstance(question, Shuffle):
            order, rest = list(islice(drawn, len(question.cards))), list(question.cards)
            for card in order:
                rest.remove(card)
            round_.answer(order + rest)
        elif isinstance(question, Pick):
            seen = round_.peeks.by.get(round_.turn, {})
            others = [h for s, h in enumerate(round_.hands) if s not in round_.team(round_.turn)]
            picks = []
            for hand, face in zip(others, peeked, strict=False):
                copies = [slot for slot in hand if round_.faces[slot] == face]
                picks.append(hand.index(max(copies, key=seen.__contains__)))
            round_.answer(picks)
        else:
            round_.answer(None if isinstance(question, Transfer) else round_.truth(question))


def begin(rules, seats, first):
    match = Match(rules, seats)
    match.first = first
    return match.deal()


def test_ocho(tmp_path):
    compared = 0
    for trace in traces("ocho", 150, tmp_path):
        [[seats, first, hand_size, *switches]] = trace["table"]
        options = dict(zip([*SWITCHES.split(), "number_finish"], map(bool, switches), strict=True))
        round_ = begin(Rules("ocho", options | {"hand_size": hand_size}), seats, first)
        drawn, peeked = (map(FACES.__getitem__, trace[key][0]) for key in ("drawn", "peeked"))
        settle(round_, drawn, peeked)
        for (colour, swap, *faces), expected in zip(trace["move"], trace["features"], strict=True):
            view, cards = round_.view(round_.turn), tuple(FACES[face] for face in faces)
            move = PASS if view.drew else DRAW
            if cards:
                named = [*COLOURS][colour] if cards[0] in WILDS else None
                move = Move("play", cards, named, None if swap < 0 else swap)
            if any(expected):
                known = ocho.OchoKnowledge(view)
                found = [*chain(*ocho.features(known, known.after(move)).values())]
                assert found == pytest.approx(expected, abs=1e-3), (move, view)
                compared += 1
            while move:
                round_.make(move, round_.check(round_.turn, move))
                settle(round_, drawn, peeked)
                move = round_.view(round_.turn).must_draw_on and not round_.over and DRAW
    assert compared > 5000


def test_otava(tmp_path):
    compared = 0
    for trace in traces("otava", 30, tmp_path):
        [[seats, first, quick, rounds_left, *scores]] = trace["table"]
        round_ = begin(Rules("otava", {"quick": bool(quick)}), seats, first)
        round_.stakes = Stakes(tuple(scores[:seats]), rounds_left)
        drawn = map(CARDS.__getitem__, trace["drawn"][0])
        settle(round_, drawn, ())
        for (top, run, *faces), expected in zip(trace["move"], trace["features"], strict=True):
            view, cards = round_.view(round_.turn), [CARDS[face] for face in faces]
            move = PASS if view.drew else DRAW
            if cards:
                orders = (p for p in some_plays(cards, view.pile, 3000) if len(p) == len(cards))
                ending = (CARDS[top], run)
                move = Move(
                    "play", next(p for p in orders if (p[-1], run_on([view.top, *p])) == ending)
                )
            found = otava.features(otava.OtavaKnowledge(view, Random(0)), move)
            theirs = iter(expected)
            for aspect, values in found.items():
                wanted = list(islice(theirs, len(values)))
                if aspect != "danger":  # That one is sampled.
                    assert values == pytest.approx(wanted, abs=0.01), (aspect, move, view)
            assert not list(theirs)
            compared += 1
            round_.make(move, round_.check(round_.turn, move))
            settle(round_, drawn, ())
    assert compared > 2000
