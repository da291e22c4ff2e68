"""How Ocho's bots choose."""

from collections import Counter
from random import Random

import pytest

from engine.ocho.bots import easy, hard, normal
from engine.ocho.bots.counting import OchoCardCounter
from tests.engine.positions import ocho, round_after

thinkers = pytest.mark.parametrize("bot", [normal, hard])
TEAMS = {"teams": True}
MANY = "y1 y2 y3 y4 y6 y7"


def view_after(position, *moves):
    round_ = round_after(position, *moves)
    return round_.view(round_.turn)


def choice(bot, position, *moves):
    return str(bot(view_after(position, *moves), Random(0)))


def test_easy_picks_a_playable_card_and_then_a_colour_evenly():
    view, chance = view_after(ocho("r1 wild b7 | g1", "r5", options={"free_draw": True})), Random(0)
    picks = Counter(str(easy(view, chance)) for _ in range(4000))
    assert 1900 < picks.pop("play r1") < 2100
    assert picks.keys() == {f"play wild {colour}" for colour in "rygb"}
    assert all(430 < count < 570 for count in picks.values())


@thinkers
def test_a_wild_is_kept_while_another_card_fits(bot):
    assert choice(bot, ocho(f"wild r1 b7 b8 | {MANY}", "r5")) == "play r1"


@thinkers
def test_the_longest_colour_is_named(bot):
    assert choice(bot, ocho(f"wild g1 b6 b7 b8 | {MANY}", "r5")) == "play wild b"


@thinkers
def test_the_last_card_is_played_rather_than_kept(bot):
    assert choice(bot, ocho("shield | g1", "r5", options={"free_draw": True})).startswith("play")


@thinkers
def test_a_penalty_is_answered(bot):
    position = ocho(f"shield g1 g2 | {MANY}", "r+2", penalty=4, sender=1)
    assert choice(bot, position) == "play shield g"


@thinkers
def test_a_seat_that_is_nearly_out_is_attacked(bot):
    assert choice(bot, ocho(f"r1 r+2 r7 g8 | g1 | {MANY}", "r5", stock=MANY)) == "play r+2"


@thinkers
def test_a_boo_blue_is_not_aimed_at_the_partner(bot):
    position = ocho(f"booblue b1 b2 b3 | {MANY} | g1 g2 | {MANY}", "b5", stock=MANY, options=TEAMS)
    assert choice(bot, position) != "play booblue"


@thinkers
def test_the_colour_that_lets_the_partner_out_is_named(bot):
    position = ocho(f"wild b1 b2 g3 | {MANY} | g1 | {MANY}", "r5", stock=MANY, options=TEAMS)
    assert choice(bot, position) == "play wild g"


@pytest.mark.parametrize("lacked", "gb")
def test_hard_names_the_colour_on_which_the_next_seat_had_to_draw(lacked):
    position = ocho(f"wild g1 b1 | r7 r6 | y8 {MANY}", f"{lacked}8", turn=1, stock=f"r9 {MANY}")
    assert choice(hard, position, "1 draw", "1 pass", "2 play y8") == f"play wild {lacked}"


def test_deals_fit_what_was_seen_and_what_a_draw_gave_away():
    position = ocho("xray g1 g2 | r7 r8 r9 | b1 b2", "r5", stock="y1 y2 y3 y4")
    view = round_after(position, "0 play xray g", "1 draw", "1 pass").view(0)
    count, chance = OchoCardCounter(view), Random(0)
    for _ in range(50):
        hands, stock = count.deal(chance)
        assert (list(map(len, hands)), len(stock), hands[0]) == (view.counts, 3, view.hand)
        assert view.seen[1][0] in hands[1]
        assert view.seen[2][0] in hands[2]
        assert not any(card.startswith(("g", "wild")) for card in hands[1])
        assert [*stock, *hands[1], *hands[2]].count("g1") <= 1
