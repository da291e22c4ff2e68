"""Seats that run on the host: what a visitor in a browser and one over SSH have in common.

A visitor is a `Session` in the host's process, which joins the table as any guest does. It has a
folder, settings and a language of its own. `tui.web` and `tui.ssh` say who has come, and draw.
"""
