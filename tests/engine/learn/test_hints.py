"""A hint is one move, with the reason that a good player would give.

Nothing here depends on the experts' weights: a test that needs a choice makes it itself.
"""

from itertools import islice
from random import Random

import pytest

from engine.catalog import GAMES
from engine.learn.hints import advise
from engine.match import Rules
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
    return str(advice.move), str(advice.reason)


@pytest.fixture
def expert_prefers(monkeypatch):
    """Makes both experts put these moves first, whatever their networks say."""

    def prefer(*written):
        def ranked(view, chance):
            moves = {str(move): move for move in view.legal()}
            return [*map(moves.pop, written), *moves.values()]

        for game in ("ocho", "otava"):
            monkeypatch.setattr(f"engine.{game}.coach.ranked", ranked)

    return prefer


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
def test_every_hint_has_a_reason_and_is_the_experts_move_if_that_is_a_plain_play(rules, moves):
    game = rules.game
    for round_ in islice(moments(rules, 4, Random(3)), moves):
        for view in map(round_.view, () if round_.over else range(4)):
            if view.legal():
                advice = advise(game, view, game.teller(NAMES, view.seat), Random(1))
                experts = game.bots["expert"](view, Random(1))
                if rules.name == "otava" or experts.cards not in ((), ("booblue",)):
                    assert advice.move == experts
                reason = str(advice.reason)
                assert reason[0].islower() and not reason.endswith(".")
                assert not unmarked(PSEUDO.render(advice.reason), NAMES)


@pytest.mark.parametrize(
    ("position", "move", "reason"),
    [
        (ocho(f"r1 | {MANY}", "r5"), "play r1", "goes out"),
        (ocho(f"b1 b2 | {MANY}", "r5"), "draw", "nothing fits"),
        (ocho(f"r1 b2 | {MANY}", "r5"), "play r1", "it is the only card that you can play"),
        (ocho(f"wild r1 b7 b8 g2 | {MANY} | {MANY}", "r5"), "play r1", "keeps your Ocho Wild"),
        (ocho(f"r1 rskip r7 g8 | g1 | {MANY}", "r5"), "play rskip", "from fox, who has a card"),
        (otava(f"7d 5d 6d | {OTHERS}", "4d"), "play 5d 6d 7d", "goes out"),
        (otava(f"5d Qc | {OTHERS}", "4d"), "draw", "can still lay after"),
    ],
)
def test_the_reason_names_what_decided(position, move, reason, expert_prefers):
    expert_prefers(move)
    advised, given = hint(position)
    assert advised == move
    assert reason in given


@pytest.mark.parametrize(("lacked", "name"), [("g", "green"), ("b", "blue")])
def test_the_reason_follows_what_a_draw_gave_away(lacked, name, expert_prefers):
    position = ocho(f"wild g1 b1 | r7 | y8 {MANY}", f"{lacked}8", turn=1, stock=f"r9 {MANY}")
    expert_prefers(f"play wild {lacked}")
    _, reason = hint(position, "1 draw", "1 pass", "2 play y8")
    assert f"fox has probably had no {name} since turn 1" in reason


FIVE = "y1 y2 y3 y4 y6"


def test_a_boo_blue_that_hits_only_its_player_is_not_advised(expert_prefers):
    expert_prefers("play booblue", "play b8")
    assert hint(ocho(f"b8 b9 bskip booblue wild+4 | {FIVE} | {FIVE}", "b4"))[0] == "play b8"


def test_a_boo_blue_that_hits_its_player_as_well_admits_it(expert_prefers):
    expert_prefers("play booblue")
    move, reason = hint(ocho(f"b8 b9 bskip booblue wild+4 | y1 y2 y3 y4 | {FIVE}", "b4"))
    assert move == "play booblue"
    assert reason.endswith("but it hits you, for 2 cards")


def test_the_longest_colour_is_named_because_it_is_held(expert_prefers):
    expert_prefers("play wild b", "play wild r")
    position = ocho(f"wild b1 b2 b7 b8 g2 | {FIVE} | {FIVE}", "r5")
    assert hint(position) == ("play wild b", "you hold 4 blue cards")


def test_a_short_colour_is_not_said_to_be_held(expert_prefers):
    expert_prefers("play wild g", "play wild r")
    assert "you hold" not in hint(ocho(f"wild b1 b2 b7 b8 g2 | {FIVE} | {FIVE}", "r5"))[1]


@pytest.mark.parametrize(
    ("hand", "advice"),
    [
        ("booblue g8 r8", ("draw", "the Boo Blue would hit you")),
        ("wild g8 r8", ("draw", "your Ocho Wild is worth saving for later")),
        ("b8 g8 r1", ("play b8", "sheds a card")),
    ],
)
def test_a_draw_is_advised_only_with_a_reason_for_drawing(hand, advice, expert_prefers):
    expert_prefers("draw")
    assert hint(ocho(f"{hand} | {FIVE}", "b4", options={"free_draw": True})) == advice


def test_moves_that_nothing_tells_apart_are_said_to_be_about_equal(expert_prefers, monkeypatch):
    expert_prefers("play r1", "play r2")
    monkeypatch.setattr("engine.ocho.coach.OchoCoach.rating", lambda *_: 0.3)
    position = ocho(f"r1 r2 b7 b8 | {FIVE} | {FIVE}", "r5")
    assert hint(position) == ("play r1", "playing Red 2 is about as good")


def test_advice_to_gather_says_so_and_names_no_other_move(expert_prefers):
    expert_prefers("pass", "play Kc")
    position = otava("2h 8d 8s Jd Qc Qh Kc Kh | 2c 2d 2s | Kd Ac Ad", "Ks", stock=STOCK, drew=True)
    reason = "gathers cards, to go out later in one long play; keeps your run Q♣ K♣ whole"
    assert hint(position) == ("pass", reason)


def test_nothing_is_said_of_a_scattered_hand_but_what_is_so(expert_prefers):
    expert_prefers("pass")
    position = otava(f"3d 5h 7c 9d Js Qh | {OTHERS}", "7s", stock=STOCK, drew=True)
    assert hint(position)[1].endswith("keeps the 7♣, so that you hold 6 of the 13 ranks")


def test_a_game_without_a_coach_gets_its_strongest_bots_move():
    round_ = TINY.new_round(2, TINY.all_options({}))
    round_.start(0)
    round_.settle(Random(0))
    view = round_.view(0)
    advice = advise(TINY, view, TINY.teller(NAMES, 0), Random(0))
    assert advice.move in view.legal()
    assert not advice.reason
