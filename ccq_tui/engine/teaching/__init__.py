"""Challenges, practice and a class's results."""
