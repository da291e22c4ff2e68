"""What is on the wire does not depend on what a class or a code is called."""

from typing import get_args

from net.errors import Code
from net.protocol import messages as m
from net.protocol.election import FromPeer
from net.protocol.options import OPTIONS, TableOptions

HANDSHAKE = m.Greeting | m.Hello | m.CodeAsk | m.CodeAnswer | m.CodeConfirm | m.Welcome


def tags(union):
    return " ".join(kind.__struct_config__.tag for kind in get_args(union))


def test_the_tags_of_this_protocol():
    assert m.PROTOCOL == 3
    assert tags(HANDSHAKE) == "greeting hello codeask codeanswer codeconfirm welcome"
    assert tags(m.FromHost) == "ping refusal bye status entries clock nudge chat offer moved"
    assert tags(FromPeer) == "ping election entries"
    assert tags(m.FromGuest) == (
        "ping submit leave sitout accept decline entries finished say ready again rematch wake"
        " reading takeseat configure addbot setlevel swapseats shuffleseats partner holdlobby"
        " remove letin giveseat begin pause waitforlost"
    )


def test_the_codes_that_programs_rely_on():
    promised = (
        "unreadable illegal turn stale paused reconnecting no-match watching chat slow owner start"
        " full under-way disk abandoned unsealed"
    )
    assert set(promised.split()) <= set(Code)


def test_a_table_has_a_field_for_each_declared_option():
    assert TableOptions.__struct_fields__ == ("rules", *OPTIONS, "lineup")
