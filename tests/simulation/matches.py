"""Seeded matches, under random rules, in which everything that can go wrong with a network does.

`make soak` runs this module for many more matches than the tests do:

    python -m tests.simulation.matches MATCHES [WORKERS]     seeds from 0
    python -m tests.simulation.matches FIRST:END [WORKERS]   a range of seeds
"""

import sys
from collections import Counter, defaultdict
from contextlib import contextmanager
from functools import cache, partial
from multiprocessing import Pool
from random import Random
from types import SimpleNamespace
from unittest.mock import patch

from engine.catalog import GAMES
from engine.errors import BadRules
from engine.match import Rules
from net import limits
from net.crypto.keys import can_seal_to
from net.guest.scene import Obstacle, Role
from net.log.codec import unpack
from net.protocol import messages as m
from net.protocol.election import ElectionState
from net.protocol.options import TableOptions
from net.replica.record import run_record, write_record
from net.replica.start import head_after, read_entry
from net.store import tables
from net.store.history import recent, record_of
from tests.simulation.failover import FailoverWorld
from tests.simulation.host_faults import HOST_FAULTS, split
from tests.simulation.world import repeatable
from tui.common.presenters.dealer import wait_choice

MOST_MISHAPS = 12
PEOPLE = {None: [2, 2, 3, 3, 4], True: [2, 3], False: [2, 3, 3, 4, 4, 5]}
"""By the table's option `sealed`."""
LONGEST_HOLD = 120
HOPELESS_AFTER = 200
"""Seconds without a host, after all else has happened, until the simulation asks why."""


class Crash(BaseException):
    """A host's process dies."""


def random_rules(chance, game, seats, sealed):
    """Small hands keep most matches short."""
    while True:
        rules = {
            name: option.default ^ (chance.random() < 0.25)
            for name, option in GAMES[game].options.items()
            if isinstance(option.default, bool)
        }
        rules |= {"hand_size": chance.choice([3, 3, 3, 4, 5, 8])} if game == "ocho" else {}
        rules |= {"quick": chance.random() < 0.8} if game == "otava" else {}
        try:
            TableOptions(Rules(game, rules), seats, sealed=sealed).check()
        except BadRules:
            continue
        return rules


