"""Things to win: sets of challenges, generated practice, and a class's results."""
