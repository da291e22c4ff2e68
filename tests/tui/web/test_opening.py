"""`--web` on the command line."""

import socket
import subprocess
import sys

import pytest

import net
from net.store.tables import ListenOptions
from net.transport import listener
from tests.commands import PATIENCE, Running, ocho, one_line_failure
from tui.web import open_port

HOST = ["host", "--headless", "--bind", "127.0.0.1", "--port", "0"]


def without(modules, code):
    hide = f"import sys; sys.modules.update(dict.fromkeys({modules!r}))"
    return [sys.executable, "-c", f"{hide}; {code}", *HOST, "--web-port", "0"]


def test_without_the_extra_it_says_how_to_install_it_and_stores_nothing(home):
    command = without(["aiohttp", "segno"], "import tui.common.text.qr, tui.__main__")
    done = subprocess.run(command, capture_output=True, text=True, timeout=PATIENCE)
    assert 'pip install ".[web]"' in one_line_failure(done)
    assert not home.exists()


@pytest.mark.usefixtures("extra")
def test_a_headless_host_gives_its_link_second_and_needs_no_textual(processes):
    host = processes.keep(Running(without(["textual"], "import tui.__main__")))
    assert host.line().startswith("Listening on")
    assert host.line().startswith("Web on http://127.0.0.1:")


@pytest.mark.usefixtures("extra")
def test_a_web_port_in_use_stores_nothing(home):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        done = ocho(*HOST, "--web-port", taken.getsockname()[1])
    assert "is in use" in one_line_failure(done)
    assert not home.exists()


@pytest.mark.usefixtures("extra")
def test_it_listens_only_where_it_is_told_to():
    with open_port(ListenOptions("127.0.0.1", web=True, web_port=0)) as sock:
        assert sock.getsockname()[0] == "127.0.0.1"


async def test_bound_to_all_addresses_the_link_has_a_real_one(open_site, monkeypatch):
    listen = listener.listen
    for module in (net, listener):  # `net` keeps its own reference to a name that it has loaded.
        monkeypatch.setattr(module, "listen", lambda bind, *rest: listen("127.0.0.1", *rest))
    monkeypatch.setattr("net.host.shell.own_addresses", lambda bind: ["fd00::5", "10.0.0.5"])
    site = await open_site(bind=None)
    assert site.url == f"http://[fd00::5]:{site.host.listening.web_port}"
