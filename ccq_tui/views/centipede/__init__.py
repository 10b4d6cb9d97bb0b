"""The centipede tree and its results."""
