"""Learners in Markov games, their runs and their verdicts."""
