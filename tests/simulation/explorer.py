"""Tries every run of an election among three voters, up to a `Bound`, on the real code.

The host has just been lost. From there the explorer takes each step that can come next: a guest
calls another, a message arrives, a wait runs out, a guest tries a table, a host finds a rival. At
any point a process may stall, crash or lose its disk, and it may or may not come back. No card is
played, so logs differ only in their elections.

It checks that no term has two hosts, that the terms stop rising, and that whenever nothing more can
happen, those who are running share one host and one log, unless too few of them can vote.

Two things keep it quick. A process depends only on its own inputs, so each of its steps is run once
and remembered. And a *quiet* message, whose arrival nobody else could notice, is delivered only
just before a step that it makes a difference to, as any earlier moment would come to the same.

    python -m tests.simulation.explorer FAULTS [DELAYS]
"""

import sys
from collections import Counter, deque
from functools import cache, reduce
from itertools import chain, islice, permutations, product
from typing import NamedTuple
from unittest.mock import patch

from msgspec.structs import replace

from net.guest.election import PeerLink
from net.guest.scene import Obstacle, Role
from net.host.peers import Send
from net.host.table import Table
from net.log.codec import pack, unpack
from net.protocol import messages as m
from net.store.database import Database
from tests.simulation.voter import HUNG_UP, StoredTable, VoterProcess, copyable
from tests.simulation.world import World, repeatable

VOTERS, OLD_HOST = range(3), 3
NAMES = ("ana", "ben", "cy", "the old host")
ENDS = [(me, other, called) for me, other in permutations(VOTERS, 2) for called in (False, True)]
"""Each end of each link: whose it is, who is at the other, and whether the other called."""
FAR = [ENDS.index((other, me, not called)) for me, other, called in ENDS]
ENDS_OF = [range(4 * me, 4 * me + 4) for me in VOTERS]
HIGHEST_TERM = 8 * 1024
"""Eight ballots."""


class Bound(NamedTuple):
    faults: int
    """Stalls, crashes, failed disks and returns of the old host, in one run."""
    delays: int | None = None
    """How often a run may depart from the usual order of steps, by taking any other.

    With None, messages arrive in every order. Calls then open at once, and a wait runs out, or a
    process comes back, only when no message is left.
    """
    roles: tuple[Role, ...] = (Role.PLAYER,) * 3


class Violation(AssertionError):
    def __init__(self, problem, steps):
        super().__init__("\n  ".join((f"{problem}, after:", *steps)))
        self.problem, self.steps = problem, steps


class State(NamedTuple):
    processes: tuple[int, ...]
    """The voters, by their places in `System.processes`."""
    inboxes: tuple[tuple[bytes, ...], ...]
    """What is on its way to each of the `ENDS`."""
    running: frozenset[int]
    winners: frozenset[tuple[int, int]]
    """Each term that has been won, and by whom."""
    faults: int
    """How many more there may be."""
    old_table: bool = True
    """The old host has not given way."""


class Local(NamedTuple):
    """One process, and what is on its way to it."""

    number: int
    inboxes: tuple[tuple[bytes, ...], ...]

    @classmethod
    def of(cls, state, me):
        return cls(state.processes[me], state.inboxes[4 * me : 4 * me + 4])

    def put_in(self, state, me):
        inboxes = state.inboxes[: 4 * me] + self.inboxes + state.inboxes[4 * me + 4 :]
        return State(_put(state.processes, me, self.number), inboxes, *state[2:])


class Facts(NamedTuple):
    """All that can be noticed of a process from outside, but for what it sends."""

    me: int
    ends: frozenset[int]
    host: int | None
    places: frozenset[int]
    """Whom it would call."""
    talks: bool
    listens: bool
    waits: bool
    term_won: int
    term_voted: int
    bookmarks: tuple


def _put(items, index, item):
    return (*items[:index], item, *items[index + 1 :])


