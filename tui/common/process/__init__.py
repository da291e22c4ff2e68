"""The running process: its terminal, its signals and its crash log."""
