"""A sealed table: a deal and a draw for six people and 118 cards, the next deal, and rejoining;
and a reshuffle of Otava among four.

CPU and the time to deal are measured on real processes. They share however many cores there are,
so the times "with a core for each" are worked out: the real code runs without sockets, and each
peer has a clock of its own that its CPU time moves on. Each figure is the median of its tries.
"""

import json
import os
import time
from collections import defaultdict
from contextlib import contextmanager
from statistics import median
from unittest.mock import patch

from bench.figure import Figure, report
from bench.processes import LineReader, Processes, cpu_seconds, mover, timed
from net.crypto.poker import proofs, shuffling
from net.crypto.poker.memo import Memo
from net.host.table import Table
from net.protocol.messages import Ready
from tests.simulation.world import World

SEATS = 6
DRAWS = 30
TRIES = 3
READING = 5.0
LATE_ROUND = 26
OTAVA_SEATS = 4
RESHUFFLES = 8


@contextmanager
def _remembering(memos=None):
    """Peers in one process would share what they have verified."""
    shares, shuffles = memos or (Memo(64), Memo(16))
    with patch.object(proofs, "_verified", shares), patch.object(shuffling, "_verified", shuffles):
        yield


class OneCoreEach(World):
    """A peer's work takes time on its own clock, and it does one thing at a time."""

    def __init__(self, **table):
        self.free_at, self.cpu = defaultdict(float), defaultdict(float)
        self.memos = defaultdict(lambda: (Memo(64), Memo(16)))
        self.began = None
        super().__init__(people=SEATS, sealed=True, **table)

    @contextmanager
    def on_core(self, peer):
        now, self.now = self.now, max(self.now, self.free_at[peer])
        with _remembering(self.memos[peer]):
            self.began = time.process_time()
            yield
            self.cpu[peer] += self.delay()
            self.free_at[peer] = self.now + self.delay()
        self.now, self.began = now, None

    def delay(self):
        """What a peer sends leaves once the work so far is done."""
        return 0 if self.began is None else time.process_time() - self.began

    def tell_table(self, event, host=None):
        with self.on_core("host"):
            super().tell_table(event, host)

    def _deliver(self, wire, way, packed):
        if way == "up":
            return super()._deliver(wire, way, packed)
        with self.on_core(wire.person):
            return super()._deliver(wire, way, packed)

    def until_dealt(self, number):
        """When everyone has their cards for this round. A timer waits for a busy host."""
        wake = Table.wake.fget

        def when_free(table):
            return None if wake(table) is None else max(wake(table), self.free_at["host"])

        def dealt(person):
            return person.match and person.match.view and person.match.round == number

        for person in self.people:
            person.plays = False
        with patch.object(Table, "wake", property(when_free)):
            self.run(lambda: all(map(dealt, self.people)))
        return max(self.free_at.values())


def _with_a_core_each():
    """The time to deal, and the busiest peer's CPU for it."""
    world = OneCoreEach().sit_down()
    return world.until_dealt(1), max(world.cpu.values())


def _next_deal():
    """The first deal, and the wait for the second once the scores have been read."""
    world = OneCoreEach(rounds=2, pace=0.8).sit_down()
    first = world.until_dealt(1)
    for person in world.people:
        person.plays = True
        person.take_turn()
    world.run(lambda: all(person.match.results for person in world.people))
    for person in world.people:
        world.after(READING, person.send, Ready(1))
    read = world.now + READING
    return first, world.until_dealt(2) - read


def _rejoining():
    """A restarted guest's CPU, on its first turn of the second round and of a late one.

    Two people play, with short hands, so that the rounds between are soon over.
    """
    world = World(sealed=True, rounds=LATE_ROUND, rules={"hand_size": 3}).sit_down()
    ana = world.people[0]

    def rejoin():
        ana.cut()
        ana.restart()
        began = time.process_time()
        with _remembering():
            ana.connect()
            world.run(lambda: ana.scene)
        return time.process_time() - began

    costs = []
    for number in (2, LATE_ROUND):
        world.run(lambda n=number: ana.match and ana.match.round == n and ana.match.my_move)
        ana.plays = False
        costs.append(median(rejoin() for _ in range(TRIES)))
        ana.plays = True
        ana.take_turn()
    return costs


