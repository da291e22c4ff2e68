"""What only a real terminal shows: raw bytes, a held key, a double click, sizes and job control."""

import os
import signal
import time
from random import Random

from tests.tui.terminal import LEAVE_SCREEN, on_terminal

AT_A_POSITION = """
import asyncio, sys
from types import SimpleNamespace
from tests.tui.app.board.positions import ocho
from tui.app.app import run_app
from tui.app.start import AtTable

async def main():
    session = ocho(sys.argv[1], hands=[sys.argv[1], "g2 g7"])
    session.host = SimpleNamespace(invitation="ocho join den")
    session.change_status(seats=session.scene.status.seats[:1])
    await run_app(AtTable(session), "ana")
    print("moves:", session.moves)

asyncio.run(main())
"""


def click(terminal, words, times):
    y, line = next(row for row in enumerate(terminal.text.splitlines(), 1) if words in row[1])
    terminal.send("\x1b[<0;{0};{1}M\x1b[<0;{0};{1}m".format(line.index(words) + 1, y) * times)


def moves_made(terminal):
    terminal.send("t")
    terminal.until("Say something")  # So all that was sent before has been acted on.
    terminal.process.terminate()
    assert terminal.exit() == 0
    return terminal.drawn.rpartition(b"moves: ")[2].decode().strip()


def test_play_goes_on_whatever_arrives_and_however_small_the_window_gets(tmp_path):
    noise = bytes(Random(0).choices(range(128, 256), k=300))
    codes = b"\x1b[99999999999u\x1b[1:2u\x1b[55296u\x1b[48;0;0;0;0t\x1b[?1;2q"
    with (
        (tmp_path / "log").open("w") as log,
        on_terminal("play", "--pace", 600, stderr=log) as term,
    ):
        term.until("hint")
        term.send(b"\xe9")
        term.send(noise + codes + b"\x1b[C")
        term.resize(2, 24)
        term.until("Oc\nho")
        term.resize(30, 10)
        term.until("This is 30x10")
        term.resize(80, 24)
        term.until("hint")
        term.send("S")
        term.until("in hand")
        assert term.process.poll() is None


def test_a_terminal_that_reports_no_size_plays_at_80_by_24_and_stops_when_told():
    with on_terminal("play", "--pace", 600, size=(0, 0), COLUMNS="", LINES="") as terminal:
        terminal.until(lambda: "hint" in terminal.text.splitlines()[23])
        terminal.process.terminate()
        assert terminal.exit() == 0


def test_chords_work_from_an_xterms_bytes(home):
    home.mkdir()
    (home / "settings.toml").write_text('[keys]\nscores = "alt+f, alt+enter, ctrl+space"')
    with on_terminal("y1 y2", program=AT_A_POSITION) as terminal:
        terminal.until("Your turn")
        for chord in ("\x1bf", "\x1b\r", "\0"):
            terminal.send(chord)
            terminal.until("in hand")
            terminal.send(chord)
            terminal.until(lambda: "in hand" not in terminal.text)


def test_the_c_locale_is_drawn_in_ascii():
    with on_terminal(LC_ALL="C") as terminal:
        terminal.until("q quit")
        assert terminal.drawn.isascii()


def test_a_held_key_plays_one_card_and_quick_presses_each_play_one():
    with on_terminal("rskip rskip yskip yskip gskip b1", program=AT_A_POSITION) as terminal:
        terminal.until("Your turn")
        terminal.send("\r")
        time.sleep(0.3)  # The keyboard's own pause, before it repeats.
        terminal.send("\r" * 20)
        for _ in range(2):
            time.sleep(0.4)
            terminal.send("\r")
        assert moves_made(terminal).count("play") == 3


def test_a_double_click_on_a_wild_names_no_colour_and_an_input_method_types_its_text():
    with on_terminal("wild y1", program=AT_A_POSITION) as terminal:
        terminal.until("W★")
        click(terminal, "W★", times=2)
        terminal.until("YELLOW")
        terminal.send("t\x1b[32;;20320:22909:19990:30028:21834u")
        terminal.until("你好世界啊")
        terminal.process.terminate()
        terminal.until(b"moves: []")


def test_alone_it_suspends_and_comes_back():
    with on_terminal("y1 y2", program=AT_A_POSITION) as terminal:
        terminal.until("Your turn")
        terminal.send("\x1a")
        terminal.until(LEAVE_SCREEN)
        assert os.WIFSTOPPED(os.waitpid(terminal.process.pid, os.WUNTRACED)[1])
        terminal.drawn = b""
        terminal.process.send_signal(signal.SIGCONT)
        terminal.until(b"Your turn: ")
        terminal.send("в")
        assert "draw" in moves_made(terminal)


def test_a_front_end_that_dies_says_so():
    program = "from tui.app.input.decoder import Decoder; del Decoder.feed\n"
    with on_terminal(program=program + "from tui.cli import main; main()") as terminal:
        terminal.until("q quit")
        terminal.send("x")
        assert terminal.exit() == 1
        assert b"Ocho crashed" in terminal.drawn.rpartition(LEAVE_SCREEN)[2]
