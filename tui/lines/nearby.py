"""`ocho join` with no address and no screen: the tables that answer within a moment."""

import asyncio
import json

from engine.messages import Text, commas, msg, pmsg
from net import Address, OchoError
from net.lan import discovery
from tui.common.presenters import records
from tui.common.text.language import render

LISTENING_TIME = 2.0


async def list_tables(as_json: bool) -> None:
    if not discovery.enabled():
        raise OchoError(msg("OCHO_DISCOVERY is off, so no table can be found: give an address."))
    browser = discovery.TableBrowser(lambda notices: None)
    await browser.start()
    await asyncio.sleep(LISTENING_TIME)
    notices = list(browser.notices)
    await browser.close()
    if not notices:
        raise OchoError(msg("No table answered on this network: ask the host for the address."))
    for notice in notices:
        address = Address(notice.addresses[0], notice.port)
        if as_json:
            names = ("host", "game", "seated", "seats", "private", "under_way")
            fields = {name: getattr(notice, name) for name in names}
            print(json.dumps({"type": "table", "address": str(address), **fields}))
        else:
            print(f"ocho join {address}  {render(_described(notice))}")


def _described(notice: discovery.TableNotice) -> Text:
    table = msg(
        "{game} with {host}, {seated} of {seats} seats",
        game=records.title(notice.game),
        host=notice.host,
        seated=notice.seated,
        seats=notice.seats,
    )
    private = pmsg("a table", "private") if notice.private else ""
    return commas([table, private, pmsg("a table", "under way") if notice.under_way else ""])
