"""The Centipede screen."""
