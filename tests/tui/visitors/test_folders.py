import os

import pytest

from tui.visitors.homes import MOST_BYTES, MOST_HOMES, Answers, Homes, recall, remember


@pytest.fixture
def homes():
    return Homes("den", "table")


def made(homes, cookie, in_use=()):
    homes.prepare(homes.of(cookie), in_use)
    return homes.of(cookie)


def test_passers_by_push_out_neither_a_player_nor_an_open_page(homes):
    player, open_page, passer_by = (made(homes, cookie) for cookie in "abc")
    remember(player, Answers("Ada"))
    for home in (player, open_page, passer_by):
        os.utime(home, (0, 0))
    for number in range(MOST_HOMES):
        made(homes, str(number), [open_page])
    kept = set(player.parent.iterdir())
    assert len(kept) == MOST_HOMES
    assert kept & {player, open_page, passer_by} == {player, open_page}


@pytest.mark.parametrize(("large", "name"), [("ocho.db", "Ada"), ("other", "")])
def test_a_home_that_is_too_large_loses_its_history_first(homes, large, name):
    home = made(homes, "a")
    remember(home, Answers("Ada"))
    (home / large).write_bytes(bytes(MOST_BYTES + 1))
    made(homes, "a")
    assert not (home / large).exists()
    assert recall(home).name == name


def test_answers_hold_for_one_table_and_one_host(homes):
    home = made(homes, "a")
    remember(home, Answers("Ada", "123456", "table"))
    assert homes.has_sat(home)
    assert not Homes("den", "next table").has_sat(home)
    assert Homes("attic", "table").of("a") != home


def test_damaged_answers_are_asked_for_again(homes):
    home = made(homes, "a")
    (home / "answers.json").write_bytes(b'{"name": \xff')
    assert recall(home) == Answers()
