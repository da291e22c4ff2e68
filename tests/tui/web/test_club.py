"""What a visitor who runs a club's table sees of the club."""

from unittest.mock import Mock, call

from net import Membership, Person
from net.club.scene import ClubScene
from tests.net.succession.test_sessions import until
from tests.tui.app.stories import lobby
from tests.tui.scenes import identity


async def test_the_lobby_names_the_club_and_each_applicant_is_answered_in_turn(phone, stage):
    names = "Maximiliana Wolfberg", "mina"
    people = tuple(Person(name, identity(seat)) for seat, name in enumerate(names, 1))
    session = lobby(names=("ana", *names), club="Thursday", host="den").change(hosting=False)
    session.change(club=ClubScene("Thursday", Membership.EXCLUDED, people))
    session.host, session.club = None, Mock()
    await phone.sit(stage(session).url)
    await phone.shows("This table plays for the club Thursday.")
    await phone.shows("Admit Maximiliana Wolfberg to the club Thursday?")
    await phone.shows("It cannot be undone.")
    for size in (1280, 800), (320, 568):
        await phone.turn(size)
        assert await phone.faults() == []
    await phone.tap("Admit Maximiliana Wolfberg")
    await until(lambda: session.club.admit.called)
    session.change(club=ClubScene("Thursday", Membership.EXCLUDED, people[1:]))
    await phone.tap("Refuse mina")
    await until(lambda: session.club.admit.call_count == 2)
    assert session.club.admit.mock_calls == [call(identity(1), True), call(identity(2), False)]
