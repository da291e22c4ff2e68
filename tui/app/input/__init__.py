"""From the terminal's bytes to what the player meant, for every screen.

The `driver` reads the bytes, and the `decoder` makes events of them. The `gate` passes on keys and
clicks one at a time, without a held key's repeats or the rest of a double click. `layouts` finds
the Latin key beneath a letter of another alphabet.
"""
