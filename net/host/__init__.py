"""The host: a `Table` takes messages and the time, and returns effects for its `shell`.

Its `room` holds the peers and one phase: a `lobby`, or `playing`, where a `referee` runs the match.
The table keeps each peer up to date, and has its `saver` store every change before it is sent.
"""
