"""Running a log. Playing, rejoining, watching, resuming and verifying all do just that.

A `replica` is the match as one peer computes it from the entries. `start` reads the first entry,
`hosts` follows the changes of host, and `dealing` runs one round. A round ends in an `audit`, a
`verdict` and its `results`.

A `checkpoint` spares a restart the proofs. A `record` is the log of a finished match, as a file.
"""
