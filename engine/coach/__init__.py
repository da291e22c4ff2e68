"""Teaching from the experts: `hints` gives a move with its reason, and `review` finds mistakes.

Both work from one seat's view. What is particular to a game is in its `GameCoach`.
"""
