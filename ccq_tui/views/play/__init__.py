"""A series and a tournament, for any kind of game."""
