"""Controllers: each takes a player's intents, and decides what they do."""
