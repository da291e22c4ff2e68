"""What `--plain` says of a table's club."""

from itertools import pairwise

from net.club.scene import ClubScene, Membership
from tests.tui.app.stories import lobby
from tui.lines import club


def test_a_long_catching_up_is_told_at_each_quarter():
    session = lobby(club="Thursday")
    scenes = [session.scene] + [
        session.change(club=ClubScene("Thursday", Membership.MEMBER, (), fetched, 1000)).scene
        for fetched in range(0, 1001, 25)
    ]
    said = [str(line) for last, scene in pairwise(scenes) for line in club.changes(scene, last)]
    assert said == [
        *(f"Catching up: {done} of 1000 matches." for done in (0, 250, 500, 750)),
        "1000 matches have come from the club Thursday.",
    ]
