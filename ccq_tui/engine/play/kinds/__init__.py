"""Each kind of game's rules and roster."""
