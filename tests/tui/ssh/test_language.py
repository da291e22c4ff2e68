"""An SSH visitor's language."""

from engine.messages import msg, pmsg
from tests.tui.ssh.clients import until
from tui.common.text.language import load_language
from tui.visitors.visitor import HOLDS_CARDS


async def test_it_follows_the_clients_locale_if_that_can_be_written(table):
    for name, locale, tag in (("ana", "sr_RS.UTF-8@latin", "sr-Latn"), ("ben", "sr_RS", "en")):
        await table.ssh(name, LANG=locale).shows(load_language(tag).render(HOLDS_CARDS))


async def test_the_switch_rewords_the_lobby_and_outranks_the_locale_next_time(table):
    serbian = load_language("sr").render
    client = await table.on_screen("ana", LANG="en_GB.UTF-8")
    await client.shows("q leave")
    await client.press("\x1bOQ", "Three are dark")
    await client.press("\x1b[A", "reads their own")
    await client.press("\x1b[C", serbian(msg("Language")))
    await client.press("\x1b", "q " + serbian(pmsg("footer", "leave")))
    assert "Players" not in client.text
    client.process.kill()
    again = table.ssh("ana", LANG="en_GB.UTF-8")
    await until(lambda: serbian(HOLDS_CARDS) in again.output)
