"""Under a pseudo-language, `--plain` says no English but names, commands and addresses."""

import re
import sys

import pytest

from engine.messages import msg
from tests.commands import Running
from tests.pseudo import PSEUDO, pseudo_language, unmarked
from tests.tui.app.board.positions import ocho
from tests.tui.moments import MOMENTS, peoples_words
from tui.common.text.language import render_aloud
from tui.lines import news, telling

IN_PSEUDO = """
from tests.pseudo import pseudo_language
from tui.cli import main
with pseudo_language():
    main()
"""
COMMANDS = ("ocho", "host", "join", "learn", "plain", "resume", "wait", "carry", "on", "keep")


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
