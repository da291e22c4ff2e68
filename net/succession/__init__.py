"""The sockets of a change of host. The logic is in `guest.election` and `host.table`.

A `route` connects one guest to its table. A `network_route` can also `search` for a table that has
moved, and open one on its `standby_port`. A host that may have been replaced looks for its
`successor`.
"""
