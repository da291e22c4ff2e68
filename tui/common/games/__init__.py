"""What the screens know of each game: one `GameUi` a game, listed in `catalog`."""
