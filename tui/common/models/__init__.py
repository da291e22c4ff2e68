"""View models: what a screen shows, with nothing of how a front end lays it out."""
