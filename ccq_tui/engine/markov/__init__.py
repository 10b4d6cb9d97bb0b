"""Markov games, and the solving of their stage games."""
