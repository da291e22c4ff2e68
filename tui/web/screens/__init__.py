"""Scenes as the models that a page draws. Nothing here has a socket or changes anything."""