class Unlucky(FailoverWorld):
    def __init__(self, seed, game, sealed):
        chance = Random(f"table {seed}")
        people = chance.choice(PEOPLE[sealed])
        seats = max(3 if game == "otava" else 2, people + (not sealed) * chance.randint(0, 1))
        rules = random_rules(chance, game, seats, sealed)
        if sealed is None and rules.get("jump_in"):
            rules["jump_in"] = chance.random() < 0.4  # One table in ten, as it rules sealing out.
        rounds = 1 if game == "otava" else chance.choice([1, 1, 1, 2])
        options = {
            "sealed": sealed,
            "pace": chance.choice([0, 0.8]),
            "turn_time": 60,
            "level": "normal",
        }
        seated = chance.random() < 0.5
        super().__init__(
            seed, people, seats - people, game, rules, rounds, seated, players=None, **options
        )
        for person in self.people:
            person.role = chance.choices(list(Role), [14, 1, 1, 4])[0]
            person.restart()
        self.choices = dict.fromkeys(self.people, "carry on")
        self.happened, self.mishaps, self.gone = Counter(), 0, set()
        self.deck_size = 52 if game == "otava" else 118 if rules["specials"] else 108
        self.rate = 0.004 if game == "otava" else 0.015
        self.stored, self.witnesses, self.candidates = defaultdict(list), defaultdict(set), {}
        self.committed = set()
        """The results of the rounds that more than half of the voters have seen."""
        self.fault = HOST_FAULTS[seed % len(HOST_FAULTS)](self)
        self._awaited, self.calm_since, self._choosing = None, 0.0, set()

    def befalls(self, rate):
        befell = self.mishaps < MOST_MISHAPS and self.chance.random() < rate
        self.mishaps += befell
        return befell

    # Messages and moves

    def delay(self):
        slow = self.chance.random() < 0.01
        return self.chance.uniform(1, 7) if slow else self.chance.random() / 20

    def thinking_time(self):
        if self.befalls(self.rate):
            self.happened["a turn timed out"] += 1
            return 200
        return self.chance.random()

    def carry(self, wire, way, message):
        if isinstance(message, m.Submit) and self.befalls(self.rate):
            self.happened["a message was dropped"] += 1
            return
        super().carry(wire, way, message)
        if isinstance(message, m.Submit | m.Entries) and self.befalls(self.rate):
            self.happened["a message was repeated"] += 1
            self.after(self.chance.choice([0, 5]), super().carry, wire, way, message)

    # Guests

    def seen(self, person, scene):
        super().seen(person, scene)
        match = scene.match
        if not match or not scene.connected:
            return
        if match.results:
            self._witness(person, match.results)
        if scene.status.awaited and scene.owner:
            self.after(30, person.send, m.Pause(False))
        if match.over:
            return
        if self.options.sealed is None:
            self._choose_for_lost(person, scene)
        if view := match.view:
            assert sum(view.counts) + len(view.pile) + view.stock == self.deck_size
        phase = self.phase(match)
        if self.befalls(self.rate * {"in mid-Shield": 30, "facing a penalty": 5}.get(phase, 0.5)):
            self.after(0, self.go_away, person, phase)

    def _choose_for_lost(self, person, scene):
        """The owner answers once each time that a deal needs someone, or not at all."""
        if not wait_choice(scene):
            self._choosing.discard(person)
        elif person not in self._choosing:
            self._choosing.add(person)
            answer = self.chance.choice(["waited", "waited", "dealt again", "gave no answer"])
            self.happened[f"an owner {answer}"] += 1
            if answer != "gave no answer":
                self.after(
                    self.chance.uniform(1, 5), person.send, m.WaitForLost(answer == "waited")
                )
                self.after(LONGEST_HOLD, person.send, m.WaitForLost(False))

    def _witness(self, person, results):
        outcome, replica = (len(results), results[-1].winners, results[-1].scores), person.replica
        self.witnesses[outcome].add(replica.me)
        if 2 * len(self.witnesses[outcome].intersection(replica.voters)) > len(replica.voters):
            self.committed.add(outcome)

    @staticmethod
    def phase(match):
        if match.view is None:
            return "during the deal"
        if not match.my_move:
            return "off turn"
        if getattr(match.view, "penalty", 0):
            return "in mid-Shield" if match.view.top == "shield" else "facing a penalty"
        return "on turn"

    def go_away(self, person, phase):
        if (
            not (person.wire and person.wire.open and person.scene.connected)
            or person.key in self.tables
        ):
            return
        if person.match is None or person.match.over:
            return  # It ended in the same instant. Someone who leaves then has no table to find.
        self.happened[f"a guest went {phase}"] += 1
        how = self.chance.choice(["drops", "falls silent", "is killed", "leaves"])
        if how == "leaves" and person is not self.people[0]:
            person.leave()
            person.restart()
            if self.chance.random() < 0.5:
                self.gone.add(person)
            else:
                self.look(person, 20)
        elif how == "is killed":
            self.stop(person.key)
            self.after(self.chance.choice([0.5, 0.5, 10, 45]), self.start, person.key)
        else:
            person.cut(limits.SILENCE if how == "falls silent" else 0)
            self.look(person, self.chance.choice([0.5, 0.5, 10, 45]))

    def decide(self, person):
        """Someone whose vote has stranded them takes the screen's advice in the end."""
        outage = person.scene and person.scene.outage
        stranded = outage and outage.obstacle is Obstacle.PLEDGED
        if stranded and self.now > outage.ask_at + 120 and person.role is not Role.CARRY_ON:
            self.happened["a stranded voter went back"] += 1
            person.handle(person.guest.choose("wait"))
        elif self.chance.random() < 0.3:
            super().decide(person)

    def tell_guest(self, sender, tell):
        super().tell_guest(sender, tell)
        if isinstance(tell.message, ElectionState) and tell.message.standing:
            self.candidates.setdefault("stands", sender.key)
        if isinstance(tell.message, ElectionState) and tell.message.vote:
            self.candidates.setdefault("is voted for", tell.link.identity)

    # Hosts

    def store(self, db, state, first, entries, changed):
        """Perhaps die while storing, after any one of the entries."""
        dies = first and entries and self.befalls(self.rate)
        if dies:
            entries = entries[: self.chance.randint(0, len(entries))]
        tables.store_table(db, state, first, entries, changed)
        self.stored[db][first:] = entries
        if dies:
            raise Crash(db)

    def tell_table(self, event, host=None):
        host = host or self.host.public
        try:
            super().tell_table(event, host)
        except Crash as crash:
            self.happened["the host crashed"] += 1
            stored = self.stored[crash.args[0]].copy()
            self.stop(host)
            self.start(host)
            if table := self.tables.get(host):
                assert table.room.replica.entries[: len(stored)] == stored
        if self.terms:
            self.candidates.setdefault("has won", self.terms[max(self.terms)].key)

    def host_phase(self):
        replica = self.best
        if not replica.in_round:
            return "between rounds"
        if replica.turn is None:
            return "as a round ends" if replica.round_over else "during the deal"
        return "facing a penalty" if getattr(replica.dealing.round, "penalty", 0) else "in play"

    # The end

    @property
    def present(self):
        """Those who are running, and have not left for good."""
        return [p for p in self.people if p.key not in self.stopped and p not in self.gone]

    @property
    def best(self):
        """The log that must win. Only the dead may know of a better one."""
        logs = [table.room.replica for table in self.tables.values()]
        logs += [person.replica for person in self.present]
        self._best = max(filter(None, logs), key=_rank, default=None) or self._best
        return self._best

    def is_done(self):
        """Run the host's fault. Then wait until all have the result, or nobody is left."""
        if self.fault:
            if self._awaited is None or self._awaited():
                step = next(self.fault, None)
                until = self.now + step if isinstance(step, int | float) else None
                self._awaited = step if until is None else lambda: self.now >= until
                self.fault = self.fault if step is not None else None
            self.calm_since = self.now
            return False
        best = self.best
        if best.host not in self.tables or not self.present:
            return self.now > self.calm_since + HOPELESS_AFTER
        self.calm_since = self.now
        if self.ended_twice:
            return True
        if not best.match.over or len(self.tables) > 1:
            return False
        return all(
            p.ended
            or (
                p.match
                and p.match.over
                and p.wire
                and p.wire.host == best.host
                and p.scene.connected
            )
            for p in self.present
        )

    @property
    def ended_twice(self):
        """The old host finished before it needed a voter who was cut off, so that end is final."""
        if len(self.tables) < 2 or HOST_FAULTS[self.seed % len(HOST_FAULTS)] is not split:
            return False
        logs = [table.room.replica for table in self.tables.values()]
        return all(log.match.over for log in logs) and min(logs, key=_rank).final

    def could_carry_on(self):
        """Whether more than half of the voters have a log, and one of them can host."""
        best = self.best
        voters = [p for p in self.present if p.replica and best.seat_of(p.key) in best.voters]
        return 2 * len(voters) > len(best.voters) and any(p.guest.standby for p in voters)


