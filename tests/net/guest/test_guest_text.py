"""What a guest tells its player reaches the front end as a message, not as English."""

import pytest

from net.errors import OchoError
from net.guest.dial import dial
from net.guest.guest import UntrustedHost
from net.guest.progress import RolledBack
from net.guest.scene import Role
from net.lan.address import Address
from tests.commands import free_port
from tests.net.guest.test_election import carry_on, dealt
from tests.pseudo import PSEUDO, unmarked

pytestmark = pytest.mark.usefixtures("same_deals")


def english_in(*errors):
    return unmarked(" ".join(PSEUDO.render(error.message) for error in errors), ["ben"])


def refusal(action, *arguments):
    with pytest.raises(OchoError) as raised:
        action(*arguments)
    return raised.value


def test_refusals_and_warnings_through_a_change_of_host():
    world = dealt(Role.PLAYER, Role.PLAYER, seated=True)
    ana, ben = world.people
    waiting = ben if ana.match.my_move else ana
    told = [
        refusal(waiting.guest.move, "draw"),
        refusal(waiting.guest.move, "draw", 999),
        refusal(ben.guest.choose, "wait"),
    ]
    world.split(ana.key)
    world.run(seconds=10)
    told += [refusal(ben.guest.move, "draw"), refusal(ben.guest.choose, "carry on")]
    carry_on(world.run(seconds=40), ben).split()
    world.run(lambda: ana.refusals)
    assert english_in(*told, *ana.refusals, RolledBack(), UntrustedHost()) == []


async def test_a_table_that_cannot_be_reached():
    with pytest.raises(OchoError) as raised:
        await dial(Address("127.0.0.1", free_port()))
    assert english_in(raised.value) == []
