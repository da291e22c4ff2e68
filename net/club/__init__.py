"""A table's club: who is admitted, how members prove it, and how they exchange its records.

`ClubHost` and `ClubGuest` have no sockets. Each takes a message and returns what to send, and a
`ClubRunner` gives it a thread apart from the game's. Guests exchange only with the host, which
passes on what it gets.
"""
