"""Series, matches and tournaments, written once for every kind of game."""
