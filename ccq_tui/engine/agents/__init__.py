"""Fixed ways of playing, and what they earn."""
