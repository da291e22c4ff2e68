from net.store.profiles import Profiles
from tests.tui.app.records.prompts import answer
from tests.tui.app.stories import app_on, reach
from tests.tui.scenes import until
from tui.app.players.screen import ProfilesScreen
from tui.common.config.settings import load_settings


def make(name):
    profile = Profiles().claim(name)
    profile.release()
    return profile.identity.public


async def test_a_profile_is_chosen_renamed_exported_and_imported(tmp_path):
    key, _ = make("[/]bo"), make("ana")
    async with app_on().run_test(notifications=True) as pilot:
        await pilot.app.push_screen(ProfilesScreen())
        await until(pilot, "[/]bo")
        await pilot.press("up", "enter", "r")
        await answer(pilot, "ANA")
        await until(pilot, "There is a profile called ANA")
        await answer(pilot, "cy")
        await until(pilot, lambda: pilot.app.player == load_settings().name == "cy")

        await pilot.press("e")
        await until(pilot, "secret key")
        await answer(pilot, tmp_path / "cy")
        await reach(pilot, "ProfilesScreen")
        Profiles().path("cy").unlink()
        await pilot.press("i")
        await answer(pilot, tmp_path / "cy")
        await until(pilot, "cy can now play here")
    assert Profiles().all()["cy"].identity.public == key
