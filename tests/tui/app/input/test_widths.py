"""A border stays in its column, whatever width the terminal gives the name before it."""

import pyte
import pytest
from rich.cells import cell_len

from tui.app.input.widths import hold_columns


def border_column(output):
    screen = pyte.Screen(40, 1)
    pyte.Stream(screen).feed(output)
    return next(x for x, cell in screen.buffer[0].items() if cell.data == "│")


@pytest.mark.parametrize("name", ["kit👍🏽", "👨‍👩‍👧", "a❤️", "1️⃣", "किताब", "狐", "Đorđe"])
def test_what_follows_a_name_is_drawn_where_textual_put_it(name):
    row = f"\x1b[1m{name} \x1b[0m│"
    assert border_column(hold_columns(row)) == cell_len(name) + 1


def test_the_emulator_does_disagree_with_textual():
    assert border_column("kit👍🏽│") != cell_len("kit👍🏽")


def test_the_window_title_and_the_usual_drawing_are_left_alone():
    output = "\x1b]2;kit👍🏽's table\a\x1b[1m╭─ Ђорђе ★3 Q♥ ─╮"
    assert hold_columns(output) == output
