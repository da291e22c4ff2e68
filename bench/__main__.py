"""`python -m bench [NAME...]` runs the named benchmarks, each in a process of its own."""

import subprocess
import sys

# `bots`, `review` and `waits` take far longer than these, so they run only when named.
USUAL = (
    "moves",
    "environment",
    "startup",
    "latency",
    "repaint",
    "client",
    "ssh",
    "length",
    "sealed",
    "succession",
    "otava",
    "history",
    "club",
)

failures = [
    name
    for name in sys.argv[1:] or USUAL
    if subprocess.run([sys.executable, "-m", f"bench.{name}"]).returncode
]
sys.exit(f"These did not run to their end: {', '.join(failures)}" if failures else 0)
