"""What becomes of the host in the fault simulation. Each fault is a generator, run by the world.

It yields a number of seconds to wait, or a condition to wait for.
"""

from contextlib import suppress

from net import limits
from net.errors import Refused

PHASES = ("during the deal", "in play", "facing a penalty", "as a round ends", "between rounds")


def _in_phase(world, phase):
    """A match may never get there, so it also falls due late in play."""
    late = world.chance.randint(20, 60) * (1 if phase == "in play" else 20)
    since = len(world.best.entries)

    def due():
        replica = world.best
        if replica.host not in world.tables:
            return True
        if replica.match.over or len(replica.entries) > since + late / (
            1 + 2 * (phase == "in play")
        ):
            return True
        return phase != "in play" and world.host_phase() == phase

    return due


def _await_phase(world, what):
    """Wait for a phase. Returns the host's key, or None if the match ended first."""
    yield _in_phase(world, world.chance.choice(PHASES))
    if world.best.match.over or world.best.host not in world.tables:
        return None
    world.happened[f"{what} {world.host_phase()}"] += 1
    return world.best.host


def _kill(world, key):
    world.stop(key, world.chance.choice([0, limits.SILENCE]))


def _new_host(world, old):
    deadline = world.now + 200
    return lambda: world.now > deadline or any(key != old for key in world.tables)


def lost(world):
    if host := (yield from _await_phase(world, "the host was lost")):
        _kill(world, host)
    return host


def lost_twice(world):
    if first := (yield from lost(world)):
        yield _new_host(world, first)
        if (yield from lost(world)):
            world.happened["a second host was lost"] += 1


def comes_back(world):
    """Before the others have chosen, while they do, or after."""
    if host := (yield from lost(world)):
        yield world.chance.choice([5, world.chance.uniform(29, 45), 90])
        world.happened["a lost host came back"] += 1
        world.start(host)


def split(world):
    if host := (yield from _await_phase(world, "the network split")):
        others = [person.key for person in world.people if person.key != host]
        world.split(host, *world.chance.sample(others, world.chance.randint(0, len(others) // 2)))
        yield _new_host(world, host)
        lengths = {key: len(table.room.replica.entries) for key, table in world.tables.items()}
        yield world.chance.choice([3, 15, 100])
        grown = [len(t.room.replica.entries) > lengths.get(k, 0) for k, t in world.tables.items()]
        world.happened["both sides of a split played on"] += grown == [True, True]
        world.split()


def candidate_crashes(world):
    """When it has asked for votes, when one is on its way, or when it has won."""
    if not (host := (yield from lost(world))):
        return
    moment = world.chance.choice(["stands", "is voted for", "has won"])
    deadline = world.now + 200
    yield lambda: world.now > deadline or world.candidates.get(moment)
    if candidate := world.candidates.get(moment):
        world.happened[f"a candidate crashed as it {moment}"] += 1
        _kill(world, candidate)
        for key in world.chance.choice(
            [(), (candidate,), (candidate,), (host,), (host, candidate)]
        ):
            yield world.chance.uniform(1, 40)
            world.start(key)


def handed_over(world):
    """Perhaps twice, and perhaps with a death in the middle of it."""
    for _ in range(world.chance.randint(1, 2)):
        if host := (yield from _await_phase(world, "the table was offered")):
            heir = world.chance.choice([each for each in world.people if each.key != host])
            with suppress(Refused):
                world.hand_over(host, heir)
            yield world.chance.choice([0.12, 0.15, 0.65, 5])
            if world.chance.random() < 0.3:
                _kill(world, world.chance.choice([host, heir.key]))
                return


def stays(world):
    yield 0


HOST_FAULTS = (stays, lost, lost_twice, comes_back, split, candidate_crashes, handed_over)
