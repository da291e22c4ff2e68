"""From the deciding vote to cards in hand, beside joining that match and dealing a round.

Three people and a bot have played some rounds when the host goes. All are real sessions on
loopback, in this one process, so each time is the sum of everyone's work. The join is that of a
restarted guest, and the deal is the one before the host goes.
"""

import asyncio
import os
import tempfile
import time
from contextlib import AsyncExitStack, suppress
from statistics import median

from bench.figure import Figure, report
from engine.match import Rules
from net.errors import OchoError, Refused
from net.hosting import host_headless
from net.joining import join_table
from net.protocol.options import TableOptions
from net.store.tables import ListenOptions

NAMES = ("ana", "ben", "cy")


class Player:
    def __init__(self, session, rounds):
        self.session, self._rounds = session, rounds
        self._changed = asyncio.Event()
        self.task = asyncio.create_task(self._play())

    async def _play(self):
        with suppress(OchoError):
            async for _ in self.session:
                self._changed.set()
                match = self.session.scene.match
                if match and match.my_move and not match.pending and match.round <= self._rounds:
                    with suppress(Refused):
                        await self.session.move(match.view.legal()[0], match.step)

    async def until(self, condition):
        while not condition(self.session.scene):
            self._changed.clear()
            await self._changed.wait()


async def _timed(start, players, condition):
    began = time.perf_counter()
    await start
    await asyncio.gather(*(player.until(condition) for player in players))
    return time.perf_counter() - began


async def _once(sealed, rounds):
    """The seconds that the change took, and those of a join and a deal."""
    rules = Rules("ocho", {"hand_size": 3} if sealed else {}, rounds + 1)
    options = TableOptions(rules, 4, sealed=sealed, turn_time=0, grace=2, pace=1e-6)
    async with AsyncExitStack() as stack:
        host = await host_headless("host", options, 1, ListenOptions("127.0.0.1", 0))
        stack.push_async_callback(host.close, True)

        async def join(name):
            player = Player(await join_table(name, host.addresses[0]), rounds)
            stack.push_async_callback(player.session.close)
            return player

        async def read_scores():
            for player in players:
                player.session.ready()

        def dealt(scene):
            match = scene.match
            return scene.connected and match.round > rounds and match.view and not match.work

        players = [await join(name) for name in NAMES]
        for played in range(1, rounds + 1):
            for player in players:
                await player.until(lambda s, n=played: s.match and len(s.match.results) == n)
            if played < rounds:
                await read_scores()
        deal = await _timed(read_scores(), players, dealt)

        await players.pop().session.close()
        began = time.perf_counter()
        players.append(await join(NAMES[-1]))
        joining = time.perf_counter() - began

        host._stop()  # As if killed: nobody is told.
        for player in players:
            await player.until(
                lambda s: s.outage and s.outage.asking and all(v.reached for v in s.outage.voters)
            )
        await asyncio.sleep(0.6)  # Until everyone has called everyone, as while people think.
        await players[0].session.choose("carry on")
        await players[1].until(lambda s: s.outage.voters[0].choice)
        change = await _timed(players[1].session.choose("carry on"), players, dealt)
    return change, joining + deal


def measure():
    figures = []
    for kind, sealed, rounds, tries in (("host-dealt", False, 3, 5), ("sealed", True, 1, 3)):
        times = []
        for _ in range(tries):
            with tempfile.TemporaryDirectory() as home:
                os.environ |= {"OCHO_HOME": home, "OCHO_DISCOVERY": "off"}
                times.append(asyncio.run(asyncio.wait_for(_once(sealed, rounds), 120)))
        change, reference = (median(each) * 1000 for each in zip(*times, strict=True))
        name = f"From the deciding vote to cards in hand, {kind}"
        figures.append(Figure.at_most(3, name, change, "ms", "a join and a deal", reference))
    return figures


if __name__ == "__main__":
    report(measure())
