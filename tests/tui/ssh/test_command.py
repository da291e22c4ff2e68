"""`--ssh` on the command line."""

import socket
import subprocess
import sys

from tests.commands import OCHO, PATIENCE, Running, ocho, one_line_failure

HOST = ["host", "--headless", "--bind", "127.0.0.1"]


def test_without_the_extra_it_says_how_to_install_it_and_stores_nothing(home):
    code = "import sys; sys.modules['asyncssh'] = None; import tui.__main__"
    command = [sys.executable, "-c", code, *HOST, "--port", "0", "--ssh-port", "0"]
    done = subprocess.run(command, capture_output=True, text=True, timeout=PATIENCE)
    assert 'pip install ".[ssh]"' in one_line_failure(done)
    assert not home.exists()


async def test_a_port_in_use_names_its_flag(clients):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        done = ocho(*HOST, "--port", 0, "--ssh-port", taken.getsockname()[1])
    assert "choose another with --ssh-port" in one_line_failure(done)


async def test_a_killed_host_resumes_with_ssh_and_its_visitors(clients, processes):
    flags = ["--port", "0", "--ssh-port", "0", "--players", "2", "--bots", "1"]
    host = processes.keep(Running([*OCHO, *HOST, *flags]))
    first = [host.line() for _ in range(3)]
    assert [line.split()[0] for line in first] == ["Listening", "Join", "SSH"]
    port = int(first[2].removeprefix("SSH on 127.0.0.1:"))
    await clients.ssh(port, "ana").shows("Your hand")
    host.kill()

    assert processes.keep(Running([*OCHO, *HOST, "--resume"])).line("SSH on") == first[2]
    back = clients.ssh(port, "ana", "-oStrictHostKeyChecking=yes")
    await back.shows("Your hand")
    assert "You have a seat" in back.text
