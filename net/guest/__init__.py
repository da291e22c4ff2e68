"""A guest's end of a table, with no sockets: a `Guest` turns the host's messages into `Scene`s.

Its `tracker` decides which log to believe, a `follower` runs that log, and `progress` stores how
far it has come. During an `outage` it holds an `election`. `replay` makes scenes from a record.
"""
