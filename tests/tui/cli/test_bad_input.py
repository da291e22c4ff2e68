"""Each mistake gets one line, with the cause and what to try."""

import socket
import threading

import pytest

from tests.commands import ocho, one_line_failure


@pytest.fixture
def port():
    """A port of our own on which nothing listens."""
    with socket.socket() as sock:
        sock.bind(("127.0.0.1", 0))
        yield sock.getsockname()[1]


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("play --teams --players 3", "Teams need exactly 4 players"),
        ("host --headless --teams --players 3", "Teams need exactly 4 players"),
        ("play --game otava --bots 1", "Otava takes 3 to 6 players"),
        ("play --game otava --teams", "Otava has no option"),
        ("play --rounds 2 --target 5", "only one"),
        ("play --players 4 --bots 1", "you and 3 bots, not 1"),
        ("play --sealed --teams", "cannot be partners"),
        ("host --headless --players 2 --bots 2", "none of the 2 seats"),
        ("host --headless --web --sealed", "both offer one and be sealed"),
        ("host --headless --ssh --sealed", "both offer one and be sealed"),
        ("host --headless --code 12", "six digits"),
        ("play --pace -1", "pace goes from 0"),
        ("play --name " + "x" * 21, "20"),
        ("simulate --bots easy,clever", "no level 'clever'"),
        ("shuffle", "No such command"),
    ],
)
def test_wrong_usage(words, cause):
    assert cause in one_line_failure(ocho(*words.split()), status=2)


def test_a_malformed_address():
    assert "port" in one_line_failure(ocho("join", "127.0.0.1:99999", "--json"))


def test_nothing_listening(port):
    assert "Nothing is listening" in one_line_failure(ocho("join", f"127.0.0.1:{port}"))


def test_a_port_that_speaks_something_else():
    with socket.create_server(("127.0.0.1", 0)) as server:

        def answer():
            with server.accept()[0] as connection:
                connection.sendall(b"HTTP/1.1 400 Bad Request\r\n\r\n")

        threading.Thread(target=answer, daemon=True).start()
        done = ocho("join", f"127.0.0.1:{server.getsockname()[1]}")
    assert "not an Ocho table" in one_line_failure(done)


def test_a_port_in_use(processes):
    port = processes.host().address.split(":")[1]
    done = ocho("host", "--headless", "--bind", "127.0.0.1", "--port", port)
    assert f"Port {port} is in use" in one_line_failure(done)


def test_a_full_table(processes):
    host = processes.host("--bots", 5)
    processes.seat(host.address)
    assert "The table is full" in one_line_failure(ocho("join", host.address, "--json"))


def test_an_unknown_match(tmp_path):
    assert "ocho history" in one_line_failure(ocho("export", "abc", tmp_path / "out"))
    assert "ocho history" in one_line_failure(ocho("replay", "abc"))
    assert "Cannot read" in one_line_failure(ocho("verify", tmp_path / "missing"))
