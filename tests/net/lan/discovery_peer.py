"""One end of a discovery test, run inside a network namespace and steered by lines on stdin.

It takes `announce SEATED`, `withdraw`, `browse` and `find KEY-BYTE SECONDS`. What it hears or
finds is printed as a line of JSON.
"""

import asyncio
import json
import sys

from net.lan.discovery import Announcer, TableBrowser, TableNotice, look_for

TABLE = bytes(range(16))


def show(notices):
    tell([[notice.host, notice.seated, *notice.addresses] for notice in notices])


def tell(news):
    print(json.dumps(news), flush=True)


async def find(key, timeout):
    found = await look_for(lambda notice: notice.fingerprint == key, timeout)
    tell([f"{host}:{notice.port}" for notice in found for host in notice.addresses])


async def main():
    announcer, browser = Announcer(None), TableBrowser(show)
    while line := await asyncio.to_thread(sys.stdin.readline):
        match line.split():
            case ["announce", seated]:
                notice = TableNotice(
                    TABLE, bytes(32), "Đorđe", "ocho", int(seated), 4, True, False, 9000
                )
                announcer.announce(notice)
            case ["withdraw"]:
                await announcer.close()
            case ["browse"]:
                await browser.start()
            case ["find", byte, timeout]:
                await find(bytes([int(byte)]) * 32, float(timeout))


if __name__ == "__main__":
    asyncio.run(main())
