"""Reading a game's lessons, and judging an attempt at an exercise."""
