"""The sockets of a change of host. The logic is in `guest.election` and `host.table`.

A `route` takes one guest to its table. With a network it is `roaming`: it can `search` for the
table, keeps a `port` on which to open it, and as its host sends a `scout` to look for a successor.
"""
