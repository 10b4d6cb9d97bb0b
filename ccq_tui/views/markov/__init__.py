"""The pitch, its commentary and learning curves."""
