import shutil
import sys
from contextlib import closing

import pytest

from engine.match import Rules
from net.protocol.options import TableOptions
from net.store.tables import ListenOptions
from tests.tui.ssh.clients import Clients
from tui.cli.front import servers
from tui.common.opening.hosting import host_headless


class SshTable:
    """A table in this process, and clients for it."""

    def __init__(self, host, clients):
        self.host, self.clients, self.port = host, clients, host.ssh.address.port

    @property
    def seats(self):
        return self.host.status.seats

    def ssh(self, *args, **how):
        return self.clients.ssh(self.port, *args, **how)

    async def in_lines(self, *args, **how):
        client = self.ssh(*args, **how)
        await client.shows("Type help")
        return client

    async def on_screen(self, *args, size=(80, 24), **how):
        client = self.ssh(*args, size=size, **how)
        await client.shows("f2 settings")
        return client


@pytest.fixture
async def clients(tmp_path):
    pytest.importorskip("asyncssh", reason='the extra "ssh" is not installed')
    if sys.platform == "win32" or not shutil.which("ssh"):
        pytest.skip("OpenSSH's client, and a pseudo-terminal for it, are needed")
    with closing(Clients(tmp_path)) as started:
        yield started


@pytest.fixture
async def open_table(clients):
    hosts = []

    async def open_table(code=None, name="den", bots=0, web=False, **options):
        listening = ListenOptions("127.0.0.1", 0, code, web, web_port=0, ssh=True, ssh_port=0)
        options = TableOptions(**{"rules": Rules("ocho"), "pace": 0} | options)
        hosts.append(await host_headless(name, options, bots, listening, servers))
        return SshTable(hosts[-1], clients)

    yield open_table
    for host in hosts:
        await host.close(keep=False)


@pytest.fixture
async def table(open_table):
    return await open_table()
