"""Two-player Markov games: rules as arrays, learners, exact solutions and matches."""
