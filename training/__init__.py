"""Trains the experts' networks against the engine. See docs/extending/training.md."""