class System:
    """The states of three voters and their old host, and the steps between them.

    A step is a pair: a template with the people to put into it, and the state that follows.
    """

    def __init__(self, bound):
        self.processes, self.facts, self._numbers = [], [], {}
        self._db = Database.in_memory()
        for name in ("_step", "_quietly", "_preludes", "_answer", "_yield_to", "_replica"):
            setattr(self, name, cache(getattr(self, name)))
        world = World(people=3, players=None, turn_time=0, grace=1)
        for person, role in zip(world.people, bound.roles, strict=True):
            person.role = role
            person.restart()
        world.sit_down().run(seconds=1)
        world.table.room.begin()
        world.table.room.playing.pause(True)
        world.tell_table(lambda table: table.tick(world.now))
        world.run(seconds=1)
        self._identities = [*(person.identity for person in world.people), world.host]
        self.keys = [identity.public for identity in self._identities]
        self._links = [PeerLink(self.keys[other], called) for _, other, called in ENDS]
        self._old_table = StoredTable(world.table._state, tuple(world.replica.entries))
        processes = tuple(map(self._without_a_host, world.people))
        self.start = State(
            processes, ((),) * len(ENDS), frozenset(VOTERS), frozenset(), bound.faults
        )

    def _without_a_host(self, person):
        bookmark = replace(person.guest.progress.bookmark, place=None)
        process = VoterProcess(person.identity, person.role, bookmark)
        seated = process.after("join", self.keys[OLD_HOST], person.heard)
        return self._number(seated.after("lose_host"))

    # One process

    def _number(self, process):
        number = self._numbers.setdefault(process.key(), len(self.processes))
        if number == len(self.processes):
            self.processes.append(process)
            self.facts.append(self._facts(process))
        return number

    def _end(self, me, link):
        return ENDS.index((me, self.keys.index(link.identity), link.incoming))

    def _facts(self, process):
        guest, me = process.guest, self.keys.index(process.identity.public)
        bookmark, searching = guest.progress.bookmark, process.searching
        places = {bookmark.fingerprint, *(place.identity for place in guest.places)}
        return Facts(
            me=me,
            ends=frozenset(self._end(me, link) for link in process.links),
            host=process.host and self.keys.index(process.host),
            places=frozenset(self.keys.index(key) for key in places if searching) - {me},
            talks=searching and guest.may_call(self.keys[me]),
            listens=searching and guest.wants_calls,
            waits=bool(process.timers),
            term_won=self._replica(me, process.table).term if process.table else 0,
            term_voted=bookmark.place.voted,
            bookmarks=(bookmark, process.disk.bookmark),
        )

    def _step(self, number, *action):
        """The number of the process afterwards, and what it sent from which of its ends."""
        process, me = self.processes[number].after(*action), self.facts[number].me
        return self._number(process), tuple(
            (self._end(me, link), sent) for link, sent in process.sent
        )

    def _act(self, state, me, *action):
        number, sent = self._step(state.processes[me], *action)
        before, after = self.facts[state.processes[me]], self.facts[number]
        inboxes = list(state.inboxes)
        for end, packed in sent:
            self._send(state, inboxes, end, packed, opening=end not in before.ends)
        for end in before.ends - after.ends:
            inboxes[end] = ()
            self._send(state, inboxes, end, HUNG_UP)
        winners = state.winners | {(after.term_won, me)} if after.term_won else state.winners
        processes = _put(state.processes, me, number)
        return State(processes, tuple(inboxes), state.running, winners, *state[4:])

    def _send(self, state, inboxes, end, packed, opening=False):
        far = FAR[end]
        is_open = opening or far in self.facts[state.processes[ENDS[far][0]]].ends
        if is_open and HUNG_UP not in inboxes[far]:
            inboxes[far] += (packed,)

    # Quiet messages

    def _take(self, local, end):
        """The process with one message fewer on its way, and the action of hearing that."""
        first, *rest = local.inboxes[end % 4]
        taken = Local(local.number, _put(local.inboxes, end % 4, tuple(rest)))
        return taken, ("hear", self._links[end], first)

    def _quietly(self, local):
        """All that a process can come to by quiet messages alone."""
        found, before = {local: None}, self.facts[local.number]
        for end, inbox in zip(ENDS_OF[before.me], local.inboxes, strict=True):
            if inbox:
                taken, action = self._take(local, end)
                number, sent = self._step(local.number, *action)
                if not sent and self.facts[number] == before:
                    found |= self._quietly(Local(number, taken.inboxes))
        return found

    def _preludes(self, local, action, end):
        """The ways to take an action, or to hear at an end, after some quiet messages.

        A way is left out if one of its quiet messages could as well arrive afterwards.
        """
        ways, before = {}, self.facts[local.number]
        for start in self._quietly(local):
            if action or start.inboxes[end % 4]:
                ready, taken = (start, action) if action else self._take(start, end)
                number, sent = self._step(ready.number, *taken)
                if action or sent or self.facts[number] != before:
                    boxes = zip(ENDS_OF[before.me], ready.inboxes, strict=True)
                    left = tuple(box if at in self.facts[number].ends else () for at, box in boxes)
                    ways.setdefault((Local(number, left), sent), (ready, taken))
        return [
            way
            for (after, sent), way in ways.items()
            if not any(o != after and s == sent and after in self._quietly(o) for o, s in ways)
        ]

    def _ready(self, state, me, action=None, end=None):
        for local, taken in self._preludes(Local.of(state, me), action, end):
            yield local.put_in(state, me), taken

    # Tables

    def table_of(self, state, host):
        if host == OLD_HOST:
            return self._old_table if state.old_table else None
        return self.processes[state.processes[host]].table

    def hosts(self, state):
        return [each for each in sorted(state.running) if self.table_of(state, each)]

    def _seating(self, state, host):
        """All that a table's answers depend on."""
        guests = tuple(number for number in state.processes if self.facts[number].host == host)
        return host, self.table_of(state, host), guests

    def _open(self, host, stored, guests=()):
        identity, state = self._identities[host], stored.state
        table = Table(identity, state, self._db, 0.0, stored.log, state.inherited)
        table.room.playing.pause(True)
        for number in guests:
            table.arrive(self.processes[number].peer(identity.public), 0.0)
        return table

    def _replica(self, host, stored):
        return self._open(host, stored).room.replica

    def _answer(self, at, number):
        """What a table tells a guest that it lets in, and its own guests if it gives way."""
        table, process = self._open(*at), self.processes[number]
        peer = process.peer(self.keys[at[0]])
        messages = _sent_to(peer, table.arrive(peer, 0.0))
        first = unpack(messages[0], m.FromHost | m.Welcome)
        if isinstance(first, m.Welcome) and first.wants_log:
            effects = [table.receive(peer, each, 0.0) for each in process.guest.whole_log()]
            return None, self._farewells(table, effects[-1])
        return messages if isinstance(first, m.Welcome) else None, None

    def _yield_to(self, at, rival, theirs):
        table = self._open(*at)
        for place in table.room.rivals(0.0)[1]:
            found = place.identity == self.keys[rival]
            if found and self._replica(rival, theirs).overrules(table.room.replica):
                return self._farewells(table, table.give_way(m.TableMoved(place), 0.0))
        return None

    def _farewells(self, table, effects):
        told = {
            self.keys.index(key): _sent_to(peer, effects) for key, peer in table.room.peers.items()
        }
        return told if table.heir else None

    def _give_way(self, state, host, farewells):
        for guest, messages in farewells.items():
            state = self._act(state, guest, "give_way" if guest == host else "lose_host", messages)
        return state._replace(old_table=False) if host == OLD_HOST else state

    # Ordinary steps

    def steps(self, state, every_order):
        """The usual order takes the first."""
        facts = [self.facts[number] for number in state.processes]
        running = [me for me in VOTERS if me in state.running]
        for me in running:
            if facts[me].term_won and facts[me].host is None:
                yield from self._join(state, me, me)  # Nobody could tell if this came later.
                return
        messages = chain(self._messages(state, running), self._visits(state, facts, running))
        calls, waits = self._calls(state, facts, running), self._waits(state, facts, running)
        kinds = (
            [islice(calls, 1), messages, waits] if every_order else [chain(messages, calls, waits)]
        )
        for kind in (
            *kinds,
            self._last_messages(state, running),
            self._last_resorts(state, running),
        ):
            if first := next(kind, None):
                yield first
                yield from kind
                return

    def _messages(self, state, running):
        for me in running:
            for end in ENDS_OF[me]:
                for ready, action in self._ready(state, me, end=end) if state.inboxes[end] else ():
                    what = "{} loses a link with {}" if action[-1] == HUNG_UP else "{} hears {}"
                    yield (what, *ENDS[end][:2]), self._act(ready, me, *action)

    def _visits(self, state, facts, running):
        hosts = self.hosts(state)
        for host in hosts:
            for me in running:
                if host in facts[me].places:
                    yield from self._join(state, me, host)
        for host, rival in permutations(hosts, 2):
            told = self._yield_to(self._seating(state, host), rival, self.table_of(state, rival))
            if told is not None:
                yield ("{} gives way to {}", host, rival), self._give_way(state, host, told)

    def _join(self, state, me, host):
        messages, farewells = self._answer(self._seating(state, host), state.processes[me])
        if farewells is not None:
            yield ("{} shows {} a better log", me, host), self._give_way(state, host, farewells)
        elif (
            messages and (after := self._act(state, me, "join", self.keys[host], messages)) != state
        ):
            yield ("{} joins the table of {}", me, host), after

    def _calls(self, state, facts, running):
        for me, other in permutations(running, 2):
            near = ENDS.index((me, other, False))
            busy = near in facts[me].ends or FAR[near] in facts[other].ends
            if other in facts[me].places and facts[me].talks and facts[other].listens and not busy:
                for half, ours in self._ready(state, me, ("meet", self._links[near])):
                    for ready, theirs in self._ready(half, other, ("meet", self._links[FAR[near]])):
                        after = self._act(self._act(ready, me, *ours), other, *theirs)
                        yield ("{} calls {}", me, other), after

    def _waits(self, state, facts, running):
        for me in running:
            for ready, action in self._ready(state, me, ("time_out",)) if facts[me].waits else ():
                yield ("{} stops waiting", me), self._act(ready, me, *action)

    def _last_messages(self, state, running):
        """Quiet messages are put off, but not for ever."""
        emptied = [
            [(local, me) for local in self._quietly(Local.of(state, me)) if not any(local.inboxes)]
            for me in running
        ]
        for way in product(*emptied):
            after = reduce(lambda state, each: each[0].put_in(state, each[1]), way, state)
            if after != state:
                yield ("the last messages arrive",), after

    def _last_resorts(self, state, running):
        """A voter whose vote keeps them from a table takes the screen's advice."""
        for me in running if self.hosts(state) else ():
            outage = self.processes[state.processes[me]].guest.outage
            if outage and outage.obstacle is Obstacle.PLEDGED:
                yield ("{} gives up the vote", me), self._act(state, me, "give_up_vote")

    # Faults

    def faults(self, state):
        struck = state._replace(faults=state.faults - 1)
        for me in VOTERS if state.faults else ():
            if me in state.running:
                stopped = self._stop(struck, me)
                seated = self.facts[state.processes[me]].host not in (None, me)
                yield ("{} stalls", me), self._act(stopped, me, "lose_host") if seated else stopped
                yield ("{} crashes", me), self._act(stopped, me, "restart")
                if not self.processes[state.processes[me]].disk.failed:
                    yield ("the disk of {} fails", me), self._act(struck, me, "break_disk")

    def _stop(self, state, me):
        """The others give up its links. What they have sent waits for it, and its own is lost."""
        inboxes = list(state.inboxes)
        for end in ENDS_OF[me]:
            inboxes[FAR[end]] = ()
            self._send(state, inboxes, end, HUNG_UP)
            self._send(state, inboxes, FAR[end], HUNG_UP)
        state = state._replace(inboxes=tuple(inboxes), running=state.running - {me})
        for guest in VOTERS:
            if guest != me and self.facts[state.processes[guest]].host == me:
                state = self._act(state, guest, "lose_host")
        return state

    def returns(self, state):
        for me in (*VOTERS, OLD_HOST):
            faults = state.faults - (me == OLD_HOST)
            if me not in state.running and faults >= 0:
                back = state._replace(running=state.running | {me}, faults=faults)
                yield ("{} runs again", me), back


