"""The screens that set a table."""

import pytest
from textual import events

from engine.catalog import GAMES
from engine.match import Rules
from net.hosting import host_table
from net.protocol import messages as m
from net.protocol.options import TableOptions
from tests.tui.app.stories import LOOPBACK, app_on, fill, go_to, lobby, reach, running, tap
from tests.tui.scenes import app_at, lines, text, until
from tui.app.setup.rows import ValueChosen
from tui.common.config.presets import find_preset, presets


@pytest.mark.soak
async def test_the_host_screen_sets_what_the_flags_can():
    async with running(app_on()) as pilot:
        await pilot.press("h")
        await reach(pilot, "HostScreen")
        await fill(pilot, target="7", stacking=1, players="6", bots=1, level=1, sealed=1, hints=1)
        await fill(pilot, turn_time="0", grace="5", pace="0,25", code="314 159", port="0")
        await tap(pilot, "Open the table")
        await until(pilot, "--code 314159")

        session = pilot.app.session
        rules = Rules("ocho", {"stacking": False}, target=7)
        options = TableOptions(rules, 6, "hard", True, 0, 5, 0.25, hints=False)
        assert session.scene.status.options == options
        assert [chair.level for chair in session.scene.status.seats] == [None, "hard"]
        assert session.host.listening.bind == "127.0.0.1"


async def test_the_host_screen_goes_to_what_is_wrong_until_it_can_open_the_table():
    async with running(app_on()) as pilot:
        taken = await host_table("mina", TableOptions(), 0, LOOPBACK)
        await tap(pilot, "Host a table")
        await reach(pilot, "HostScreen")
        await fill(pilot, rounds="two")
        await pilot.press("shift+tab")
        await fill(pilot, port="70000")
        await until(pilot, "The port goes from 0")
        await pilot.press("enter")
        await until(pilot, "Rounds is a whole number")
        await pilot.press("2")
        await pilot.press("enter")
        await until(pilot, "The port goes from 0")
        await fill(pilot, port=str(taken.host.listening.port), code="314 159")
        await pilot.press("enter")
        await until(pilot, "in use")
        await fill(pilot, port="0")
        await pilot.press("enter")
        await until(pilot, "--code 314159")
        assert pilot.app.session.scene.status.options == TableOptions(Rules(rounds=2))
        await taken.leave()


async def test_keys_typed_while_the_options_open_are_kept():
    session = lobby(options=TableOptions())
    async with app_at(session).run_test() as pilot:
        await until(pilot, "q leave")
        for key in ("o", "right", "down", "1", "2", "tab", "space", "enter"):
            pilot.app.post_message(events.Key(key, {"space": " "}.get(key)))
        await until(pilot, lambda: session.requests)
    rules = Rules("ocho", Rules.of_preset("ocho", "classic").options | {"teams": True}, rounds=12)
    assert session.requests == [m.Configure(TableOptions(rules))]


async def test_presets_come_first_and_every_rule_fits_behind_them_with_its_meaning():
    async with app_at(lobby(options=TableOptions())).run_test() as pilot:
        await tap(pilot, "Options")
        await tap(pilot, "Classic")
        await fill(pilot, rounds=1)
        await until(pilot, "Classic · 1 round")
        assert "500 (about" in text(pilot.app) and "Which game" in text(pilot.app)
        await tap(pilot, "250 (about")
        await until(pilot, "first to 250")
        await tap(pilot, "House rules  ")
        await until(pilot, "It does not go with card points.")
        values = Rules.of_preset("ocho", "classic").values
        for name, option in list(GAMES["ocho"].options.items())[:-1]:
            row = next(
                line for line in lines(pilot.app) if line.strip().startswith(str(option.label))
            )
            assert str(option.explain(values[name])) in row
        await pilot.press("tab")
        await until(pilot, "30 seconds")
        assert "usual" not in text(pilot.app)


async def test_rules_are_saved_under_a_name_and_deleted_again():
    session = lobby()
    async with app_at(session).run_test() as pilot:
        await tap(pilot, "Options")
        await tap(pilot, "Save as")
        await reach(pilot, "Prompt")
        await pilot.press(*"party", "enter")
        await until(pilot, "is taken")
        pilot.app.focused.value = "[/]Friday"
        await pilot.press("enter")
        await until(pilot, "Ocho · [/]Friday · 3 rounds")
        assert find_preset("[/]friday") == session.scene.status.options.rules

        await go_to(pilot, "preset")
        await pilot.press("x")
        await tap(pilot, " Delete ")
        await until(pilot, "Ocho · Custom · 3 rounds")
    assert presets("ocho") == GAMES["ocho"].presets


async def test_a_refused_value_that_is_no_longer_on_offer_keeps_its_reason():
    async with running(app_on()) as pilot:
        await pilot.press("h")
        await reach(pilot, "HostScreen")
        for name, value in (("lineup", "ocho, party"), ("sealed", "on"), ("web", "on")):
            pilot.app.screen.post_message(ValueChosen(name, value))
        await pilot.press("enter")
        await until(pilot, "Put this right first")
        await fill(pilot, sealed=1)
        await until(pilot, lambda: not pilot.app.screen.query(".-refused"))
