"""The options in `--plain`, in a language in which any English stands out."""

import pytest

from net.errors import Refused
from tests.pseudo import pseudo_language, unmarked
from tests.tui.app.stories import lobby
from tui.common.controllers.options import Proposal
from tui.common.text.language import render
from tui.lines import setting


def test_every_option_is_read_out_and_found_in_the_viewers_language():
    scene = lobby().scene
    with pseudo_language():
        labels = [render(field.label) for field in Proposal.at(scene.status).fields().values()]
        said = [render(line) for typed in ["", *labels] for line in setting.options(scene, typed)]
    assert len(said) > 2 * len(labels)
    assert not unmarked(" ".join(said))


@pytest.mark.parametrize("typed", ["rounds 0", "rounds", "play on", "luck on", "players 2"])
def test_a_refusal_is_in_the_viewers_language(typed):
    with pseudo_language(), pytest.raises(Refused) as refused:
        setting.changed(lobby().scene, typed)
    with pseudo_language():
        assert not unmarked(render(refused.value.message))
