"""'Keep for later', on real terminals: each person is left with the line that brings them back."""

from tests.commands import free_port
from tests.tui.terminal import LEAVE_SCREEN, on_terminal


def last_words(terminal):
    return terminal.exit(), terminal.drawn.rpartition(LEAVE_SCREEN)[2].decode()


def test_the_host_and_a_guest_are_each_shown_their_line():
    port = free_port()
    flags = "--bind", "127.0.0.1", "--port", port, "--players", 2, "--code", "314159"
    with on_terminal("host", "--name", "ana", *flags) as ana:
        ana.until("314159")
        with on_terminal("join", f"127.0.0.1:{port}", "--code", "314159", "--name", "bo") as bo:
            for each in (ana, bo):
                each.until("d draw")
            ana.send("q")
            ana.until("Keep for later")
            row = next(n for n, line in enumerate(ana.text.splitlines()) if "Keep for" in line)
            at = f"{ana.text.splitlines()[row].index('Keep for') + 1};{row + 1}"
            ana.send(f"\x1b[<0;{at}M\x1b[<0;{at}m")
            status, said = last_words(ana)
            assert status == 0 and "Carry on with: ocho host --resume" in said
            _, said = last_words(bo)
            assert f"Come back with: ocho join 127.0.0.1:{port} --code 314159 --wait" in said
