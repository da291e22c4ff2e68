"""`ocho host --headless`: a table with no seat and no screen, which can run for weeks."""

import asyncio
import time
from collections.abc import Awaitable

from net import Host
from tui.common.process.signals import on_termination
from tui.lines.stdout import LineWriter


class _Log:
    """The table goes on when nothing reads its log. The lines that find no room are counted."""

    def __init__(self, output: LineWriter) -> None:
        self._output, self._dropped = output, 0

    def note(self, text: str) -> None:
        if self._output.full:
            self._dropped += 1
            return
        if dropped := self._dropped:
            self._dropped = 0
            self.note(
                f"Warning: unread, this log has lost {dropped} line{'' if dropped == 1 else 's'}"
            )
        self._output.say(f"{time.strftime('%Y-%m-%d %H:%M:%S')} {text}")


async def keep_table(opening: Awaitable[Host]) -> None:
    """Run a table until told to stop. A match under way is then kept, for `--resume`."""
    stop, output = asyncio.Event(), LineWriter()
    log = _Log(output)
    with on_termination(stop.set):
        host = await opening
        try:
            output.say(f"Listening on {host.addresses[0]}")
            if host.web_url:
                output.say(f"Web on {host.web_url}")
            output.say(f"Join with: {host.invitation}")
            if host.ssh:
                output.say(f"SSH on {host.ssh.address}")
                log.note(f"SSH fingerprint: {host.ssh.fingerprint}")
            for warning in host.warnings:
                log.note(f"Warning: {warning}")
            host.take_notes(log.note)
            waits = [asyncio.create_task(event.wait()) for event in (stop, host.stopped)]
            await asyncio.wait(waits, return_when=asyncio.FIRST_COMPLETED)
        finally:
            await host.close(keep=True)
            if not host.failure:
                log.note("Stopped")
            stop.set()
            await output.finish(stop)
    if host.failure:
        raise host.failure
