"""The `ocho` command and its front ends: the Textual `app`, the `lines` modes, `web` and `ssh`.

The command line is public and stable. No Python name in this package is.
"""
