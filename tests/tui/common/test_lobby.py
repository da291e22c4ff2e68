"""The lobby's presenter and controller, which all three front ends share."""

import pytest

from engine.match import Rules
from net.protocol import messages as m
from net.protocol.options import TableOptions
from tests.tui.app.stories import lobby as in_lobby
from tests.tui.scenes import identity
from tui.common.config.presets import save_preset
from tui.common.controllers.lobby import LobbyController
from tui.common.intents.lobby import NextPreset, Set, StartMatch
from tui.common.presenters.lobby import lobby

ALONE = (m.Chair("ana", identity(0), None),)


def possible(offers):
    return {name for name, intent in offers.items() if intent}


def fields(controller):
    return {field.name: field for group in controller.form() for field in group.fields}


def test_the_owner_is_offered_what_can_be_done_with_each_seat():
    me, rival, partner, bot = (possible(seat.offers) for seat in lobby(in_lobby().scene).seats)
    assert me == {"move_down"}
    assert rival == {"move_up", "move_down", "partner", "remove"}
    assert partner == {"move_up", "move_down", "remove"}
    assert bot == {"level", "move_up", "partner", "remove"}


def test_a_guest_is_offered_nothing_and_has_no_form():
    session = in_lobby(seat=1)
    view = lobby(session.scene)
    assert not view.offers and not any(seat.offers or seat.levels for seat in view.seats)
    assert LobbyController(session).form() == []


def test_nothing_is_possible_while_the_connection_is_down():
    view = lobby(in_lobby().change(connected=False).scene)
    assert "start" in view.offers
    assert not any(possible(each.offers) for each in (view, *view.seats))


@pytest.mark.parametrize("players", [None, 4])
@pytest.mark.parametrize("rules", [Rules(rounds=3), Rules(rounds=99), Rules("otava", target=20)])
def test_the_lobby_and_the_options_agree_on_a_matchs_length(rules, players):
    session = in_lobby(options=TableOptions(rules, players))
    session.change_status(seats=session.scene.status.seats[1:], owner=session.scene.me)
    estimate = str(lobby(session.scene).estimate)
    field = fields(LobbyController(session))["target" if rules.target else "rounds"]
    assert estimate and f"{estimate}." in str(field.meaning).lower()


def test_no_rounds_is_refused_beside_its_field_and_a_decimal_comma_is_taken():
    session = in_lobby()
    controller = LobbyController(session)
    controller.obey(Set("rounds", "0"))
    assert str(fields(controller)["rounds"].problem) == "The rounds go from 1 to 100,000."
    controller.obey(Set("pace", "0,5"))
    assert not fields(controller)["rounds"].problem
    assert [request.options.pace for request in session.requests] == [0.5]


def test_a_visitor_is_not_offered_the_presets_of_the_hosts_machine():
    save_preset("friday", Rules(options={"multiples": True}))
    for stored in (True, False):
        preset = fields(LobbyController(in_lobby(), stored))["preset"]
        assert ("friday" in dict(preset.choices)) == stored


def test_starting_alone_brings_bots_once_however_often_it_is_asked():
    session = in_lobby(options=TableOptions(), seats=ALONE)
    controller = LobbyController(session)
    controller.obey(StartMatch())
    controller.obey(StartMatch())
    assert session.requests == [m.AddBot(), m.AddBot(), m.AddBot(), m.Begin()]


def test_the_next_preset_keeps_the_tables_other_options():
    session = in_lobby(options=TableOptions())
    controller = LobbyController(session)
    controller.obey(NextPreset())
    session.change_status(options=TableOptions(Rules.of_preset("ocho", "classic"), hints=False))
    controller.obey(NextPreset())
    party = TableOptions(Rules.of_preset("ocho", "party"), hints=False)
    assert session.requests[-1] == m.Configure(party)
