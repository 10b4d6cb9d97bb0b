"""The Soccer screen, which shows every game on a board."""