def _sent_to(peer, effects):
    return tuple(pack(e.message) for e in effects if isinstance(e, Send) and e.peer is peer)


# The checks


def _problem(system, state):
    if len(state.winners) > len(dict(state.winners)):
        return "two hosts in one term"
    if any(system.facts[number].term_voted > HIGHEST_TERM for number in state.processes):
        return "the terms rise without end"
    return None


def _ending(system, state):
    """How a run has ended, and whether that is as it should be."""
    running = [system.processes[state.processes[me]] for me in VOTERS if me in state.running]
    hosts = system.hosts(state)
    if any(process.ended for process in running):
        return "a guest is thrown out", False
    if len(hosts) > 1:
        return "two hosts that can meet both go on", False
    if hosts:
        [host] = hosts
        table, key = system.table_of(state, host), system.keys[host]
        absent = [process for process in running if process.host != key]
        if any(
            tuple(p.guest.tracker.replica.entries) != table.log for p in running if p not in absent
        ):
            return "a guest and its host have different logs", False
        # A guest that crashed at a table remembers only the term. It must not go back on that.
        term = system._replica(host, table).term
        if any(p.guest.tracker.replica or p.guest.tracker.known.term <= term for p in absent):
            return "a guest can meet a host, and never joins it", False
        return "the latest log out of reach" if absent else "one host", True
    able = [p for p in running if p.guest.tracker.replica and not p.disk.failed]
    if best := max((p.guest.tracker.replica for p in able), key=lambda log: log.term, default=None):
        voters = [process for process in able if process.identity.public in best.voter_keys]
        if 2 * len(voters) > len(best.voters) and any(process.role.hosts for process in voters):
            return "a majority can meet, and elects nobody", False
    return "too few voters", True


