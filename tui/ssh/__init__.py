"""Seats over SSH."""
