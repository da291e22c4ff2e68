"""The two ways to deal, behind the interface in `dealer`: `host_dealt` and `sealed`.

`chance` and `count` serve the first. `mixing`, `sealed_cards` and `envelopes` serve the second.
"""