def _in_a_cycle(following):
    walks = {}
    for walk, state in enumerate(following):
        while state in following and state not in walks:
            walks[state], state = walk, following[state]
        if walks.get(state) == walk:
            return state
    return None


# The search


def explore(bound):
    """Counts the states, and the ways in which runs end. Raises `Violation`."""
    with repeatable(), copyable(), patch("net.host.saver.store_table"):
        return _search(System(bound), bound.delays)


def _search(system, most_delays):
    every_order, counts = most_delays is None, Counter()
    reached = {system.start: (most_delays or 0, None, None)}
    """For each state, the delays that are left, the state before it, and the step from there."""
    usual, endings, queue = {}, {}, deque([system.start])
    while queue:
        state = queue.popleft()
        delays = reached[state][0]
        if problem := _problem(system, state):
            raise Violation(problem, _way_to(state, reached))
        steps = list(islice(system.steps(state, every_order), None if every_order or delays else 1))
        if steps:
            usual[state] = steps[0][1]
        else:
            endings[state], right = _ending(system, state)
            if not right:
                raise Violation(endings[state], _way_to(state, reached))
        free = len(steps) if every_order else 1
        options = [(each, 0) for each in (*steps[:free], *system.faults(state))]
        options += [(each, 1) for each in steps[free:]]
        options += [(each, 1 if steps else 0) for each in system.returns(state)]
        for (step, after), cost in options:
            if delays - cost > reached.get(after, (-1,))[0]:
                reached[after] = delays - cost, state, step
                queue.append(after)
    if state := _in_a_cycle(usual):
        raise Violation("the election goes round in circles", _way_to(state, reached))
    counts.update(f"ends with {ending}" for ending in endings.values())
    return counts + Counter(states=len(reached))


def _way_to(state, reached):
    steps = []
    while reached[state][1] and len(steps) < len(reached):
        _, state, (what, *who) = reached[state]
        steps.append(what.format(*(NAMES[each] for each in who)))
    return steps[::-1]


if __name__ == "__main__":
    for what, times in sorted(explore(Bound(*map(int, sys.argv[1:]))).items()):
        print(f"{times:10,}  {what}")
