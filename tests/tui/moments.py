"""One stand-in session for each thing that the table or the score sheet can have to say."""

import time

from msgspec.structs import replace

from net.guest.match_scene import Work
from net.guest.scene import Obstacle, Outage, Voter
from net.protocol import messages as m
from net.protocol.evening import Evening, Tallied
from net.replica.results import Voided
from tests.tui.app.board.positions import ocho, ocho_crowded, ocho_teams, otava_run, otava_won
from tests.tui.evenings import after_match
from tests.tui.scenes import NAMES, WATCHER, countdown

VOTERS = Voter(0, "ana", True, None), Voter(1, "fox", False, None), Voter(2, "owl", True, "wait")
PEOPLES_WORDS = (*NAMES, "eve", "Send", "it", "back")


def _audited(**fields):
    session = otava_won()
    [result] = session.scene.match.results
    return session.change_match(results=(result, replace(result, **fields)), round=2)


def _lost(**fields):
    outage = Outage("fox", 1, time.monotonic(), True, voters=VOTERS, needed=2)
    return ocho("r1 r2").change(connected=False, outage=replace(outage, **fields))


def _held(seat=0):
    session = ocho("r1 r2", seat=seat).change_match(sealed=True)
    return session.change_chair(1, state="away").change_status(held=(1,))


def _watched(**fields):
    return {"watchers": (m.Chair("eve", WATCHER, None, **fields),)}


MOMENTS = {
    "a turn": lambda: ocho_teams().change(countdown=countdown("turn", 600, 0)),
    "a run": otava_run,
    "a crowd": lambda: ocho_crowded(8).change_chair(1, hinted=True).change_chair(2, state="left"),
    "paused": lambda: ocho("r1 r2").change_status(paused=True),
    "resumed": lambda: ocho("r1 r2").change_status(paused=True, awaited=(1, 2)),
    "autopilot": lambda: ocho("r1 r2").change_chair(0, state="autopilot"),
    "shuffling": lambda: ocho("r1 r2").change_match(view=None, work=Work((), 0.5)),
    "grace": lambda: ocho("r1 r2").change(countdown=countdown("grace", 600, 1)),
    "a held deal": _held,
    "a deal that another holds": lambda: _held(seat=2),
    "host-dealt": lambda: ocho("r1 r2").change_status(host_dealt="visitor"),
    "dealt again": lambda: ocho("r1 r2").change_match(
        sealed=True, left_out=True, voided=(Voided(1, (1,)),)
    ),
    "a namesake": lambda: ocho("r1 r2").change_status(**_watched(namesake=1)),
    "watching": lambda: ocho("r1 r2", seat=None),
    "waiting for a seat": lambda: ocho("r1", seat=None).change_status(**_watched(wants_seat=True)),
    "a round won": lambda: otava_won().change(countdown=countdown("round", 600)),
    "a failed audit": lambda: _audited(audit="failed"),
    "no audit": lambda: _audited(audit="unverified", left_out=(0, 1)),
    "a match won": lambda: (
        ocho("r1", "play r1")
        .change_chair(1, hinted=True)
        .change_status(evening=Evening(tally=(Tallied("ana", None, 2, 3),)))
    ),
    "a match of an evening": lambda: after_match(2),
    "the last of an evening": lambda: after_match(3),
    "a lost host": _lost,
    "a lost host, at first": lambda: _lost(asking=False, ask_at=time.monotonic() + 600),
    "a new host": lambda: _lost(heir="owl"),
    **{f"no way on: {each}": lambda each=each: _lost(obstacle=each) for each in Obstacle},
}


def peoples_words(scene):
    """What a screen may show that no catalog translates: names, chat and a roster's words."""
    return (*PEOPLES_WORDS, *scene.roster.replace("-", " ").split())
