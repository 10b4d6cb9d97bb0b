"""Challenges and practice problems, in pictures and words."""
