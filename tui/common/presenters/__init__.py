"""Presenters: each turns a scene into a model that any front end can draw."""
