"""Visitors without a browser: they speak to the server as its page does."""

import asyncio
import json
from contextlib import suppress

from tests.commands import PATIENCE

SCREENS = ("Entrance", "Lobby", "Table")


class Page:
    def __init__(self, socket):
        self.socket = socket
        self.told = {}
        """The latest message of each type. Of the screens, only the one that is up."""
        self.heard = []
        self._news = asyncio.Event()
        self.reading = asyncio.create_task(self._read())

    async def _read(self):
        async for frame in self.socket:
            message = json.loads(frame.data)
            for screen in SCREENS * (message["type"] in SCREENS):
                self.told.pop(screen, None)
            self.told[message["type"]] = message
            self.heard.append(message)
            self._news.set()

    async def shows(self, kind, holds=lambda message: True):
        """Wait for a message of this type of which something holds."""
        try:
            async with asyncio.timeout(PATIENCE):
                while not (kind in self.told and holds(self.told[kind])):
                    self._news.clear()
                    await self._news.wait()
        except TimeoutError:
            raise AssertionError(f"no such {kind} after {self.heard[-2:]}") from None
        return self.told[kind]

    async def send(self, ask, **fields):
        await self.socket.send_json({"ask": ask} | fields)

    async def settled(self):
        """Wait until all that was sent has been dealt with."""
        self.told.pop("Pong", None)
        await self.send("Ping")
        await self.shows("Pong")

    async def press(self, label, buttons):
        [ask] = [button["ask"] for button in buttons if button["label"] == label]
        await self.socket.send_json(ask)
        await self.settled()

    async def answer(self, question, text, problem=""):
        await self.shows(
            "Entrance", lambda e: e["question"] == question and problem in e["problem"]
        )
        await self.send("Answer", text=text)

    async def farewell(self):
        """Wait until the server has closed the page. None means that the page would come back."""
        await asyncio.wait_for(self.reading, PATIENCE)
        return self.told.get("Farewell")


class Site:
    def __init__(self, client, url):
        self.client, self.url = client, url

    async def get(self, path="/", **headers):
        async with self.client.get(self.url + path, headers=headers) as response:
            await response.read()
            return response

    async def cookie(self):
        return (await self.get()).cookies["ocho"].value

    async def open(self, cookie=None, **headers):
        cookie = cookie or await self.cookie()
        usual = {"Origin": self.url, "Cookie": f"ocho={cookie}"}
        headers = {name: value for name, value in (usual | headers).items() if value}
        page = Page(await self.client.ws_connect(f"{self.url}/seat", headers=headers))
        page.cookie = cookie
        return page

    async def open_once_up(self, cookie):
        async with asyncio.timeout(PATIENCE):
            while True:
                with suppress(OSError):
                    return await self.open(cookie)
                await asyncio.sleep(0.05)

    async def seat(self, name="Ada", screen="Lobby"):
        page = await self.open()
        await page.answer("name", name)
        await page.shows(screen)
        return page
