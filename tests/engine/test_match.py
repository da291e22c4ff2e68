"""Rounds, totals, and who starts."""

from collections import Counter
from random import Random

import pytest

from bench.pace import casual
from engine.catalog import GAMES
from engine.errors import BadRules
from engine.match import Match, Rules
from engine.round import RoundScore
from engine.view import Stakes
from tests.engine.positions import ocho, otava, round_after
from tests.engine.tables import deal


def won_by(seat):
    """A round of Otava in which this seat scores 20."""
    hands = ["Jc", "Kc"]
    hands.insert(seat, "4h")
    return round_after(otava("|".join(hands), "4d", turn=seat), f"{seat} play 4h")


def ends_after(match, rounds):
    for round_ in rounds:
        assert not match.over
        match.score(round_)
    return match.over


def test_ocho_is_one_round_unless_agreed_otherwise():
    assert ends_after(Match(Rules(), 2), [round_after(ocho("r1 | g1", "r5"), "0 play r1")])


def test_otava_is_three_and_the_highest_total_wins():
    match = Match(Rules("otava"), 3)
    assert ends_after(match, map(won_by, [1, 2, 1]))
    assert (match.scores, match.leaders) == ([0, 40, 20], (1,))


def test_equal_totals_share_the_win():
    match = Match(Rules("otava", rounds=2), 3)
    assert ends_after(match, map(won_by, [2, 0]))
    assert match.leaders == (0, 2)


@pytest.mark.parametrize("target", [21, 40])
def test_a_match_to_a_target_runs_until_someone_reaches_it(target):
    assert ends_after(Match(Rules("otava", target=target), 3), map(won_by, [0, 1, 2, 1]))


def test_a_blocked_round_counts_as_a_round():
    match = Match(Rules(), 2)
    assert ends_after(match, [round_after(ocho("b1 | g2", "r5"), "0 draw", "1 draw")])
    assert match.scores == [0, 0]


def test_the_first_player_is_drawn_by_lot():
    chance = Random(0)
    firsts = Counter(deal(Rules("otava"), 3, chance).turn for _ in range(300))
    assert all(70 < firsts[seat] < 130 for seat in range(3))


def test_each_later_round_starts_one_seat_further_on():
    match, firsts = Match(Rules(rounds=5), 4), []
    while not match.over:
        round_ = match.deal()
        round_.settle(Random(0))
        firsts.append(round_.turn)
        match.score(round_)
    assert firsts == [(firsts[0] + later) % 4 for later in range(5)]


@pytest.mark.parametrize(
    ("rules", "seats", "reason"),
    [
        (Rules("snap"), 4, "no game 'snap': choose ocho or otava"),
        (Rules(), 1, "Ocho takes 2 to 6 players, not 1: add"),
        (Rules(), 7, "not 7: seat fewer"),
        (Rules("otava"), 2, "Otava takes 3 to 6 players"),
        (Rules(options={"teams": True}), 3, "exactly 4 players, not 3"),
        (Rules("otava", {"teams": True}), 4, "Otava has no option 'teams'"),
        (Rules(options={"hand_size": 15}), 5, "hand size of 15 is for 2 to 4 players, not 5"),
        (Rules(options={"hand_size": 2}), 4, "hand size goes from 3 to 15 cards"),
        (Rules(options={"play_on": True, "teams": True}), 4, "Teams does not go with play on"),
        (Rules(rounds=2, target=5), 4, "give only one"),
        (Rules(rounds=0), 4, "from 1 to 100,000, not 0"),
        (Rules(target=100_001), 4, "from 1 to 100,000"),
    ],
)
def test_impossible_rules_are_refused_with_the_cause(rules, seats, reason):
    with pytest.raises(BadRules, match=reason):
        Match(rules, seats)


def test_a_round_knows_how_the_match_stands():
    match = Match(Rules("otava"), 3)
    match.score(won_by(1))
    assert match.deal().stakes == Stakes((0, 20, 0), 2, None)


def test_the_score_sheet_has_the_cards_that_were_counted():
    assert won_by(1).standings() == (
        RoundScore(0, counted=(("Jc", 10),)),
        RoundScore(20),
        RoundScore(0, counted=(("Kc", 10),)),
    )


def test_the_presets_are_playable_and_are_known_by_their_options():
    for game in GAMES.values():
        for preset in game.presets.values():
            rules = Rules.of_preset(game.name, preset.name)
            rules.check(4)
            assert rules.preset is rules.in_full().preset is preset
    classic, party = (Rules.of_preset("ocho", name) for name in ("classic", "party"))
    assert (classic.target, party.length, party.out_of_turn.name) == (500, 3, "jump_in")
    assert ", ".join(map(str, classic.differences())) == (
        "no stacking, free draw, no specials, hand size 7, card points, last call, challenge"
    )
    assert (
        ", ".join(map(str, party.differences()))
        == "draw until, multiples, seven-zero, jump in, last call"
    )
    assert Rules(options={"teams": True}).preset is None
    with pytest.raises(BadRules, match="no preset 'wild': choose plato, classic, party"):
        Rules.of_preset("ocho", "wild")


def test_a_table_describes_its_rules():
    assert str(
        Rules(options={"stacking": False, "hand_size": 5}, target=3).page()
    ).splitlines() == [
        "# This table",
        "",
        "Ocho. These house rules outrank the standard ones:",
        "",
        "- **No stacking.** Only a Shield answers a penalty.",
        "- **Hand size 5.** Cards dealt to each.",
        "",
        "A round won is worth 1 point. A match runs until someone has 3 points.",
    ]


@pytest.mark.parametrize(
    ("options", "seats", "target", "rounds"),
    [
        ({}, 2, 3, 4),  # Best of five lasts 4.125 rounds.
        ({"teams": True}, 4, 3, 4),
        ({}, 6, 1, 1),
        ({"play_on": True}, 4, 3, 1),
    ],
)
def test_the_rounds_to_a_target_follow_from_the_scoring(options, seats, target, rounds):
    assert Rules(options=options, target=target).estimate(seats).rounds == rounds


@pytest.mark.parametrize("preset", ["plato", "classic", "party"])
def test_an_estimate_is_near_the_matches_that_are_played(preset):
    rules, chance = Rules.of_preset("ocho", preset), Random(0)
    matches = rounds = moves = 0
    while rounds < 60:
        match = Match(rules, 3)
        while not match.over:
            round_ = match.deal()
            round_.settle(chance)
            moves += round_.play_out([casual] * 3, chance, chance)
            match.score(round_)
        rounds += match.played
        matches += 1
    assert rules.estimate(3).rounds == pytest.approx(rounds / matches, rel=0.25)
    assert rules.game.pace(rules.values, 3).moves == pytest.approx(moves / rounds, rel=0.3)


def test_the_targets_offered_suit_the_scoring():
    assert list(Rules().targets(4)) == [3, 5, 10]
    offered = Rules.of_preset("ocho", "classic").targets(4)
    assert list(offered) == [100, 250, 500]
    assert offered[100] < offered[250] < offered[500]
    assert str(Rules().estimate(4)) == "about 1 round, 4 minutes"
    assert str(Rules(target=100_000).estimate(1)).endswith(" hours")
