"""What the three front ends share. It draws nothing, reads no key, and knows none of them.

A front end sends `intents` to the `controllers`, and draws the `models` that the `presenters` make.
`opening` leads to a table, and `games`, `text`, `config` and `process` serve every screen.
"""
