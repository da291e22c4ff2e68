"""Under a pseudo-language, `--plain` says no English but names, commands and addresses."""

import re
import sys
from types import SimpleNamespace
from unittest.mock import AsyncMock

import pytest

from engine.messages import msg
from net import Membership, OchoError, Person, Refused
from net.club.scene import ClubScene
from tests.commands import Running
from tests.pseudo import PSEUDO, pseudo_language, unmarked
from tests.tui.app.board.positions import ocho
from tests.tui.app.stories import lobby, notice
from tests.tui.moments import MOMENTS, peoples_words
from tests.tui.scenes import identity
from tui.common.text.language import render_aloud
from tui.lines import club, nearby, news, requests, telling

IN_PSEUDO = """
from tests.pseudo import pseudo_language
from tui.cli import main
with pseudo_language():
    main()
"""
COMMANDS = ("ocho", "host", "join", "learn", "plain", "resume")


def marked(english):
    return PSEUDO.render(msg(english))


def test_a_whole_session(processes):
    flags = "--plain --port 0 --pace 0 --name ana --card-points --rounds 1"
    seat = processes.keep(Running([sys.executable, "-c", IN_PSEUDO, "host", *flags.split()]))
    for line in ("help", "table", "tally", "bot", "start"):
        seat.send(line)
    seat.until(lambda line: line.startswith("1: "))
    for line in ("seats", "scores", "hint", "what 1", "again", "draw @x", "say 1", "quit", "table"):
        seat.send(line)
    while marked("again or quit") not in (line := seat.line()):
        if line.startswith("1: "):
            seat.send("1")
    seat.send("again")
    seat.send("start")
    seat.line(marked("Round 1."))
    seat.send("keep")
    seat.line("ocho host --resume")
    bots = re.findall(
        r"(\w+) \(", "\n".join(line for line in seat.seen if marked("Seated") in line)
    )
    assert unmarked("\n".join(seat.seen), (*COMMANDS, "ana", *bots)) == []


@pytest.mark.parametrize("moment", MOMENTS)
def test_whatever_can_befall_the_table(moment):
    scene = MOMENTS[moment]().scene
    match = scene.match
    lines = [*news.changes(scene, ocho("r1").scene), *news.seating(scene), *news.dealt(match)]
    lines += telling.describe(match) if match.view else []
    lines += [line for result in match.results for line in telling.round_ended(match, result)]
    with pseudo_language():
        said = "\n".join(map(render_aloud, lines))
    assert unmarked(said, (*COMMANDS, *peoples_words(scene))) == []


def english(*lines, allowed=()):
    with pseudo_language():
        return unmarked("\n".join(map(render_aloud, lines)), ("ana", "mina", "owl", *allowed))


@pytest.mark.parametrize("membership", Membership)
@pytest.mark.parametrize("fetched", [0, 9])
def test_the_club(membership, fetched):
    standing = ClubScene("Thursday", membership, (Person("mina", identity(2)),), fetched, 9)
    before, scene = lobby().scene, lobby(club="Thursday").change(club=standing).scene
    lines = *club.changes(scene, before), club.state(scene), club.state(before)
    assert english(*lines, club.HELP, club.offer("Thursday"), allowed=["Thursday"]) == []


@pytest.mark.parametrize("line", ["join club", "admit mina"])
async def test_a_refused_command_for_the_club(line):
    with pytest.raises(Refused) as refused:
        await club.obey(lobby(), line)
    assert english(refused.value.message) == []


@pytest.mark.parametrize(
    ("read", "line"),
    [
        *((requests.read_request, line) for line in ("remove zed", "let in", "give seat")),
        (requests.heir, "mina"),
    ],
)
def test_a_refused_request(read, line):
    with pytest.raises(Refused) as refused:
        read(line, lobby().scene)
    assert english(refused.value.message) == []


async def test_the_tables_nearby(monkeypatch, capsys):
    browser = AsyncMock(notices=[])
    discovery = SimpleNamespace(enabled=lambda: False, TableBrowser=lambda _: browser)
    monkeypatch.setattr(nearby, "discovery", discovery)
    monkeypatch.setattr(nearby, "LISTENING_TIME", 0)
    for enabled in False, True:
        discovery.enabled = lambda enabled=enabled: enabled
        with pytest.raises(OchoError) as error:
            await nearby.list_tables(as_json=False)
        assert english(error.value.message) == []
    browser.notices = [notice("mina"), notice("ana", "otava", 6, True, True)]
    with pseudo_language():
        await nearby.list_tables(as_json=False)
    listed = capsys.readouterr().out
    assert listed.count("ocho join 192.168.1.5:8808") == 2
    assert unmarked(listed.replace("ocho join", ""), ("ana", "mina")) == []
