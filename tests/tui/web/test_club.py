"""What a visitor who runs a club's table sees of the club."""

from unittest.mock import Mock, call

import pytest

from net import Membership, Person
from net.club.scene import ClubScene
from tests.net.succession.test_sessions import until
from tests.pseudo import PSEUDO, unmarked
from tests.tui.app.stories import lobby
from tests.tui.scenes import identity

NAMES = "Maximiliana Wolfberg", "mina"
PEOPLE = tuple(Person(name, identity(seat)) for seat, name in enumerate(NAMES, 1))


@pytest.fixture
def session():
    session = lobby(names=("ana", *NAMES), club="Thursday", host="den").change(hosting=False)
    session.host, session.club = None, Mock()
    return session.change(club=ClubScene("Thursday", Membership.EXCLUDED, PEOPLE))


async def test_the_lobby_names_the_club_and_asks_about_each_applicant(phone, stage, session):
    await phone.sit(stage(session).url)
    await phone.shows("This table plays for the club Thursday.")
    await phone.shows("Admit Maximiliana Wolfberg to the club Thursday?")
    await phone.shows("It cannot be undone.")
    for size in (1280, 800), (320, 568):
        await phone.turn(size)
        assert await phone.faults() == []
    await phone.tap("Admit Maximiliana Wolfberg")
    await until(lambda: session.club.admit.called)
    session.change(club=ClubScene("Thursday", Membership.EXCLUDED, PEOPLE[1:]))
    await phone.tap("Refuse mina")
    await until(lambda: session.club.admit.call_count == 2)
    assert session.club.admit.mock_calls == [call(identity(1), True), call(identity(2), False)]


async def test_all_of_that_can_be_translated(phone, stage, session, monkeypatch):
    monkeypatch.setattr("tui.web.language.load_language", lambda tag: PSEUDO)
    await phone.page.goto(stage(session).url)
    await phone.page.locator("input.name").fill("ana")
    await phone.tap(phone.page.locator("form button"))
    await phone.page.locator(".application").wait_for()
    names = " ".join(["ana den owl Thursday", *NAMES]).split()
    assert unmarked(await phone.page.locator(".lobby").inner_text(), names) == []
