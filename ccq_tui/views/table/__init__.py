"""Payoff tables and their answers."""
