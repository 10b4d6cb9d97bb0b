"""A name, a text or a file becomes a game."""
