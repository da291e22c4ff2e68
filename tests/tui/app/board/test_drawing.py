"""Cards and their places, with no app running."""

from itertools import product

import pytest
from rich.color import Color, ColorSystem
from rich.style import Style
from textual.geometry import Region

from engine.catalog import GAMES
from tests.tui.app.stories import app_on
from tests.tui.scenes import until
from tui.app.draw.canvas import Canvas
from tui.app.draw.pictures import HUGE, LARGE, MEDIUM, SMALL, back, picture
from tui.app.style.look import Look
from tui.app.widgets.fan import LEAST_STEP, spread
from tui.app.widgets.showcase import Cards
from tui.common.config.settings import CARD_BACKS
from tui.common.games.catalog import GAME_UIS

LOOKS = [Look(), Look(colour_blind=True, four_colour=True), Look(no_color=True)]


def face_of(game, card, look):
    return GAME_UIS[game].face(card, look)


def plain(canvas):
    return ["".join(cells) for cells, _ in canvas.rows]


def test_every_game_has_a_ui():
    assert GAME_UIS.keys() == GAMES.keys()


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("look", [Look(), Look(ascii_only=True)])
def test_the_corner_alone_tells_every_card_apart(game, look):
    cards = GAMES[game].cards
    corners = {plain(picture(face_of(game, c, look), SMALL, look))[1][:LEAST_STEP] for c in cards}
    assert len(corners) == len(cards)


@pytest.mark.parametrize("size", [SMALL, MEDIUM, LARGE, HUGE])
def test_ascii_cards_are_ascii(size):
    look = Look(ascii_only=True)
    faces = [face_of(name, card, look) for name, game in GAMES.items() for card in game.cards]
    drawn = [picture(face, size, look, chosen=True, mark="●") for face in faces]
    drawn += [back(size, Look(name, ascii_only=True)) for name in CARD_BACKS]
    assert all(row.isascii() for each in drawn for row in plain(each))


@pytest.mark.parametrize(("look", "dim"), product(LOOKS, [False, True]))
def test_cards_can_be_read_in_sixteen_colours(look, dim):
    for name, game in GAMES.items():
        for card in game.cards:
            style = picture(face_of(name, card, look), SMALL, look, dim=dim).rows[1][1][1]
            colours = style.color, style.bgcolor
            ink, paper = (Color.downgrade(each, ColorSystem.STANDARD).number for each in colours)
            assert ink != paper, card


async def test_a_row_of_cards_has_a_back_for_a_dash():
    async with app_on(card_back="dots").run_test() as pilot:
        cards = Cards("otava", "10h -")
        await pilot.app.screen.mount(cards)
        await until(pilot, lambda: cards.size.width)
        assert cards.render().plain.splitlines()[:2] == ["╭─────╮ ╭─────╮", "│10♥  │ │ • • │"]


@pytest.mark.parametrize(
    ("area", "card"),
    [
        (Region(1, 0, 38, 5), MEDIUM),
        (Region(1, 0, 42, 13), LARGE),
        (Region(1, 0, 78, 7), MEDIUM),
        (Region(1, 0, 118, 11), HUGE),
    ],
)
def test_a_hand_of_any_size_shows_the_cursor_and_hides_no_corner(area, card):
    for count in range(1, 118):
        places = spread(count, count // 2, area, card).places
        assert count // 2 in places
        regions = list(places.values())
        for nth, region in enumerate(regions, 1):
            corner = Region(region.x + 1, region.y + 1, LEAST_STEP - 1, 1)
            assert area.contains_region(region)
            assert not any(corner.overlaps(later) for later in regions[nth:])


def test_covering_half_of_wide_text_keeps_the_width_of_the_row():
    canvas = Canvas(8, 1, Style(), Look())
    canvas.write(1, 0, "漢字", Style())
    canvas.write(2, 0, "x", Style())
    canvas.write(5, 0, "漢字", Style())
    assert plain(canvas) == ["  x  漢…"]
