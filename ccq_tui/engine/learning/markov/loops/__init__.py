"""The loops in which Markov learners train."""