def _rank(replica):
    return replica.term, len(replica.entries)


@contextmanager
def shared_work():
    """All the peers are given the same bytes, and one of them may as well read those for all."""
    with (
        patch("net.replica.replica.read_entry", cache(read_entry)),
        patch("net.replica.replica.head_after", cache(head_after)),
        patch("net.log.entries.can_seal_to", cache(can_seal_to)),
        patch("tests.simulation.world.unpack", cache(unpack)),
    ):
        yield


def survive(seed, game="ocho", sealed=False):
    """Play one match through its mishaps, check it, and return its world."""
    world = Unlucky(seed, game, sealed)
    with (
        repeatable(seed),
        shared_work(),
        patch("net.host.saver.store_table", world.store),
        patch("net.replica.start.time", SimpleNamespace(time=lambda: 1e9 + world.now)),
    ):
        world.sit_down().tell_table(lambda table: table.room.begin())
        world.tell_table(lambda table: table.tick(world.now))
        world.run(lambda: all(person.guest.progress.bookmark.place for person in world.people))
        world.run(world.is_done, seconds=30_000)
        best = world.best
        if world.ended_twice:
            for table in world.tables.values():
                run_record(write_record(table.room.replica.entries))
            world.happened["matches ended on both sides of a split"] += 1
            return world
        _check(world, best, best.start.sealed)
    world.happened["void deals"] += len(best.voided)
    world.happened["changes of host"] += len(best.changes)
    world.happened["matches ended" if best.match.over else "matches had no majority left"] += 1
    return world


def _check(world, best, sealed):
    outcomes = {(n, result.winners, result.scores) for n, result in enumerate(best.results, 1)}
    if best.host in world.tables:
        assert world.committed <= outcomes, "a round that most voters had seen was undone"
    if not best.match.over:
        assert not world.could_carry_on(), "a majority could reach each other, and did not carry on"
        return
    record = run_record(write_record(best.entries))
    # At a sealed table, someone who vanishes at the very end takes their key with them.
    assert {result.audit for result in record.results} <= (
        {"ok", "unverified"} if sealed else {"ok"}
    )
    hosted = best.host in world.tables
    if hosted:
        db = world.person(best.host).db if world.person(best.host) else world.db
        assert record_of(db, recent(db)[-1].id) == write_record(best.entries)
    for person in world.present:
        assert person.ended is None, person.ended
        if hosted or (person.replica and world.could_carry_on()):
            assert person.replica.entries == best.entries
            assert [r.audit for r in person.replica.results] == [r.audit for r in record.results]
            if person.key in best.conduct.signers:
                assert record_of(person.db, person.match.id) == write_record(best.entries)


def kind_of(seed):
    """Nine tables in ten have the default dealer. One in 50 is Otava, which costs ten others."""
    return "otava" if seed % 50 == 3 else "ocho", False if seed % 10 == 9 else None


def one_seed(seed):
    game, sealed = kind_of(seed)
    world = survive(seed, game, sealed)
    kind = f"{'sealed' if world.best.start.sealed else 'host-dealt'} matches of {game}"
    return world.happened + Counter([kind])


def _try_seed(play, seed):
    try:
        return play(seed)
    except Exception as error:
        print(f"Seed {seed} failed: {error!r:.200}", flush=True)
        return Counter({"FAILED": 1})


def run_seeds(play):
    """Play the seeds that the command line names, and print what happened."""
    seeds = range(*map(int, sys.argv[1].split(":")))
    with Pool(int(sys.argv[2]) if sys.argv[2:] else None) as pool:
        totals = sum(pool.imap_unordered(partial(_try_seed, play), seeds, 10), Counter())
    for what, times in sorted(totals.items()):
        print(f"{times:8,}  {what}")
    if totals["FAILED"]:
        sys.exit(f"{totals['FAILED']:,} of {len(seeds):,} matches failed a check.")
    print(f"Every check held in {len(seeds):,} matches.")


if __name__ == "__main__":
    run_seeds(one_seed)
