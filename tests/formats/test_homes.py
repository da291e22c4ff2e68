"""Homes that releases left in mid-round. Never make them again.

Each `host` holds the headless table of den, and ana's profile and bookmark. ben is on turn, and has
a home of his own: `guest`, or a visitor's folder. The profiles are throwaway ones.
"""

import json
import shutil
from contextlib import closing
from pathlib import Path

import pytest

from net.hosting import kept_tables
from net.store.bookmarks import bookmarks
from net.store.database import Database
from net.store.profiles import Profiles
from tests.commands import OCHO, Seat, free_port, ocho
from tui.visitors.homes import Homes, recall

HERE = Path(__file__).parent
COOKIE = "ab" * 32
KEPT = {
    "format-1/kept-host-dealt": ("60d5cce1ca7d", 75, "b2 yskip r2 grev g7 y8 g7 b5 r9 y4 g1"),
    "format-1/kept-sealed": ("45d4688c378d", 20, "Ah Kh Qd 5s Ad 7d Ac"),
    "format-1/kept-web": ("b18760e02ba5", 14, "bskip rskip y4 g2 g4 r9"),
    "format-2/kept-host-dealt": ("b5b1ddefceff", 14, "y7 b9 g9"),
    "format-2/kept-sealed": ("317f74054f82", 14, "b9 g1 wild+4"),
    "format-2/kept-web": ("2159fb386c44", 11, "wild+4 b8 g4"),
}
"""The match, its step, and ben's hand."""
WEB_TABLES = {
    "format-1/kept-web": "6a4f518c6391b02350231295027518bf",
    "format-2/kept-web": "fe0518482d494aef79142c36eabb6678",
}


def visitor(table):
    homes = Homes("den", table)
    folder = homes.of(COOKIE)
    assert homes.has_sat(folder)
    assert recall(folder).name == "ben"
    return folder


def only_match():
    [finished] = json.loads(ocho("history", "--json").stdout)
    return finished["id"], finished["audit"]


@pytest.fixture
def goes_on(home, processes, monkeypatch):
    """Resume the table in `home`, and see that ben's move is where it was left."""

    def check(name, to_the_end=True):
        match, step, hand = KEPT[name]
        if name in WEB_TABLES:
            pytest.importorskip("aiohttp", reason='the extra "web" is not installed')
            bens, flags = visitor(WEB_TABLES[name]), ("--web-port", free_port())
        else:
            bens, flags = shutil.copytree(HERE / name / "guest", home.with_name("ben")), ()
        address = processes.host("--resume", "--port", free_port(), *flags).address
        processes.seat(address, "--name", "ana")
        monkeypatch.setenv("OCHO_HOME", str(bens))
        # A guest's settings hold its name.
        ben = processes.seat(address, *(("--name", "ben") if flags else ()), plays=False)

        view = ben.turn()
        assert (view["step"], sorted(view["hand"])) == (step, sorted(hand.split()))
        ben.plays = True
        ben.answer(view)
        if to_the_end:
            ben.next("match")
            assert only_match() == (match, "ok")
        else:
            ben.until(lambda line: line.get("legal") and line["step"] > step + 10)

    return check


@pytest.mark.parametrize(
    ("name", "to_the_end"),
    [
        ("format-1/kept-host-dealt", True),
        pytest.param("format-1/kept-web", True, marks=pytest.mark.soak),  # The web's tests open it.
        # This round of Otava is long. tests/net/store/test_format_1.py ends a short sealed one.
        ("format-1/kept-sealed", False),
        pytest.param("format-1/kept-sealed", True, marks=pytest.mark.soak),
        ("format-2/kept-host-dealt", True),
        ("format-2/kept-sealed", True),
        ("format-2/kept-web", True),
    ],
)
def test_its_match_goes_on_from_the_same_move(name, to_the_end, home, goes_on):
    shutil.copytree(HERE / name / "host", home)
    goes_on(name, to_the_end)


def test_a_rescued_table_is_imported_and_goes_on_from_the_same_move(home, goes_on):
    name = "format-2/kept-host-dealt"
    shutil.copytree(HERE / name / "host", home)
    with closing(Database.open()) as db, db.transaction() as connection:
        connection.execute("DELETE FROM tables")
    assert "ocho host --resume" in ocho("import", HERE / "format-2" / "rescued-table").stdout
    goes_on(name)


def test_an_election_that_was_broken_off_is_finished(tmp_path, processes, monkeypatch):
    """den is lost. ben and cy have voted for ana, and all three stopped before she heard of it."""
    kept = shutil.copytree(HERE / "format-2" / "kept-election", tmp_path / "kept")
    ana = Profiles(kept / "ana").all()["ana"].identity.public
    seats = []
    for name in ("ana", "ben", "cy"):
        monkeypatch.setenv("OCHO_HOME", str(kept / name))
        with closing(Database.open()) as db:
            [bookmark] = bookmarks(db)
        assert bookmark.place.voted_for == (None if name == "ana" else ana)
        words = ("join", bookmark.address, "--json", "--carry-on", "--name", name)
        seats.append(processes.keep(Seat([*OCHO, *words])))

    assert len({seat.next("host")["name"] for seat in seats}) == 1
    assert len({json.dumps(seat.next("match")) for seat in seats}) == 1
    assert only_match() == ("9216bdcb7584", "ok")


@pytest.mark.parametrize("name", KEPT)
def test_a_kept_table_keeps_its_dealer_although_the_default_has_changed(name, home):
    shutil.copytree(HERE / name / "host", home)
    [kept] = kept_tables()
    assert kept.options.sealed is kept.opened_with.sealed is name.endswith("sealed")
