"""Intents: what a person asks for, whether with a key, a tap or a line."""
