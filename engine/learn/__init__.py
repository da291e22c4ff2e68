"""Teaching: lessons and attempts at them, hints with their reasons, and the review of a match."""
