"""Writes docs/pictures/phone.png: the real page in Chromium. Run it as `python -m docs.phone`.

The scenes are fixed ones, which it shares with the tests.
"""

import asyncio
import os
import tempfile
from base64 import b64encode
from pathlib import Path
from unittest.mock import AsyncMock, patch

from net.protocol.options import TableOptions
from net.store.tables import ListenOptions
from tests.tui.app.board.positions import ocho_teams, otava_run, otava_won
from tests.tui.web.phones import Phone, launched
from tui.cli.front import servers
from tui.common.opening.hosting import host_headless

PICTURE = Path(__file__).with_name("pictures") / "phone.png"
SIZE = 390, 780
SCENES = [(ocho_teams, "Shield"), (otava_run, "Longest"), (otava_won, None)]

_FRAME = "width: 260px; margin: 8px; border: 7px solid #2b2f3d; border-radius: 22px; float: left"


async def main():
    listening = ListenOptions("127.0.0.1", 0, web=True, web_port=0)
    host = await host_headless("ana", TableOptions(), 0, listening, servers)
    async with launched() as browser:
        phone, shots = await Phone.held(browser, SIZE, device_scale_factor=2), []
        for scene, button in SCENES:
            with patch("tui.visitors.visitor.join_table", AsyncMock(return_value=scene())):
                await phone.sit(host.web_url, "ana")
            if button:
                await phone.tap(button)
                await phone.page.locator(".held[aria-pressed=true]").first.wait_for()
            shots.append(b64encode(await phone.page.screenshot()).decode())

        page = await browser.new_page(device_scale_factor=1.5)
        frames = "".join(f'<img style="{_FRAME}" src="data:image/png;base64,{s}">' for s in shots)
        await page.set_content(f'<main style="display: flow-root; width: fit-content">{frames}')
        await page.locator("main").screenshot(path=PICTURE, omit_background=True)
    await host.close(keep=False)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(OCHO_HOME=home, OCHO_DISCOVERY="off")
        asyncio.run(main())
