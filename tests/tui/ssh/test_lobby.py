"""Opening a way in for visitors from a lobby that is already up."""

import socket

import pytest

from net.hosting import host_table, kept_tables
from net.protocol.options import TableOptions
from net.store.tables import ListenOptions
from tests.commands import OCHO, Running
from tests.pseudo import pseudo_language, unmarked
from tests.tui.app.stories import running, tap
from tests.tui.scenes import app_at, text, until
from tui.app.setup.new_table import NewTable
from tui.cli.front import servers


async def lobby(ssh_port=0, **options):
    listening = ListenOptions("127.0.0.1", 0, web_port=0, ssh_port=ssh_port)
    session = await host_table("den", TableOptions(**options), 0, listening)
    app = app_at(session)
    app.servers = servers
    return session, app


async def test_one_key_opens_each_way_and_the_table_keeps_it(clients):
    pytest.importorskip("aiohttp")
    session, app = await lobby()
    async with app.run_test() as pilot:
        await until(pilot, "h SSH")
        await pilot.press("h")
        await until(pilot, "ssh -p")
        ssh = session.host.ssh
        assert f"ssh -p {ssh.address.port} 127.0.0.1" in text(app) and ssh.fingerprint in text(app)
        assert "h SSH" not in text(app)

        await tap(pilot, "w Browser")
        await until(pilot, "w QR code")
        assert session.host.web_url in text(app)

        await clients.ssh(ssh.address.port, "ana", size=(80, 24)).shows("Waiting for den")
        await until(pilot, "ana  via host")
        await pilot.press("enter")
        await until(pilot, lambda: session.scene.match)
    await session.close()
    [kept] = kept_tables()
    assert (kept.listening.ssh, kept.listening.web) == (True, True)
    assert kept.listening.ssh_port == ssh.address.port


async def test_a_way_that_cannot_be_opened_says_why(clients):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        session, app = await lobby(ssh_port=taken.getsockname()[1])
        async with running(app, notifications=True) as pilot:
            await until(pilot, "h SSH")
            await pilot.press("h")
            await until(pilot, "is in use")
            assert not session.host.listening.ssh


async def test_a_table_that_must_be_sealed_takes_no_visitors(clients):
    session, app = await lobby(sealed=True)
    async with running(app, notifications=True) as pilot:
        await until(pilot, "h SSH")
        await pilot.press("h")
        await until(pilot, "can see its hand")
        assert session.host.ssh is None and not session.host.listening.ssh


async def test_the_invitation_is_in_the_hosts_language(clients):
    with pseudo_language():
        session, app = await lobby()
        async with running(app) as pilot:
            await until(pilot, "ocho join")
            await pilot.press("h")
            await until(pilot, "ssh -p")
            rows = text(app).replace(session.host.ssh.fingerprint, "").splitlines()[1:6]
            assert unmarked("\n".join(rows), ["ocho", "join", "ssh"]) == []


async def test_a_plain_host_types_it(clients, processes):
    host = processes.keep(Running([*OCHO, "host", "--plain", "--port", "0", "--ssh-port", "0"]))
    host.line("Or with: ssh -p")
    host.send("open ssh")
    port = host.line("Or with: ssh -p").split()[-2]
    host.line("Fingerprint SHA256:")
    visitor = clients.ssh(port, "ana")
    await visitor.press("open web\n", "Only the host")


def test_the_form_for_a_new_table_has_ssh_and_its_port():
    table = NewTable("ocho")
    table.set("ssh_port", "2200")
    assert (table.listening.ssh, table.listening.ssh_port) == (False, None)
    table.set("ssh", "on")
    assert (table.listening.ssh, table.listening.ssh_port) == (True, 2200)
    assert not table.listening.web
