"""A visitor reaches the table and nothing else. Each test asks with OpenSSH's own programs."""

import asyncio
import socket

import pytest

from engine.match import Rules
from net.store.folders import config_folder
from tests.commands import free_port
from tests.tui.ssh.clients import client_options
from tui.common.config.presets import save_preset
from tui.common.config.settings import Settings, load_settings, save_settings


@pytest.fixture
def service():
    """Something of the host's, on loopback, that must never get a connection."""
    with socket.create_server(("127.0.0.1", 0)) as sock:
        sock.setblocking(False)
        yield f"127.0.0.1:{sock.getsockname()[1]}"
        with pytest.raises(BlockingIOError):
            sock.accept()


@pytest.mark.parametrize("flag", ["-T", "-tt"])
async def test_no_command(table, tmp_path, flag):
    client = table.ssh("ana", flag, run=["touch", str(tmp_path / "made")])
    assert await client.exit() == 255 and "exec request failed" in client.text
    assert not (tmp_path / "made").exists() and not table.seats


async def test_no_shell(table, tmp_path):
    client = await table.in_lines("ana")
    await client.press(f"touch {tmp_path / 'made'}\n", "No match is under way")
    assert not (tmp_path / "made").exists()


@pytest.mark.parametrize(("flags", "refusal"), [([], "subsystem"), (["-O"], "exec")])
async def test_no_file_transfer_by_sftp_or_by_scp(table, tmp_path, flags, refusal):
    (tmp_path / "secret").write_text("the host's")
    options = client_options(tmp_path, table.port, "ana")
    files = f"ana@127.0.0.1:{tmp_path / 'secret'}", tmp_path / "copy"
    client = table.clients.start(["scp", *flags, *options, *files])
    assert await client.exit() != 0 and f"{refusal} request failed" in client.text
    assert not (tmp_path / "copy").exists()


async def test_no_connection_through_the_host(table, service):
    client = table.ssh("ana", "-W", service)
    assert await client.exit() == 255 and "open failed" in client.text


async def test_no_forwarding_from_a_seat(table, service):
    port = free_port()
    client = await table.in_lines("ana", "-L", f"127.0.0.1:{port}:{service}")
    reader, writer = await asyncio.open_connection("127.0.0.1", port)
    await client.shows("open failed")
    assert await reader.read() == b""
    writer.close()


@pytest.mark.parametrize("listener", ["127.0.0.1:0", "{folder}/socket"])
async def test_no_listening_on_the_host(table, service, tmp_path, listener):
    forward = f"{listener.format(folder=tmp_path)}:{service}"
    client = table.ssh("ana", "-oExitOnForwardFailure=yes", "-R", forward)
    assert await client.exit() == 255 and "remote port forwarding failed" in client.text
    assert not (tmp_path / "socket").exists()


async def test_no_agent_and_no_display(table, tmp_path, monkeypatch):
    """The client is told of an agent that is only a socket of this test's, and offers it."""
    from tui.ssh.client import SshClient

    channels, started = [], SshClient.session_started
    monkeypatch.setattr(
        SshClient, "session_started", lambda self: (channels.append(self._channel), started(self))
    )
    monkeypatch.chdir(tmp_path)  # A socket's path must be short.
    agent = await asyncio.start_unix_server(lambda reader, writer: writer.close(), "agent")
    async with agent:
        flags = "-v", "-A", "-oIdentityAgent=agent", "-Y", "-oXAuthLocation=/nonexistent"
        client = await table.in_lines("ana", *flags, DISPLAY=":99")
    assert "Requesting authentication agent forwarding" in client.text
    assert "X11 forwarding request failed" in client.text
    assert [each.get_agent_path() for each in channels] == [None]


async def test_no_screen_has_the_hosts_files_or_presets(table, home):
    save_preset("secret", Rules("ocho", {"teams": True}))
    save_settings(Settings(theme="ember", keys={"chat": "f9"}))
    client = await table.on_screen("ana", size=(120, 50))
    await client.shows("t chat")
    await client.press("?", "How to play Ocho")
    await client.click("Keys", "add_bot")
    await client.shows("react_4")
    await client.press("\x1b", "f2 settings")
    await client.press("o", "Classic")
    await client.press("\x1b", "Add bot")
    await client.press("\x1bOQ", "midnight")
    await client.press("\x1b[C", "felt")
    assert not any(each in client.output for each in (str(home), "settings.toml", "ecret"))
    assert config_folder() == home and load_settings().theme == "ember"


async def test_leaving_ends_the_connection_and_shows_no_home_screen(table):
    client = await table.on_screen("ana")
    client.send("\x1aq")  # Suspending would stop the host.
    assert await client.exit() == 0
    assert "Profiles" not in client.output and "\x1b[?1049l" in client.output
    assert not table.seats


async def test_a_fault_of_the_disk_does_not_show_the_hosts_path(table, home):
    client = await table.in_lines("ana")
    [folder] = home.glob("visitors/*/*")
    (folder / "presets.json").mkdir()
    await client.press("save mine\n", "the host's disk")
    assert str(home) not in client.text
