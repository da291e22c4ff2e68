"""All that the engine tells a player goes through a catalog."""

from itertools import islice
from random import Random

import pytest

from engine.catalog import GAMES
from engine.errors import BadRules, IllegalMove
from engine.match import Rules
from engine.messages import Language, capitalised, msg, uncapitalised
from engine.moves import CHALLENGE, DRAW, PASS, Move
from engine.story import last_lines
from tests.engine.tables import moments
from tests.engine.tiny import TINY
from tests.pseudo import PSEUDO, unmarked

NAMES = ("ana", "fox", "owl", "elk")
TYPED = ("with", "call")
EVERY_RULES = pytest.mark.parametrize(
    "rules",
    [
        *(Rules.of_preset(name, preset) for name in GAMES for preset in GAMES[name].presets),
        Rules(options={"play_on": True, "number_finish": True}),
    ],
    ids=lambda rules: "-".join([rules.name, *rules.changed]),
)


def english_in(texts):
    shown = " ".join(
        language.render(text)
        for text in texts
        for language in (PSEUDO, PSEUDO._replace(spoken=True))
    )
    return unmarked(shown, NAMES + TYPED)


def told_to(view, teller):
    yield from (view.describe(teller), view.allows(teller), view.prompt(teller))
    yield from (line.text for line in last_lines(view.events, teller, 2))
    yield from (view.explain(card, teller) for card in view.hand[:3])
    yield from map(teller.move, view.legal()[:3])
    for move in (DRAW, PASS, CHALLENGE, *(Move("play", (card,)) for card in view.hand[:3])):
        try:
            view.check(move)
        except IllegalMove as refusal:
            yield refusal.message


@EVERY_RULES
def test_a_round_is_told_with_no_english(rules):
    for round_ in islice(moments(rules, 4, Random(1)), 80):
        for seat in () if round_.over else {0, round_.turn}:
            assert english_in(told_to(round_.view(seat), rules.game.teller(NAMES, seat))) == []


@EVERY_RULES
def test_the_rules_are_described_with_no_english(rules):
    game = rules.game
    texts = [game.title, game.blurb, rules.page(), rules.estimate(4).in_words()]
    texts += [*map(game.explain, game.cards), *rules.differences()]
    texts += [text for each in game.presets.values() for text in (each.title, each.meaning)]
    for name, option in game.options.items():
        value = rules.values[name]
        texts += option.label, option.show(value), option.phrase(value), option.explain(value)
        with pytest.raises(BadRules) as refused:
            option.check("?")
        texts.append(refused.value.message)
    for seats in (1, 9):
        with pytest.raises(BadRules) as refused:
            rules.check(seats)
        texts.append(refused.value.message)
    assert english_in(texts) == []


def test_cards_are_read_aloud_by_name_with_a_pause_between_them():
    laid = GAMES["otava"].teller(NAMES, 0).move(Move("play", ("Qh", "Kh")))
    assert str(laid) == "play Q♥ K♥"
    assert Language(spoken=True).render(laid) == "play Queen of hearts, King of hearts"


def test_a_first_letter_changes_case_after_translation():
    assert PSEUDO.render(capitalised(msg("no teams"))) == "Ñó ţéáɱš"
    assert PSEUDO.render(uncapitalised(msg("Teams"))) == "ţéáɱš"


def test_a_value_may_be_typed_as_it_is_shown_in_another_language():
    for option in (*TINY.options.values(), GAMES["ocho"].options["hand_size"]):
        assert option.read(PSEUDO.render(option.show(option.default)), PSEUDO) == option.default
