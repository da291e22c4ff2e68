"""Setting a table: its game, its rules and who may join."""
