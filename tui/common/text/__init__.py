"""Wording that every front end shares, and the language in which a viewer reads it."""
