"""From a move to its view in six client processes, beside a bare asyncio relay to six.

Both are timed from the line written to one client until the last has printed its own. Ocho's time
includes signing, TLS, the host's write to disk, every client's checks, and envelopes for a draw.
"""

import sys
import time
from statistics import median

from bench.figure import Figure, report
from bench.processes import LineReader, Processes, mover

SEATS = 6
MOVES = 400

RELAY = """
import asyncio

async def main():
    writers = []

    async def serve(reader, writer):
        writers.append(writer)
        writer.write(b"hello\\n")
        while line := await reader.readline():
            for each in writers:
                each.write(line)

    server = await asyncio.start_server(serve, "127.0.0.1", 0)
    print(server.sockets[0].getsockname()[1], flush=True)
    await server.serve_forever()

asyncio.run(main())
"""
CLIENT = """
import asyncio, os, sys

async def main():
    reader, writer = await asyncio.open_connection("127.0.0.1", int(sys.argv[1]))
    asyncio.get_running_loop().add_reader(0, lambda: writer.write(os.read(0, 4096)))
    while line := await reader.readline():
        os.write(1, line)

asyncio.run(main())
"""


def _timed(process, line, listening):
    time.sleep(0.01)  # As between people's moves, nothing is left over from the last one.
    began = time.perf_counter()
    process.stdin.write(line)
    views = listening.next_from_each(b'"view"')
    return time.perf_counter() - began, views


def _bare():
    with Processes() as processes:
        port = processes.start(sys.executable, "-c", RELAY).stdout.readline().decode()
        clients = [processes.start(sys.executable, "-c", CLIENT, port) for _ in range(SEATS)]
        listening = LineReader(clients)
        listening.next_from_each(b"hello")
        return [_timed(clients[n % SEATS], b'"view"\n', listening)[0] for n in range(MOVES)]


def _ocho():
    with Processes() as processes:
        _, address = processes.host(f"--players {SEATS} --rounds 1000")
        listening = LineReader([processes.seat(address) for _ in range(SEATS)])
        times, views = [], {}
        while len(times) < MOVES:
            process, move = mover(views)
            if process is None:
                views = listening.next_from_each(b'"view"')
            else:
                seconds, views = _timed(process, move, listening)
                times.append(seconds)
        return times


def measure():
    bare, ocho = median(_bare()) * 1000, median(_ocho()) * 1000
    name = "A move reaching six client processes"
    return [Figure.at_most(4.5, name, ocho, "ms", "a bare asyncio relay", bare)]


if __name__ == "__main__":
    report(measure())
