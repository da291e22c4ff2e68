"""What a player configures or earns on this machine: settings, keys, presets and progress."""