def _real():
    """The busiest peer's CPU for the deal, the time to deal, and that CPU for each draw."""
    with Processes() as processes:
        host, address = processes.host("--sealed --free-draw")
        seats = [processes.seat(address) for _ in range(SEATS)]
        listening = LineReader(seats)

        def cost(process, line):
            before = [cpu_seconds(peer.pid) for peer in (host, *seats)]
            began = time.perf_counter()
            process.stdin.write(line)
            views = listening.next_from_each(b'"view"')
            seconds = time.perf_counter() - began
            after = [cpu_seconds(peer.pid) for peer in (host, *seats)]
            return max(b - a for a, b in zip(before, after, strict=True)), seconds, views

        deal, seconds, views = cost(seats[0], b"start\n")
        draws = []
        while len(draws) < DRAWS:
            process, _ = mover(views)
            drew = json.loads(views[process])["drew"]
            cpu, _, views = cost(process, b"pass\n" if drew else b"draw\n")
            draws += [] if drew else [cpu]
        return deal, seconds, median(draws)


def _otava_move(view):
    """Go out, or else draw and then play the most cards. A round of that reshuffles often."""
    longest = max(view["legal"], key=lambda move: len(move.split()))
    goes_out = len(longest.split()) - 1 == len(view["hand"])
    return longest if goes_out or "draw" not in view["legal"] else "draw"


def _reshuffles():
    """A table's first deal, and its median wait for a draw that needs a reshuffle."""
    with Processes() as processes:
        _, address = processes.host("otava --sealed --rounds 1000")
        seats = [processes.seat(address) for _ in range(OTAVA_SEATS)]
        listening, waits = LineReader(seats), []
        deal, views = timed(seats[0], b"start\n", listening)
        while len(waits) < RESHUFFLES:
            process, _ = mover(views)
            if process is None:
                views = listening.next_from_each(b'"view"')
                continue
            before = json.loads(views[process])
            seconds, views = timed(process, f"{_otava_move(before)}\n".encode(), listening)
            if json.loads(views[process])["stock"] > before["stock"]:
                waits.append(seconds)
        return deal, median(waits)


def _reshuffle_figure():
    """Of the try with the median ratio."""
    tries = sorted((_reshuffles() for _ in range(TRIES)), key=lambda each: each[1] / each[0])
    deal, wait = tries[TRIES // 2]
    return Figure.at_most(0.5, "An Otava reshuffle among four", wait, "s", "the first deal", deal)


def measure():
    tries = [(*_real(), *_with_a_core_each()) for _ in range(TRIES)]
    deal, seconds, draw, apart, busiest = map(median, zip(*tries, strict=True))
    first, following = _next_deal()
    early, late = _rejoining()
    waited = f"The wait for the next deal after {READING:g} s on the scores"
    rejoined = f"CPU to rejoin in round {LATE_ROUND}"
    return [
        Figure.under(1, "A sealed deal, CPU of the busiest peer", deal, "s"),
        Figure(f"Start to cards in hand, 7 processes on {os.cpu_count()} cores", seconds, "s"),
        Figure.at_most(1.3, "The same with a core for each", apart, "s", "busiest CPU", busiest),
        Figure.at_most(0.25, waited, following, "s", "the first deal", first),
        Figure.at_most(2, rejoined, late, "s", "in round 2", early),
        Figure.under(10, "A sealed draw, CPU of the busiest peer", draw * 1000, "ms"),
        _reshuffle_figure(),
    ]


if __name__ == "__main__":
    report(measure())
