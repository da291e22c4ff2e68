"""All peers agree on the public state at every step, whatever the game and the options."""

from itertools import product

import pytest

from tests.simulation.world import World

pytestmark = pytest.mark.usefixtures("same_deals")

OPTIONS = ("stacking", "free_draw", "specials")
TABLES = [
    ("ocho", 2 + number % 5, dict(zip(OPTIONS, chosen, strict=True)))
    for number, chosen in enumerate(product([True, False], repeat=3))
] + [("ocho", 4, {"teams": True}), ("otava", 3, {})]


class Compared(World):
    def seen(self, person, scene):
        super().seen(person, scene)
        if scene.match and (view := scene.match.view):
            public = (view.turn, view.counts, view.pile, view.stock, view.state(), view.events)
            assert self.states.setdefault(scene.match.step, public) == public


@pytest.mark.parametrize(("game", "seats", "rules"), TABLES)
def test_players_and_a_watcher_see_one_table(game, seats, rules):
    world = Compared(people=seats, game=game, rules=rules)
    world.states = {}
    watcher = world.add("wes", watch=True)
    world.sit_down().play().run(lambda: watcher.match.over)

    assert len(world.states) > 10
    assert {person.replica.head for person in (*world.people, watcher)} == {world.replica.head}
    assert {person.match.results[0].audit for person in (*world.people, watcher)} == {"ok"}
    assert (watcher.match.view.hand, watcher.match.view.seen) == ([], {})
