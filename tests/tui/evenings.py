"""A stand-in session at the end of a match of an evening."""

from net.protocol.evening import Evening, Honour, Placing, Tallied
from tests.tui.app.board.positions import STOCK
from tests.tui.scenes import NAMES, FakeSession

_HANDS = ["r5", "g2 g7", "b1 b3 y4", "g9 b2 r6 r7", "g5 y2 y2 y7 b8", "y5 b3 r4 g1 g3 wild"]
_POINTS = [11, 7, 5, 12, 3, 1]
_FEATS = {"comeback": 7, "hand": 19, "stack": 8, "shield": 6, "run": 9}


def after_match(played, seats=4, names=NAMES):
    """Of three. The viewer has won it, and leads the people; the bot in seat 3 is ahead of all."""
    position = {"game": "ocho", "hands": _HANDS[:seats], "pile": "r3", "stock": STOCK}
    session = FakeSession(position, "play r5", names=names)
    chairs = session.scene.match.chairs
    rows = [Tallied(c.name, c.identity, 1, played, _POINTS[n]) for n, c in enumerate(chairs)]
    holders = zip(_FEATS.items(), chairs * 3, strict=False)
    evening = Evening(
        length=3,
        played=played,
        first="first",
        latest=session.scene.match.id,
        games=("ocho", "otava"),
        tally=tuple(sorted(rows, key=lambda row: -row.points)),
        placings=tuple(
            Placing(n + 1, seats - n - 1, chair.identity and (1000, 1031 - 20 * n))
            for n, chair in enumerate(chairs)
        ),
        honours=tuple(Honour(award, c.name, c.identity, size, 1) for (award, size), c in holders),
    )
    rematch = None if evening.over else ()
    return session.change_status(under_way=False, evening=evening, rematch=rematch)
