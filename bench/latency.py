"""From a move to its view in six client processes, beside a bare asyncio relay to six.

Both are timed from the line written to one client until the last has printed its own. Ocho's time
includes signing, TLS, the host's write to disk, every client's checks, and envelopes for a draw.
The same moves are timed at a sealed table, where a play has a proof and a draw takes five shares.
"""

import sys
from itertools import islice
from statistics import median, quantiles

from bench.figure import Figure, report
from bench.processes import LineReader, Processes, mover, timed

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


def _bare():
    with Processes() as processes:
        port = processes.start(sys.executable, "-c", RELAY).stdout.readline().decode()
        clients = [processes.start(sys.executable, "-c", CLIENT, port) for _ in range(SEATS)]
        listening = LineReader(clients)
        listening.next_from_each(b"hello")
        return [timed(clients[n % SEATS], b'"view"\n', listening)[0] for n in range(MOVES)]


def _moves(processes, dealer):
    """Yields the time of each move at a table of its own."""
    _, address = processes.host(f"--players {SEATS} --rounds 1000 {dealer}")
    listening = LineReader([processes.seat(address) for _ in range(SEATS)])
    views = {}
    while True:
        process, move = mover(views)
        if process is None:
            views = listening.next_from_each(b'"view"')
        else:
            seconds, views = timed(process, move, listening)
            while mover(views)[0] is None:  # The next deal must not slow the other table down.
                views = listening.next_from_each(b'"view"')
            yield seconds * 1000


def _ocho():
    """The two tables take turns, so that whatever else the machine does slows both alike."""
    with Processes() as processes:
        tables = zip(_moves(processes, "--no-sealed"), _moves(processes, "--sealed"), strict=True)
        return list(zip(*islice(tables, MOVES), strict=True))


def _95th(times):
    return quantiles(times, n=20)[-1]


def measure():
    bare, (dealt, sealed) = median(_bare()) * 1000, _ocho()
    name = "A move reaching six client processes"
    return [
        Figure.at_most(4.5, name, median(dealt), "ms", "a bare asyncio relay", bare),
        Figure.at_most(1.5, "A sealed move", median(sealed), "ms", "host-dealt", median(dealt)),
        Figure.at_most(3, "Its 95th percentile", _95th(sealed), "ms", "host-dealt", _95th(dealt)),
    ]


if __name__ == "__main__":
    report(measure())
