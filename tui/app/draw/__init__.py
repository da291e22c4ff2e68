"""Drawing cards: a `CardFace` says what is on one, and `pictures` paints it on a `canvas`."""
