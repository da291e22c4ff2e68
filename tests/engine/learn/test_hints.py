"""A hint is the expert's move, with what decided it."""

from itertools import islice
from random import Random

import pytest

from engine.catalog import GAMES
from engine.learn.hints import advise
from engine.match import Rules
from engine.ocho.bots.expert import NETWORK
from tests.engine.positions import ocho, otava, round_after
from tests.engine.tables import moments
from tests.engine.tiny import TINY
from tests.pseudo import PSEUDO, unmarked

NAMES = ("ana", "fox", "owl", "elk", "ram", "yak")
MANY = "y1 y2 y3 y4 y6 y7"
OTHERS = "2c 2d 2h 2s Kc | Kd Kh Ks Ac Ad"
STOCK = "9c 9d 9h 9s 10c 10d 10h 10s 3c 3h 3s 4c 4h 4s"


def hint(position, *moves):
    round_, game = round_after(position, *moves), GAMES[position["game"]]
    advice = advise(game, round_.view(round_.turn), game.teller(NAMES, round_.turn), Random(0))
    return str(advice.move), str(advice.reason), advice.best_play


@pytest.mark.parametrize(
    "rules",
    [
        *(Rules.of_preset(name, preset) for name in GAMES for preset in GAMES[name].presets),
        Rules(options={"teams": True, "number_finish": True}),
        Rules(options={"play_on": True}),
    ],
    ids=lambda rules: "-".join([rules.name, *rules.changed]),
)
@pytest.mark.parametrize("moves", [10, pytest.param(150, marks=pytest.mark.soak)])
def test_every_hint_is_the_experts_move_and_has_a_reason(rules, moves):
    game = rules.game
    for round_ in islice(moments(rules, 4, Random(3)), moves):
        for view in map(round_.view, () if round_.over else range(4)):
            if view.legal():
                advice = advise(game, view, game.teller(NAMES, view.seat), Random(1))
                assert advice.move == game.bots["expert"](view, Random(1))
                reason = str(advice.reason)
                assert reason[0].islower() and not reason.endswith(".")
                assert not unmarked(PSEUDO.render(advice.reason), NAMES)


@pytest.mark.parametrize(
    ("position", "move", "reason"),
    [
        (ocho(f"r1 | {MANY}", "r5"), "play r1", "goes out"),
        (ocho(f"b1 b2 | {MANY}", "r5"), "draw", "nothing fits"),
        (ocho(f"r1 b2 | {MANY}", "r5"), "play r1", "it is the only card that fits"),
        (ocho(f"wild r1 b7 b8 g2 | {MANY} | {MANY}", "r5"), "play r1", "keeps your Ocho Wild"),
        (ocho(f"r1 rskip r7 g8 | g1 | {MANY}", "r5"), "play rskip", "from fox, who has a card"),
        (otava(f"7d 5d 6d | {OTHERS}", "4d"), "play 5d 6d 7d", "goes out"),
        (otava(f"5d Qc | {OTHERS}", "4d"), "draw", "you can still lay after"),
    ],
)
def test_the_reason_names_what_decided(position, move, reason):
    advised, given, best_play = hint(position)
    assert (advised, best_play) == (move, None)
    assert reason in given


@pytest.mark.parametrize(("lacked", "name"), [("g", "green"), ("b", "blue")])
def test_the_reason_follows_what_a_draw_gave_away(lacked, name):
    position = ocho(f"wild g1 b1 | r7 | y8 {MANY}", f"{lacked}8", turn=1, stock=f"r9 {MANY}")
    move, reason, _ = hint(position, "1 draw", "1 pass", "2 play y8")
    assert move == f"play wild {lacked}"
    assert f"fox has had no {name} since turn 1" in reason


def test_the_reason_is_the_networks_own(monkeypatch):
    position = ocho(f"wild r1 r2 b8 g2 | {MANY} | {MANY}", "r5")
    rate = NETWORK.rate
    # A network that is blind to all but the wilds can give no other reason.
    monkeypatch.setattr(
        NETWORK,
        "rate",
        lambda features: rate(
            {a: v if a == "wilds" else [0] * len(v) for a, v in features.items()}
        ),
    )
    assert hint(position)[1] == "keeps your Ocho Wild"


def test_advice_to_gather_says_so_and_shows_the_best_play():
    position = otava(f"5d 6d 7d 8d Qc Jc Jh As | {OTHERS}", "7s 6s", stock=STOCK, drew=True)
    move, reason, best_play = hint(position)
    assert move == "pass"
    assert reason.startswith("gathers cards")
    assert best_play.cards and best_play in round_after(position).view(0).legal()


def test_a_game_without_a_coach_gets_its_strongest_bots_move():
    round_ = TINY.new_round(2, TINY.all_options({}))
    round_.start(0)
    round_.settle(Random(0))
    view = round_.view(0)
    advice = advise(TINY, view, TINY.teller(NAMES, 0), Random(0))
    assert advice.move in view.legal()
    assert not advice.reason
