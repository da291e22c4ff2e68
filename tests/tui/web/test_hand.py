"""What taps do to a hand, under each house rule, with no page."""

from unittest.mock import Mock

import pytest

from tests.tui.app.board.positions import ocho, otava
from tui.common.controllers.hand import HandDriver
from tui.common.controllers.live_match import LiveMatch
from tui.common.intents import hand as intents
from tui.web.hand import page_hand
from tui.web.screens.table import table
from tui.web.tab import encode


class Player:
    def __init__(self, session):
        self.session, self.hand = session, HandDriver(LiveMatch(session))

    @property
    def shown(self):
        return page_hand(self.hand, self.session.scene, by_suit=False)

    @property
    def table(self):
        return table(self.session.scene, self.session.scene.match, self.shown, False)

    @property
    def open(self):
        return [str(button.label) for button in self.shown.buttons if button.ask]

    @property
    def lit(self):
        return [held.card for held in self.shown.cards if not (held.dim or held.picked)]

    async def tap(self, *cards):
        for card in cards:
            await self.hand.obey(next(held.tap for held in self.shown.cards if held.card == card))

    async def press(self, label):
        question = self.shown.question
        buttons = [choice.button for choice in question.choices] if question else self.shown.buttons
        await self.hand.obey(
            next(each.ask for each in buttons if str(each.label).startswith(label))
        )


def playing(hand, *moves, rule=None, **position):
    return Player(ocho(hand, *moves, options={rule: True} if rule else {}, **position))


async def test_a_card_is_played_only_after_the_player_chose_it():
    ada = playing("r5 r6 g9")
    assert (ada.lit, ada.open) == (["r5", "r6"], ["Hint"])
    await ada.tap("r5", "r6")
    assert (ada.shown.laying, ada.session.moves) == (["r6"], [])
    await ada.tap("r6")
    assert ada.session.moves == ["play r6"]


async def test_nothing_asked_at_an_earlier_step_is_done():
    ada = playing("g9 b9", stock="r1 r2")
    draw, tap = ada.shown.draw, intents.TapCard(0, "r1", 0)
    for ask in (draw, draw, tap, tap):
        await ada.hand.obey(ask)
    assert (ada.session.moves, ada.shown.laying, ada.shown.note.text) == (["draw"], [], "")


@pytest.mark.parametrize(
    "ask", [intents.TapCard(0, "r7", 0), intents.TapCard(0, "r5", 1), intents.TapCard(0, "r5", -1)]
)
async def test_a_card_that_is_not_held_cannot_be_chosen(ask):
    ada = playing("r5 g9")
    await ada.hand.obey(ask)
    assert ada.shown.laying == []


async def test_a_wild_can_be_put_back_from_its_question():
    ada = playing("wild r5 g9")
    await ada.tap("wild", "wild")
    assert [choice.face for choice in ada.shown.question.choices] == [f"wild {c}" for c in "rygb"]
    await ada.hand.obey(ada.shown.question.cancel)
    assert (ada.shown.question, ada.session.moves) == (None, [])


async def test_multiples_are_laid_in_the_order_of_their_taps():
    ada = playing("r5 g5 b5 y9", rule="multiples")
    await ada.tap("r5")
    assert ada.lit == ["g5", "b5"]
    await ada.tap("b5", "g5")
    await ada.press("Play")
    assert ada.session.moves == ["play r5 b5 g5"]


async def test_a_seven_asks_for_a_seat_and_the_hands_fly():
    ada = playing("r7 g9 b9", rule="seven_zero")
    await ada.tap("r7", "r7")
    await ada.press("owl")
    assert ada.session.moves == ["play r7 with 2"]
    assert {(each.source, each.target) for each in ada.table.motions} >= {(0, 2), (2, 0)}


@pytest.mark.parametrize(("calls", "move", "left"), [(1, "play r5 call", 1), (0, "play r5", 3)])
async def test_the_call_is_the_players_to_make_or_forget(calls, move, left):
    ada = playing("r5 g9", rule="last_call")
    if calls:
        await ada.press("Call")
    await ada.tap("r5", "r5")
    assert (ada.session.moves, len(ada.shown.cards)) == ([move], left)


async def test_a_wild_draw_4_can_be_challenged():
    hands = ["g9 b9", "g2 g7", "wild+4 r6 b1"]
    ada = playing("", "play wild+4 g", rule="challenge", hands=hands, turn=2)
    assert {"Take 4", "Challenge"} < set(ada.open)
    await ada.press("Challenge")
    assert ada.session.moves == ["challenge"]


async def test_a_twin_can_jump_in():
    ada = playing("r3 r5 g9", rule="jump_in", turn=1)
    assert (ada.lit, ada.table.call.tone) == (["r3"], "lit")
    await ada.tap("r3")
    await ada.press("Jump in")
    assert ada.session.moves == ["play r3"]


async def test_one_press_draws_until_a_card_fits():
    ada = playing("g9 b9", rule="draw_until", stock="g1 b1 r1 r2")
    await ada.hand.go_on()
    assert ada.session.moves == []
    await ada.press("Draw")
    for _ in range(5):
        await ada.hand.go_on()
    assert (ada.session.moves, ada.lit) == (["draw"] * 3, ["r1"])


async def test_a_hint_raises_its_cards_and_gives_its_reason_and_a_tap_plays_them():
    ada = playing("r5 wild g9")
    ada.session.take_hint = Mock()
    await ada.press("Hint")
    ada.session.take_hint.assert_called_once()
    assert (ada.shown.laying, ada.session.moves) == (["r5"], [])
    assert str(ada.shown.note.text).startswith("Hint: play Red 5")
    assert "keeps your" in str(ada.shown.note.text)
    await ada.tap("r5")
    assert ada.session.moves == ["play r5"]


async def test_a_chain_is_built_put_back_and_kept_over_a_draw():
    ada = Player(otava("4h 5s 6c 9s"))
    await ada.tap("4h", "5s", "6c", "5s", "9s")
    assert (ada.shown.laying, ada.lit, ada.shown.note.tone) == (["4h"], ["5s"], "bad")
    await ada.press("Draw")
    await ada.tap("5s")
    await ada.press("Lay")
    assert ada.session.moves == ["draw", "play 4h 5s"]


async def test_a_persian_name_is_kept_apart_from_the_number_after_it():
    ada = playing("r7 g9 b9", rule="seven_zero")
    ada.session.change_chair(1, name="سارا")
    await ada.tap("r7", "r7")
    assert "\u2068سارا\u2069, 4 cards" in encode(ada.shown.question).decode()
