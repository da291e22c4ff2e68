"""Trains the experts' networks against the engine. docs/bots.md describes the method."""
